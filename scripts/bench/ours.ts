import { advanceDay, deploy } from "../../src/battles/operations/with-draw.js";
import { ask } from "../../src/chain/rpc.js";
import { type Account, send } from "../../src/chain/send.js";
import { hashText } from "../../src/core/words.js";
import { type Deployment, type EventLevel, matchmakerAbi, stadiumAbi } from "../../src/draw/contracts.js";
import { lockAndRequest, reopenDay, requestWord } from "../../src/draw/operations/day.js";
import { dayGas, rosterOfIds, sum } from "../../src/draw/operations/demo.js";
import { enroll } from "../../src/draw/operations/enroll.js";
import { Session } from "../../src/draw/operations/session.js";
import { deployLocalOracle } from "../../src/randomness/chainlink/operations/local.js";
import { coordinatorAt } from "../../src/randomness/chainlink/operations/terms.js";
import { keyHashOf } from "../../src/randomness/chainlink/vrf/proof.js";
import { publicKeyOf } from "../../src/randomness/chainlink/vrf/prove.js";
import { verify } from "../../src/registry/protocols.js";
import { deliverWord } from "../support/chosen-word.js";
import { deployBenchContract } from "./solidity.js";

/** Which slots a draw in storage touches depends on its word, so every run takes the same. */
export const WORD = hashText("drawproof benchmark");

/** Few enough that the dearest reads fit the gas of one call. */
const READS_A_REQUEST = 50;

export interface DayCase {
  ids: readonly (bigint | number)[];
  level: EventLevel;
  gasBudget?: number;
}

export interface DayCost {
  /** Lock, freeze, request and draw. */
  gas: number;
  drawTransactions: number;
  largestTransaction: number;
}

export interface ReadCost {
  matchAt: number;
  opponentOf: number;
}

export interface GameDay {
  players: number;
  day: DayCost;
  reopen: number;
  /** The mean gas of an owner's move. */
  move: number;
}

export function idsUpTo(size: number): number[] {
  return Array.from({ length: size }, (_, index) => index + 1);
}

/** Under a key that the local oracle does not answer for, so that the word can be chosen. */
async function deployForChosenWords(account: Account, options: Parameters<typeof deploy>[1]): Promise<Deployment> {
  const oracle = await deployLocalOracle(account);
  const key = publicKeyOf(1n);
  await send(
    account,
    await coordinatorAt(account.rpc, oracle.coordinator).registerProvingKey.populateTransaction(key, 1),
  );
  return deploy(account, { ...options, oracle: { ...oracle, keyHash: keyHashOf(key) } });
}

/** Plays the open day, and refuses to report the cost of a draw that does not replay. */
async function playDay(account: Account, deployment: Deployment, gasBudget?: number): Promise<DayCost> {
  const session = await Session.open(deployment, account, { gasBudget });
  await ask(account.rpc, "evm_increaseTime", 1);
  await ask(account.rpc, "evm_mine");
  const day = await lockAndRequest(session);
  for (const venue of deployment.venueNames.keys()) {
    await requestWord(session, day, venue);
    await deliverWord(deployment, day, venue, WORD);
  }
  await advanceDay(session, { day });

  const { report } = await verify(account.rpc, { address: deployment.addresses.stadium, day });
  // A chosen word has no proof, so the replay is the link to ask.
  const replayed = report.draws.filter(({ checks }) =>
    checks.some(({ name, status }) => name === "replay" && status === "passed"),
  );
  if (replayed.length !== deployment.venueNames.length)
    throw new Error(`A benchmark's draw is wrong: ${report.reason ?? ""}`);
  const { lock, request, draw } = dayGas(session);
  const largestTransaction = Math.max(...session.sent.map(({ gasUsed }) => gasUsed));
  return { gas: lock + request + draw, drawTransactions: session.gasUsed("draw").length, largestTransaction };
}

/** The first day costs what later days do: packing large ids is part of enrolling them. */
export async function measureDay(
  account: Account,
  { ids, level, gasBudget }: DayCase,
): Promise<{ deployment: Deployment; enrolment: number; day: DayCost }> {
  const deployment = await deployForChosenWords(account, { level });
  const enrolling = await Session.open(deployment, account);
  await enroll(enrolling, rosterOfIds(ids));
  return {
    deployment,
    enrolment: sum(enrolling.gasUsed("enroll", "pack")),
    day: await playDay(account, deployment, gasBudget),
  };
}

/** The most that another contract pays: over every match, and over the last players, who take longest to find. */
export async function measureReads(account: Account, deployment: Deployment): Promise<ReadCost> {
  const { matchmaker, addresses } = deployment;
  const meter = await deployBenchContract(account, "MeterBatch");
  async function dearest(calls: string[]): Promise<number> {
    let most = 0;
    for (let start = 0; start < calls.length; start += READS_A_REQUEST) {
      const batch = calls.slice(start, start + READS_A_REQUEST);
      most = Math.max(most, await meter.readNumber("dearest", addresses.matchmaker, batch));
    }
    return most;
  }
  const count = Number(await matchmaker.matchCount(1, 0));
  const last = await matchmaker.matchesFrom(1, 0, count - 100, 100);
  return {
    matchAt: await dearest(idsUpTo(count).map((nth) => matchmakerAbi.encodeFunctionData("matchAt", [1, 0, nth - 1]))),
    opponentOf: await dearest(
      [...last].map(({ playerTwo }) => matchmakerAbi.encodeFunctionData("opponentOf", [1, 0, playerTwo])),
    ),
  };
}

/** The second day of 10,000 tokens in four venues, after their owners have moved every twentieth, one at a time. */
export async function measureGameDay(account: Account): Promise<GameDay> {
  const [, ownerAddress = ""] = await ask<string[]>(account.rpc, "eth_accounts");
  const owner = { rpc: account.rpc, address: ownerAddress };
  const ids = idsUpTo(10_000);
  const token = await deployBenchContract(account, "TestToken");
  for (let start = 0; start < ids.length; start += 500)
    await send(account, token.call("mint", ownerAddress, ids.slice(start, start + 500)));

  const deployment = await deployForChosenWords(account, { token: token.address, venueNames: ["", "", "", ""] });
  const venueOf = (id: number): number => Number(hashText(String(id)) % 4n);
  const entries = ids.map((id) => ({ player: String(id), venue: String(venueOf(id)), line: id }));
  await enroll(await Session.open(deployment, account), { kind: "ids", entries });
  await playDay(account, deployment);
  await reopenDay(await Session.open(deployment, account));

  const moves: number[] = [];
  for (const id of ids.filter((each) => each % 20 === 0)) {
    const data = stadiumAbi.encodeFunctionData("move", [(venueOf(id) + 1) % 4, [id]]);
    moves.push((await send(owner, { to: deployment.addresses.stadium, data })).gasUsed);
  }
  const day = await playDay(account, deployment);
  const reopening = await Session.open(deployment, account);
  await reopenDay(reopening);
  return {
    players: ids.length,
    day,
    reopen: sum(reopening.gasUsed("reopen")),
    move: Math.round(sum(moves) / moves.length),
  };
}
