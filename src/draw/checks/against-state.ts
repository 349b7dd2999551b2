import {
  type ChainState,
  compareWithChain,
  expectSameOnceSet,
  OTHER_CODE,
} from "../../chain/evidence/against-chain.js";
import type { SeenOnChain } from "../../chain/evidence/origin.js";
import type { Block, Rpc } from "../../chain/rpc.js";
import { expectSame, Mismatch, within } from "../../core/checks.js";
import { UnavailableError } from "../../core/errors.js";
import type { Comparison, Query } from "../../core/protocol.js";
import { expectSameOracle } from "../../randomness/checks.js";
import { ForeignContractError } from "../contracts.js";
import { collectState, LOOK_BACK_DAYS } from "./collect/day.js";
import { blockLogsOfDraws } from "./collect/logs.js";
import { contractsOfDay, openReading } from "./collect/reading.js";
import { NotLockedError } from "./collect/state.js";
import type { GameChecks } from "./game.js";
import { type DayBody, type DrawEvidence, type DrawState, type Evidence, settingsOfDraw } from "./schema.js";
import { expectSameResult } from "./stored.js";

const SET_ONCE = [
  "commitment",
  "word",
  "requestTag",
  "dueAt",
  "lockedAt",
  "lockedIn",
  "requestedIn",
  "answeredIn",
  "completedIn",
] as const;

async function readDay(rpc: Rpc, game: GameChecks, file: Evidence, block: Block): Promise<DayBody | Mismatch> {
  try {
    const reading = await openReading(rpc, game, file.stadium, block);
    const venues = file.draws.map(({ venue }) => venue);
    const unknown = venues.find((venue) => venue >= reading.deployment.venueNames.length);
    if (unknown !== undefined) return new Mismatch(`The Stadium on the chain has no venue ${unknown}.`);
    return await collectState(reading, blockLogsOfDraws(reading), BigInt(file.day), venues, LOOK_BACK_DAYS);
  } catch (error) {
    if (error instanceof NotLockedError) return new Mismatch(`On the chain, day ${file.day} has not been locked.`);
    // The code is the file's, so it may as well be the node that is at fault.
    if (error instanceof ForeignContractError) throw new UnavailableError(error.message);
    throw error;
  }
}

/** Only the salt is settled before the last owner is frozen, and the matches inside a group only at the draw's end. */
function settledOf({ apart, size, result }: DrawState): ("salt" | "frozen" | "frozenIn" | "commitment" | "inside")[] {
  if (!apart) return [];
  if (apart.frozen < size) return ["salt"];
  return ["salt", "frozen", "frozenIn", "commitment", ...(result ? (["inside"] as const) : [])];
}

function compareDraw(file: Evidence, chain: DayBody, index: number): void {
  const [claimed, found] = [file.draws[index], chain.draws[index]] as [DrawEvidence, DrawEvidence];
  const compare = (what: string, inFile: unknown, onChain: unknown): void => {
    expectSame(`In venue ${claimed.venue}, ${what}`, [inFile, "the file"], [onChain, "the chain"]);
  };
  compare("drawVersion", claimed.drawVersion, found.drawVersion);
  expectSameOnceSet(`In venue ${claimed.venue}`, SET_ONCE, claimed.state, found.state);
  if (claimed.state.commitment !== null) compare("size", claimed.state.size, found.state.size);
  compare("venueName", claimed.venueName, found.venueName);
  const settings: Record<string, unknown> = settingsOfDraw(chain, found);
  for (const [name, value] of Object.entries(settingsOfDraw(file, claimed)))
    compare(`the setting ${name}`, value ?? "none", settings[name] ?? "none");
  for (const name of settledOf(claimed.state))
    compare(`the owners' ${name}`, claimed.state.apart?.[name], found.state.apart?.[name] ?? "unset");
  if (claimed.state.result && found.state.result)
    expectSameResult([claimed.state.result, "the file"], [found.state.result, "the chain"]);
}

async function stateOfDay(
  rpc: Rpc,
  game: GameChecks,
  file: Evidence,
  block: Block,
): Promise<ChainState<DayBody> | Mismatch> {
  const chain = await readDay(rpc, game, file, block);
  if (chain instanceof Mismatch) return chain;
  const compareGame = await game.compare(rpc, file, block);
  return {
    state: chain,
    check() {
      for (const name of ["stadium", "matchmaker"] as const)
        expectSame(`The ${name}`, [file[name], "the file"], [chain[name], "the chain"]);
      expectSameOracle(file, chain);
      if (file.code.matchmaker !== chain.code.matchmaker) throw new Mismatch(OTHER_CODE);
      for (const [index, { venue }] of file.draws.entries())
        within({ venue }, () => {
          compareDraw(file, chain, index);
        });
      compareGame();
      const results = game.addressOf(file) ? ", matches and state hashes" : " and matches";
      return {
        detail: `The code, settings, commitment, word${results} in the file are those in the contracts' state.`,
      };
    },
  };
}

export function compareDay(
  node: Rpc,
  game: GameChecks,
  file: Evidence,
  options: Query,
): Promise<Comparison<SeenOnChain<DayBody>>> {
  const read = (rpc: Rpc, block: Block): ReturnType<typeof stateOfDay> => stateOfDay(rpc, game, file, block);
  const [address, code, contracts] = [file.stadium, file.code.stadium, contractsOfDay(game, file)];
  return compareWithChain(node, { origin: file, address, code, contracts, read }, options);
}
