// Every player's state, rebuilt from an Arena's logs alone: each chunk since the first is played again.
import { checkCreations, type CreationReport } from "../../chain/creation/check.js";
import { CreationFinder, type CreationOption } from "../../chain/creation/find.js";
import { BlockLogs } from "../../chain/evidence/block-logs.js";
import { checkContract } from "../../chain/evidence/code.js";
import { filterOf } from "../../chain/evidence/events.js";
import { type RetryOptions, withRetries } from "../../chain/retry.js";
import { type Provider, toRpc } from "../../chain/provider.js";
import { getBlock, getCode } from "../../chain/rpc.js";
import { Checklist, expectSame, judge, Mismatch, Missing, MISSING_LOGS, type Verdict } from "../../core/checks.js";
import { InputError } from "../../core/errors.js";
import { at } from "../../core/list.js";
import type { OnProgress } from "../../core/progress.js";
import { contractsOfDraws } from "../../draw/checks/code.js";
import { readDrawOrigin } from "../../draw/checks/collect/reading.js";
import { DRAW_CLAIMS } from "../../draw/checks/report.js";
import { idsOfHandles, readNames } from "../../draw/lists.js";
import {
  attachWithArena,
  hasArena,
  readArenaTerms,
  readBanksOf,
  readCells,
  readChunks,
  type StoredChunk,
  type WithArena,
} from "../contract.js";
import { FIRST_STATE_HASH, playChunk } from "../rules/chunk.js";
import type { Game } from "../rules/rules.js";
import { contractsOfBattles } from "./code.js";
import { readBattlesState } from "./collect.js";
import { checkGame, orMismatch, type RulesOption } from "./game.js";
import { chunksIn, emittedBy, type LoggedChunk } from "./logs.js";

/** An Arena whose history to play again. */
export interface WorldQuery extends RulesOption, RetryOptions, CreationOption {
  /** The Arena, or the Stadium whose game it is. */
  address: string;
  /** Stop after this day, or after this chunk of this venue. Chunks count in the order of day, venue and number. */
  until?: { day: bigint } | { venue: number; chunk: number };
}

export interface WorldPlayer {
  id: bigint;
  name: string | null;
  handle: number;
  state: bigint;
  /** The state as the game reads it. */
  fields: Record<string, string | number>;
  /** What `Arena.stateOf` takes as proof. */
  cell: number;
  /** When they last fought. */
  day: bigint;
}

/** Every player's state, as the logs give it. */
export interface World {
  verdict: Verdict;
  reason: string | null;
  /** How each contract of known code came to its address. */
  creations: CreationReport[];
  /** As far as the replay came. */
  venues: { venue: number; chunks: number; stateHash: string }[];
  /** In the order of their handles. */
  players: WorldPlayer[];
}

type Cell = Pick<WorldPlayer, "state" | "cell" | "day">;

export function cellOf({ venue, number }: Pick<StoredChunk, "venue" | "number">, seat: number): number {
  return (venue * 2 ** 32 + number) * 256 + seat;
}

export function noArena(): InputError {
  return new InputError(
    "This Stadium has no battles. If it has an Arena that is not its game, give that as --address.",
  );
}

async function chunksUntil(
  { arena, venueNames }: WithArena,
  firstDay: bigint,
  until: WorldQuery["until"],
): Promise<StoredChunk[]> {
  const venues: StoredChunk[][] = [];
  for (const venue of venueNames.keys())
    venues.push(await readChunks(arena, venue, 1, Number(await arena.chunkCount(venue))));
  const all = venues.flat().sort((a, b) => a.dayOffset - b.dayOffset);
  if (until === undefined) return all;
  if ("day" in until) {
    if (!(await arena.battlesDone(until.day)))
      throw new InputError(`The battles of day ${until.day} are not settled. Leave out --day for the world as it is.`);
    return all.filter(({ dayOffset }) => firstDay + BigInt(dayOffset) <= until.day);
  }
  const last = all.findIndex(({ venue, number }) => venue === until.venue && number === until.chunk);
  if (last === -1)
    throw new InputError(
      `Venue ${until.venue} has no chunk ${until.chunk}: it has settled ${venues[until.venue]?.length ?? 0}.`,
    );
  return all.slice(0, last + 1);
}

class Rebuilder {
  readonly cells = new Map<number, Cell>();
  readonly venues: World["venues"];
  game: Game | undefined;

  constructor(private readonly deployment: WithArena) {
    this.venues = deployment.venueNames.map((_, venue) => ({ venue, chunks: 0, stateHash: FIRST_STATE_HASH }));
  }

