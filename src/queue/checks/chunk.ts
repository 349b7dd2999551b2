// A published chunk, and its replay: the verifier writes the chunk again, and must arrive at the same bytes.
import * as z from "zod/mini";
import { Mismatch, Missing } from "../../core/checks.js";
import { type Problem, UPGRADE } from "../../core/errors.js";
import { count, hash } from "../../core/evidence/fields.js";
import { findVersion } from "../../core/format.js";
import { isSameJson, jsonIfAny } from "../../core/json.js";
import type { Effect } from "../rules/effects.js";
import {
  type AnchorPlace,
  anchorPlaceSchema,
  firstOperationSchema,
  type Operation,
  operationSchema,
} from "../rules/operations.js";
import { conflictIn } from "../rules/settings.js";
import { stateSchema } from "../rules/state.js";
import { type Checkpoint, NO_CHUNK, type SealedChunk, type Tape, TAPE_FORMAT } from "../rules/tape.js";
import { NeedsEngineError } from "../rules/seating.js";
import { QUEUE_FORMAT } from "../rules/format.js";
import { QUEUE_RULES } from "../rules/versions.js";

const headSchema = z.object({ format: z.literal(TAPE_FORMAT), version: z.number() });
const chunkSchema = z.object({
  chunk: count.check(z.positive()),
  previous: hash,
  state: stateSchema,
  entries: z.array(z.unknown()),
});
const timeSchema = z.object({ at: count, jump: z.optional(z.int()) });
const anchoringSchema = z.object({ op: z.literal("anchor"), place: anchorPlaceSchema });
const wordSchema = z.object({ op: z.literal("word"), refused: z.optional(z.never()) });
const leavingSchema = z.discriminatedUnion("op", [
  z.object({ op: z.literal("dequeue"), player: z.string() }),
  z.object({ op: z.literal("tick"), matches: z.array(z.unknown()), timedOut: z.array(z.unknown()) }),
]);

/** No node has any part in it. */
export const BROKEN_TAPE: Problem = {
  code: "broken-tape",
  advice: "Ask the queue's operator for the whole tape.",
};

export interface Chunk {
  text: string;
  /** Where the chunk says that it starts from. */
  start: Checkpoint;
  entries: unknown[];
}

/** One operation, as the replay has it. */
export interface Step {
  chunk: number;
  position: number;
  at: number;
  /** How far the clock had jumped, and how long counts as waiting since the entry before. In milliseconds. */
  jump?: number;
  waited: number;
  /** As they are after it. Version 1 does not count `setBack`. */
  anchor: AnchorPlace | null;
  setBack?: number;
  operation: Operation;
  effect: Effect;
}

/** A chunk that cannot be read may have been damaged on the way, so that alone accuses nobody. */
export function readChunk(text: string): Chunk {
  const value = jsonIfAny(text);
  const version = headSchema.safeParse(value).data?.version;
  if (version !== undefined && !findVersion(QUEUE_RULES, { name: QUEUE_FORMAT, version }))
    throw new Missing(`The tape is of version ${version}.`, { ...UPGRADE, hint: "Upgrade drawproof to replay it." });
  const parsed = chunkSchema.safeParse(value);
  if (version === undefined || !parsed.success || conflictIn(parsed.data.state.settings) !== undefined)
    throw new Missing("A chunk is damaged, or is no chunk of a drawproof tape.", BROKEN_TAPE);
  const { chunk, previous, state, entries } = parsed.data;
  return { text, start: { chunk: chunk - 1, hash: previous, state }, entries };
}

/** Whether the chunk says that the player leaves the queue after that position. Only a replay shows that it is so. */
export function tellsOfLeaving({ start, entries }: Chunk, player: string, after: number): boolean {
  return entries.slice(Math.max(after - start.state.position, 0)).some((entry) => {
    const told = leavingSchema.safeParse(entry).data;
    if (told?.op === "dequeue") return told.player === player;
    return told !== undefined && [told.matches, told.timedOut].flat(3).includes(player);
  });
}

/** The round of the latest word that the chunk says that the tape has, by its end. */
export function lastRoundOf({ start, entries }: Chunk): number {
  return start.state.round + entries.filter((entry) => wordSchema.safeParse(entry).success).length;
}

