// What the verifier works from, in memory and in a file alike. docs/verifying.md describes each field.
import * as z from "zod/mini";
import { logsSchema, withRuns } from "../../chain/evidence/log-runs.js";
import { originFields } from "../../chain/evidence/origin.js";
import { boundedList } from "../../core/bounded-list.js";
import { UnknownVersionError } from "../../core/errors.js";
import { type Envelope, headFields, type Sealed } from "../../core/evidence/envelope.js";
import { address, bytes, count, hash, isHash, isUint256, longList, time, uint256 } from "../../core/evidence/fields.js";
import { answerSchema, oracleFields, termsFields } from "../../randomness/checks.js";
import { DRAW_VERSION, EVENT_LEVELS, MAX_VENUE_SIZE, MAX_VENUES, ORDERS } from "../contracts.js";
import { RULES } from "../rules/rolls.js";
import { topicOf } from "./logs.js";

function isName(value: unknown): value is string {
  return typeof value === "string" && value.length <= 128;
}

function isMatch(value: unknown): value is [string, string, string] {
  if (!Array.isArray(value) || value.length !== 3) return false;
  return isUint256(value[0]) && isUint256(value[1]) && isHash(value[2]);
}

export const settingsSchema = z.object({
  version: count,
  rule: z.enum(RULES),
  events: z.enum(EVENT_LEVELS),
  ...termsFields,
  // Only a draw of version 2 has these.
  order: z.optional(z.enum(ORDERS)),
  owners: z.optional(z.nullable(address)),
});

const outlineSchema = z.object({
  day: uint256,
  dueAt: time,
  lockedAt: time,
  lockedIn: count,
  reopenedIn: count,
  settingsVersion: count,
  timedOut: z.boolean(),
  size: count.check(z.lte(MAX_VENUE_SIZE)),
  requestedIn: count,
  answeredIn: count,
  completedIn: count,
  pending: z.nullable(z.boolean()),
});

const apartSchema = z.object({
  frozen: count,
  frozenIn: count,
  salt: z.string().check(z.regex(/^0x[0-9a-f]{16}$/)),
  commitment: hash,
  inside: count,
});

const stateSchema = z.extend(outlineSchema, {
  commitment: z.nullable(hash),
  requestTag: uint256,
  word: z.nullable(uint256),
  result: z.nullable(z.object({ matches: longList(isMatch), bye: z.nullable(uint256) })),
  // Only a draw of version 2 has it. Null until an owner is frozen.
  apart: z.optional(z.nullable(apartSchema)),
});

const placementSchema = z.object({
  players: longList(isUint256),
  how: z.enum(["enrolled", "moved"]),
  by: address,
  blockNumber: count,
  timestamp: z.nullable(time),
  transactionHash: hash,
  latest: z.boolean(),
});

function knownDrawVersion(version: number): number {
  if (version > DRAW_VERSION) throw new UnknownVersionError(`The evidence is of a draw of version ${version}.`);
  return version;
}

const drawSchema = z.object({
  drawVersion: z.pipe(count.check(z.positive()), z.transform(knownDrawVersion)),
  venue: count.check(z.lt(MAX_VENUES)),
  venueName: z.string(),
  state: stateSchema,
  history: boundedList(outlineSchema, 10_000),
  answer: answerSchema,
  names: longList(isName),
  groupNames: z.optional(longList(isName)),
  placements: boundedList(placementSchema, MAX_VENUE_SIZE),
  logs: logsSchema,
});

const daySchema = z.object({
  ...headFields("day", [1, 4]),
  ...originFields,
  stadium: address,
  matchmaker: address,
  ...oracleFields,
  code: z.object({ stadium: bytes, matchmaker: bytes }),
  firstDay: uint256,
  day: uint256,
  settings: boundedList(settingsSchema, 10_000),
  draws: boundedList(drawSchema, MAX_VENUES).check(z.minLength(1)),
});