  async run({ rules, until }: WorldQuery, onProgress?: OnProgress): Promise<void> {
    const { rpc, arena, addresses } = this.deployment;
    checkContract("Arena", await getCode(rpc, addresses.arena), {});
    const [terms, firstDay] = [await readArenaTerms(arena), await arena.firstDay()];
    const game = (this.game = checkGame(
      await getCode(rpc, await arena.rules()),
      await readBanksOf(this.deployment),
      terms,
      rules,
    ).value as Game);
    const chunks = await chunksUntil(this.deployment, firstDay, until);
    // One block's chunks at a time, so that a long history needs no more memory than its players do.
    let [place, logged]: [string, LoggedChunk[]] = ["", []];
    for (const [done, { venue, number, dayOffset, settledIn }] of chunks.entries()) {
      const [day, where] = [firstDay + BigInt(dayOffset), `Chunk ${number} of venue ${venue}`];
      if (place !== `${settledIn} ${day}`) {
        const logs = await new BlockLogs(rpc, filterOf(emittedBy([addresses.arena], ["Settled"]))).of(settledIn);
        [place, logged] = [`${settledIn} ${day}`, chunksIn(logs, { arena: addresses.arena, day }, terms)];
      }
      const chunk = logged.find((each) => each.venue === venue && each.number === number);
      if (chunk === undefined)
        throw new Missing(`The log of ${where.toLowerCase()} is missing from block ${settledIn}.`, {
          ...MISSING_LOGS,
          hint: "Try an archive node.",
        });
      for (const [seat, { handle, state }] of chunk.seats.entries())
        expectSame(
          `The state in seat ${seat} of ${where.toLowerCase()}`,
          [state, "its tape"],
          [this.cells.get(handle)?.state ?? 0n, "the earlier chunks"],
        );
      const { stateHash, states } = orMismatch(where, () =>
        playChunk(at(this.venues, venue).stateHash, chunk, terms, game),
      );
      expectSame(
        `The state hash after ${where.toLowerCase()}`,
        [chunk.stateHash, "its log"],
        [stateHash, "the replay"],
      );
      for (const [seat, { handle }] of chunk.seats.entries())
        this.cells.set(handle, { state: at(states, seat), cell: cellOf(chunk, seat), day });
      this.venues[venue] = { venue, chunks: number, stateHash };
      onProgress?.({ stage: "Replaying", done: done + 1, total: chunks.length });
    }
    for (const { venue, stateHash } of this.venues) {
      const last = chunks.findLast((chunk) => chunk.venue === venue);
      if (last)
        expectSame(
          `The state hash of venue ${venue}`,
          [(await readCells(rpc, last)).stateHash, "the contract"],
          [stateHash, "the replay"],
        );
    }
  }
}

/** Storage that was planted in the Arena, or in the draw that it follows, would replay as well as any other. */
async function checkHowCreated(deployment: WithArena, query: WorldQuery, list: Checklist): Promise<CreationReport[]> {
  const { rpc, arena } = deployment;
  const block = await getBlock(rpc);
  const origin = await readDrawOrigin(rpc, deployment, block);
  const battles = await readBattlesState(deployment, await arena.firstDay(), block.number);
  const ofDraws = contractsOfDraws(origin);
  const contracts = [...ofDraws, ...contractsOfBattles(battles, ofDraws[0]?.near ?? block.number)];
  const found = await new CreationFinder(rpc, block.number, query.creations).findAll(contracts);
  return checkCreations(list, contracts, found).creations;
}

/** Rebuilds every player's state from an Arena's logs. It takes the draws, the moves and the seeds from the tapes. `verify` checks those, a day at a time. */
export async function rebuildWorld(node: Provider, query: WorldQuery): Promise<World> {
  const deployment = await attachWithArena(withRetries(toRpc(node), query), query.address);
  if (!hasArena(deployment)) throw noArena();
  const rebuilder = new Rebuilder(deployment);
  const failure = await rebuilder.run(query, query.onProgress).catch((error: unknown) => {
    if (error instanceof Mismatch || error instanceof Missing) return error;
    throw error;
  });
  const list = new Checklist();
  list.run(DRAW_CLAIMS.replay, () => {
    if (failure) throw failure;
    return { detail: "The logs lead to the contract's state hashes." };
  });
  const creations = failure ? [] : await checkHowCreated(deployment, query, list);
  const cells = [...rebuilder.cells].sort(([a], [b]) => a - b);
  const ids = await idsOfHandles(
    deployment,
    cells.map(([handle]) => handle),
  );
  const names = await readNames(deployment, ids);
  return {
    ...judge(list.checks),
    creations,
    venues: rebuilder.venues,
    players: cells.map(([handle, cell], index) => ({
      id: at(ids, index),
      name: names.get(at(ids, index)) ?? null,
      handle,
      ...cell,
      fields: rebuilder.game?.describeState?.(handle, cell.state) ?? {},
    })),
  };
}