/** Where the chunk says that the tape is anchored, by its end. */
export function placeIn({ start, entries }: Chunk): AnchorPlace | undefined {
  if (start.state.anchor) return start.state.anchor;
  for (const entry of entries) {
    const told = anchoringSchema.safeParse(entry).data;
    if (told) return told.place;
  }
  return undefined;
}

export function checkStart({ start: { chunk, hash: previous, state } }: Chunk): void {
  const { position, ticks, outcomes, round, word, tickets, anchor, clock, backfills = [], setBack = 0 } = state;
  const isBlank =
    previous === NO_CHUNK &&
    position + ticks + outcomes + round + setBack + tickets.length + backfills.length === 0 &&
    word === "0" &&
    anchor === null;
  if (chunk === 0 && !isBlank) throw new Mismatch("The first chunk does not start from an empty queue.");
  if (round === 0 && word !== "0") throw new Mismatch(`Chunk ${chunk + 1} starts with a word that no anchor brought.`);
  if ([...tickets, ...backfills].some(({ since }) => since > clock))
    throw new Mismatch(`Chunk ${chunk + 1} starts with a ticket from the future.`);
}

function differenceIn(told: unknown, replayed: string): string {
  const fields = [told, jsonIfAny(replayed)] as [Record<string, unknown>, Record<string, unknown>];
  const spelt = (value: unknown): string => (value === undefined ? "nothing" : JSON.stringify(value).slice(0, 400));
  const name = Object.keys({ ...fields[0], ...fields[1] }).find((key) => !isSameJson(fields[0][key], fields[1][key]));
  if (name === undefined) return "it is spelt otherwise than the format allows";
  const [one, other] = [fields[0][name], fields[1][name]];
  if (name !== "matches" || !Array.isArray(one) || !Array.isArray(other))
    return `for "${name}" the tape has ${spelt(one)}, and the replay ${spelt(other)}`;
  const match = (one.length > other.length ? one : other).findIndex(
    (_, index) => !isSameJson(one[index], other[index]),
  );
  return `match ${match + 1} is ${spelt(one[match])} on the tape, and ${spelt(other[match])} by the replay`;
}

/** `tape` stands where the chunk should start, and is left at its end. */
export function replayChunk(tape: Tape, { text, start, entries }: Chunk, onStep: (step: Step) => void): SealedChunk {
  const chunk = tape.sealed.chunk + 1;
  if (start.chunk !== chunk - 1) throw new Missing(`Chunk ${chunk} is missing.`, BROKEN_TAPE);
  if (start.hash !== tape.sealed.hash)
    throw new Mismatch(`Chunk ${chunk} names another chunk ${chunk - 1} than the one that is published.`);
  let sealed: SealedChunk | undefined;
  for (const told of entries) {
    const [position, before] = [tape.machine.head.position + 1, tape.machine.head.clock];
    const isFirstVersion = tape.machine.rules.version === 1;
    const operation = (isFirstVersion ? firstOperationSchema : operationSchema).safeParse(told).data;
    const { at, jump } = timeSchema.safeParse(told).data ?? {};
    if (operation === undefined || at === undefined || sealed || (isFirstVersion && jump !== undefined))
      throw new Mismatch(`In chunk ${chunk}, entry ${position} is no operation that can stand there.`);
    let recorded;
    try {
      recorded = tape.record(operation, at, { jump });
    } catch (error) {
      throw error instanceof NeedsEngineError
        ? new Missing("The tape has a Lua policy. Give the check an engine, from loadPolicyEngine.")
        : error;
    }
    if (recorded.entry !== JSON.stringify(told))
      throw new Mismatch(
        `In chunk ${chunk}, entry ${position} (${operation.op}): ${differenceIn(told, recorded.entry)}.`,
      ).at({ tick: recorded.effect.result?.tick });
    const [{ anchor, setBack }, waited] = [tape.machine.head, at - before - (jump ?? 0)];
    onStep({ chunk, position, at, jump, waited, anchor, setBack, operation, effect: recorded.effect });
    sealed = recorded.sealed;
  }
  if (sealed?.text !== text)
    throw new Mismatch(`Chunk ${chunk} does not lead from the state before it to the state hash that it states.`);
  return sealed;
}
