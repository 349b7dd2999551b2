import { BaseContract } from "ethers";
import type { Contract } from "../../../chain/creation/contract.js";
import { CreationFinder, type CreationOption } from "../../../chain/creation/find.js";
import { readOrigin } from "../../../chain/evidence/origin.js";
import { reader } from "../../../chain/reader.js";
import type { Rpc } from "../../../chain/request.js";
import { type Block, getCode } from "../../../chain/rpc.js";
import { LogScanner } from "../../../chain/scan.js";
import type { OnProgress } from "../../../core/progress.js";
import { readOracle } from "../../../randomness/checks.js";
import type { Deployment } from "../../contracts.js";
import { contractsOfDraws, findBuild } from "../code.js";
import type { GameChecks, Reading } from "../game.js";
import type { GameEvidence, Origin } from "../schema.js";

export async function readDrawOrigin(rpc: Rpc, deployment: Deployment, block: Block): Promise<Origin> {
  const { number } = block;
  const [stadium, matchmaker] = [
    deployment.addresses.stadium.toLowerCase(),
    deployment.addresses.matchmaker.toLowerCase(),
  ];
  return {
    ...(await readOrigin(rpc, block)),
    stadium,
    matchmaker,
    ...(await readOracle(rpc, deployment.matchmaker, number)),
    code: { stadium: await getCode(rpc, stadium, number), matchmaker: await getCode(rpc, matchmaker, number) },
    firstDay: String(await deployment.stadium.firstDay()),
  };
}

export async function openReading(
  rpc: Rpc,
  game: GameChecks,
  address: string,
  block: Block,
  { onProgress = () => undefined, creations }: CreationOption & { onProgress?: OnProgress } = {},
): Promise<Reading> {
  const { number } = block;
  const deployment = await game.attach(rpc, address, number);
  const origin = await readDrawOrigin(rpc, deployment, block);
  return {
    ...{ rpc, game, deployment, origin, onProgress },
    knownCode: findBuild(origin.code) !== undefined,
    scanner: new LogScanner(rpc),
    creations: new CreationFinder(rpc, number, creations),
  };
}

/** The same deployment at another block. Nothing else in its origin can change. */
export function movedTo(reading: Reading, { number, hash }: Block): Reading {
  const { deployment, origin, rpc } = reading;
  const contracts = Object.entries(deployment).flatMap(([name, value]) =>
    value instanceof BaseContract ? [[name, value.connect(reader(rpc, number))] as const] : [],
  );
  return {
    ...reading,
    deployment: { ...deployment, ...Object.fromEntries(contracts) },
    origin: { ...origin, block: { number, hash } },
  };
}

export function contractsOfDay(
  game: GameChecks,
  evidence: Parameters<typeof contractsOfDraws>[0] & GameEvidence,
): Contract[] {
  const ofDraws = contractsOfDraws(evidence);
  return ofDraws[0] ? [...ofDraws, ...game.contractsOf(evidence, ofDraws[0].near)] : [];
}
