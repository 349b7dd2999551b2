// The organiser's own file. docs/swiss.md describes it.
import * as z from "zod/mini";
import { addressField } from "../../chain/address.js";
import { roundFields, signatureField } from "../../commitment/schema.js";
import { boundedList } from "../../core/bounded-list.js";
import { UnknownVersionError } from "../../core/errors.js";
import { jsonIfAny } from "../../core/json.js";
import { FileProblem } from "../../files/problem.js";
import { vrfTermsSchema } from "../../randomness/chainlink/files/vrf-terms.js";
import { type SwissPairing, withRound } from "../rules/pair.js";
import type { Bookmark } from "../rules/rewind.js";
import { asTournament, beyondFirstRules } from "../rules/schema.js";
import { MAX_ENTRANTS, MAX_PAIRINGS, SWISS_VERSION, SYSTEMS, type Tournament } from "../rules/tournament.js";
import { swissRules } from "../rules/versions.js";
import { MAX_DEVIATION, MAX_VOLATILITY } from "./entrants.js";
import { trfDetailsSchema } from "./trf/details.js";

const EVENT_FORMAT = "drawproof-swiss-event";

/** The second version brought commitments to drand, and version 2 of the rules. A file with neither stays at the first, which 0.2.0 reads. */
const EVENT_VERSION = 2;

const count = z.int().check(z.nonnegative());
const ordinal = count.check(z.positive());

const bookmarkFields = { round: ordinal, amendments: count, open: boundedList(z.tuple([count, count]), Infinity) };

const committedSchema = z.object({ ...roundFields, fingerprint: z.string().check(z.regex(/^[0-9A-Z-]{34}$/)) });

/** `file` is the commitment's own, from the event's folder. */
const pendingSchema = z.object({ ...bookmarkFields, beacon: committedSchema, file: z.string() });

const pairingSchema = z.object({
  ...bookmarkFields,
  word: z.string().check(z.regex(/^\d{1,78}$/)),
  /** Whether the word came from the chain, or from a beacon. */
  proven: z.boolean(),
  system: z.enum(SYSTEMS),
  beacon: z.optional(z.extend(committedSchema, { signature: signatureField })),
});

const fileSchema = z.object({
  /** The version of the rules that the event was created under. */
  rules: ordinal,
  chain: z.nullable(
    z.object({
      chainId: count,
      book: addressField,
      /** Null while the registration is under way. */
      event: z.nullable(count),
      eventsBefore: count,
      terms: vrfTermsSchema,
    }),
  ),
  pairings: boundedList(pairingSchema, MAX_PAIRINGS),
  /** The next round, while it is committed and waits for its beacon. */
  pending: z.optional(pendingSchema),
  tournament: z.unknown(),
  certainty: boundedList(
    z.object({
      id: z.string(),
      deviation: z.number().check(z.positive(), z.lte(MAX_DEVIATION)),
      volatility: z.number().check(z.positive(), z.lte(MAX_VOLATILITY)),
    }),
    MAX_ENTRANTS,
  ),
  trf: z.nullable(trfDetailsSchema),
});

export type EventFile = Omit<z.infer<typeof fileSchema>, "tournament"> & { tournament: Tournament };

export type CommittedRound = z.infer<typeof committedSchema>;
export type PendingRound = z.infer<typeof pendingSchema>;

export function eventFileOf(tournament: Tournament, rest: Partial<EventFile> = {}): EventFile {
  return { rules: SWISS_VERSION, chain: null, pairings: [], tournament, certainty: [], trf: null, ...rest };
}

export function withPairing(
  file: EventFile,
  { pairing, word, bookmark }: { pairing: SwissPairing; word: bigint; bookmark: Bookmark },
  proven: boolean,
  beacon?: z.infer<typeof pairingSchema>["beacon"],
): EventFile {
  const noted = { ...bookmark, word: String(word), proven, system: pairing.system, ...(beacon && { beacon }) };
  return { ...file, tournament: withRound(file.tournament, pairing), pairings: [...file.pairings, noted] };
}

export function looksLikeEventFile(text: string): boolean {
  return /^\s*\{/.test(text) && new RegExp(`"format"\\s*:\\s*"${EVENT_FORMAT}"`).test(text);
}

export function parseEventFile(text: string): EventFile {
  const remedy = "Mend it, or take a copy; `swiss restore` rebuilds an event that is on a chain.";
  const value = jsonIfAny(text);
  if (value === undefined) throw new FileProblem(`the event's file is not whole JSON. ${remedy}`);
  const damaged = (path: string): FileProblem => new FileProblem(`the event's file is damaged at ${path}. ${remedy}`);
  const { version, rules } = z.partial(z.object({ version: ordinal, rules: ordinal })).safeParse(value).data ?? {};
  if (version !== undefined && version > EVENT_VERSION)
    throw new UnknownVersionError(`The event's file is of version ${version}, from a newer drawproof.`);
  if (version === undefined || rules === undefined) throw damaged("version");
  swissRules(rules);
  const parsed = fileSchema.safeParse(value);
  if (!parsed.success) throw damaged(parsed.error.issues[0]?.path.join(".") ?? "");
  const tournament = asTournament(parsed.data.tournament);
  if (typeof tournament === "string") throw damaged(`tournament.${tournament}`);
  const beyond = rules === 1 ? beyondFirstRules(tournament) : undefined;
  if (beyond !== undefined) throw damaged(`tournament.${beyond}`);
  if ((parsed.data.pending?.round ?? tournament.rounds.length + 1) !== tournament.rounds.length + 1)
    throw damaged("pending.round");
  const stray = parsed.data.pairings.findIndex(
    ({ beacon, amendments }) => beacon && amendments > tournament.amendments.length,
  );
  if (stray !== -1) throw damaged(`pairings.${stray}.amendments`);
  return { ...parsed.data, tournament };
}

/** A line for each player, match and amendment, so that the file can be read, and compared with a copy. */
function layOut(value: unknown, indent: string): string {
  if (typeof value === "bigint") return `"${value}"`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const entries = Object.entries(value).filter(([, field]) => field !== undefined);
  const isFlat = entries.every(([, field]) => typeof field !== "object" || field === null);
  const items = entries.map(
    ([key, field]) => `${Array.isArray(value) ? "" : `${JSON.stringify(key)}: `}${layOut(field, `${indent}  `)}`,
  );
  const inner = isFlat ? items.join(", ") : `\n${indent}  ${items.join(`,\n${indent}  `)}\n${indent}`;
  return Array.isArray(value) ? `[${inner}]` : `{${inner}}`;
}

export function formatEventFile(file: EventFile): string {
  const version =
    file.rules > 1 || file.pending !== undefined || file.pairings.some(({ beacon }) => beacon) ? EVENT_VERSION : 1;
  return `${layOut({ format: EVENT_FORMAT, version, ...file }, "")}\n`;
}