/** What a game adds to the evidence of a day. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- a game declares its fields here
export interface GameEvidence {}

/** All that the verdict on a day rests on. */
export type Evidence = z.infer<typeof daySchema> & GameEvidence;
export type DayBody = Omit<Evidence, keyof Sealed>;
export type DrawEvidence = z.infer<typeof drawSchema>;
export type DrawState = z.infer<typeof stateSchema>;
export type Outline = z.infer<typeof outlineSchema>;
export type Settings = z.infer<typeof settingsSchema>;
export type Placement = z.infer<typeof placementSchema>;

/** What holds for a whole deployment, as of one block. */
export type Origin = Omit<z.infer<typeof daySchema>, keyof Sealed | "day" | "settings" | "draws">;

/** How a game's part of the evidence is written down. */
export interface GameEnvelope {
  fields: z.core.$ZodShape;
  /** The path of the first field that does not go with the rest of the day. */
  faultIn(evidence: Evidence): PropertyKey[] | undefined;
  inFileForm(evidence: Evidence): object;
}

/** The path of the first field that the draw's version should have and lacks, or has and should not. */
function faultOfVersion({ settings, draws }: Evidence, index: number): PropertyKey[] | undefined {
  const draw = draws[index] as DrawEvidence;
  const isAmiss = (value: unknown): boolean => (value === undefined) !== (draw.drawVersion === 1);
  for (const [at, each] of settings.entries())
    for (const name of ["order", "owners"] as const) if (isAmiss(each[name])) return ["settings", at, name];
  if (isAmiss(draw.groupNames)) return ["draws", index, "groupNames"];
  const isStray = draw.state.apart && ownersSourceOf({ settings }, draw) === null;
  return isAmiss(draw.state.apart) || isStray ? ["draws", index, "state", "apart"] : undefined;
}

function faultIn(evidence: Evidence): PropertyKey[] | undefined {
  const { day, settings, draws } = evidence;
  for (const [index, { venue, state }] of draws.entries()) {
    if (venue <= (draws[index - 1]?.venue ?? -1)) return ["draws", index, "venue"];
    if (state.day !== day) return ["draws", index, "state", "day"];
    if (!settings.some(({ version }) => version === state.settingsVersion)) return ["settings"];
    const fault = faultOfVersion(evidence, index);
    if (fault) return fault;
  }
  return undefined;
}

/** The replay covers every byte of the rolls and matches. */
function withoutReplayed(evidence: Evidence): object {
  const replayed = [topicOf("NextRandomNumber"), topicOf("MatchupCreated")];
  const draws = evidence.draws.map((draw) => ({
    ...draw,
    state: { ...draw.state, result: draw.state.result !== null },
    logs: draw.logs.filter(({ topics }) => !replayed.includes(topics[0] ?? "")),
    logCount: draw.logs.length,
  }));
  return { ...evidence, draws };
}

export function dayEnvelope(game: GameEnvelope): Envelope<Evidence> {
  const whole = z.extend(daySchema, game.fields) as unknown as z.ZodMiniType<Evidence>;
  return {
    kind: "day",
    earlierVersions: [1, 4],
    schema: whole.check(({ value, issues }) => {
      const path = issues.length === 0 && (game.faultIn(value) ?? faultIn(value));
      if (path) issues.push({ code: "custom", input: value, path });
    }),
    inFileForm: (evidence) => ({ ...evidence, draws: evidence.draws.map(withRuns), ...game.inFileForm(evidence) }),
    checksummed: { part: withoutReplayed, leaves: "the rolls and matches to the replay" },
  };
}

export function settingsOfDraw({ settings }: Pick<Evidence, "settings">, { state }: DrawEvidence): Settings {
  return settings.find(({ version }) => version === state.settingsVersion) as Settings;
}

/** The contract whose owners the draw keeps apart. A venue of fewer than two has none. */
export function ownersSourceOf(evidence: Pick<Evidence, "settings">, draw: DrawEvidence): string | null {
  return draw.state.size < 2 ? null : (settingsOfDraw(evidence, draw).owners ?? null);
}
