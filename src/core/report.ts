import { Blocked, type Check, checkOf, type Claim, decidingCheck, judge, reworded, type Verdict } from "./checks.js";
import type { ExplainedError } from "./errors.js";
import type { Table } from "./format.js";

/** Where a verdict's data came from. */
export type EvidenceSource = "chain" | "file" | "file and chain" | "foreign logs";

/** Null for what could not be read. */
export interface Place {
  source: EvidenceSource;
  chainId: number | null;
  address: string;
  block: number | null;
}

/** The checks of one part of the subject. */
export interface Section {
  title: string;
  /** For where the subject is named already. */
  shortTitle: string;
  /** Sections of one unit read alike, so those that pass may be summed up. */
  unit?: string;
  /** What a reason from this section starts with. The section of the whole has none. */
  where?: string;
  checks: Check[];
}

/** Something that may be innocent, and is worth asking about. It changes no verdict. */
export interface ReportNotice {
  when: string;
  kind: string;
  detail: string;
}

/** What must be read together with the verdict. */
export interface Caution {
  code: string;
  title: string;
  detail: string;
}

export const PLAYER_NOT_FOUND: Caution = {
  code: "player-not-found",
  title: "PLAYER NOT FOUND",
  detail: "the verdict is about the others.",
};

/** A verdict, and all that it rests on. Each feature adds fields of its own. */
export interface Report extends Place {
  verdict: Verdict;
  /** What the verdict covers, in a sentence. */
  scope: string;
  /** The `detail` of the check that decides the verdict: the first difference, or what is missing. */
  reason: string | null;
  /** That check's `sentence`, `code` and `advice`. */
  sentence: string | null;
  code: string | null;
  advice: string | null;
  /** The kind of evidence. Null if none could be read. */
  kind: string | null;
  /** Only if none could be read: the kind that was asked for, where that is known. */
  asked?: string;
  title: string;
  /** What `verified` means here. */
  conclusion: string;
  /** Whether the result is in a block that the node calls final. Null if the node does not say. */
  final: boolean | null;
  /** The same in a sentence. Null where there is nothing that could be final. */
  finality: string | null;
  /** The checks of the whole. `sections` has them too. */
  checks: Check[];
  sections: Section[];
  notices: ReportNotice[];
  cautions: Caution[];
  /** What no verdict from this source can prove, each to follow "It cannot prove". */
  limits: string[];
  /** The same, each with what a user of the command can do about it. */
  cannotProve: string[];
  /** The result, for a format that has no view of its own. */
  tables: Table[];
  /** For a player that was asked about in a one-off draw: what they got, and its chance. */
  entrant?: object[];
}

/** Something that cannot be proved. A hint follows it in a terminal, and so starts with its own punctuation. */
export type Limit = string | [limit: string, hint: string];

/** What a protocol found. Several are joined into one report: lists are added up, and of other fields the last counts. */
export interface Findings extends Partial<
  Omit<Report, keyof Place | "scope" | "verdict" | "reason" | "checks" | "cannotProve">
> {
  scope?: string[];
  cannotProve?: Limit[];
  /** The checks of the whole that the sections rest on, whose reasons therefore come first. */
  groundwork?: string[];
}

const ADDED_UP = ["scope", "groundwork", "sections", "notices", "cautions", "cannotProve", "tables"] as const;

/** Every report has had these since the first release, whatever its kind. */
const alwaysThere = (): object => ({ oracle: null, creations: [], draws: [], warnings: [], player: null });

export function buildReport(place: Place, parts: readonly Findings[]): Report {
  const lists = Object.fromEntries(ADDED_UP.map((name) => [name, parts.flatMap<unknown>((part) => part[name] ?? [])]));
  const { scope, groundwork, ...found } = Object.assign({}, ...parts, lists) as Required<Findings>;
  const checks = found.sections.find(({ where }) => where === undefined)?.checks ?? [];
  // What a file says that a contract held is no charge against the contract.
  const within = (where: string): string =>
    place.source.startsWith("file") ? `Within the file, ${where.toLowerCase()}` : where;
  // Of a file's reasons, a difference from the chain tells most, and its checksum least.
  const inOrder = [
    ...checks.filter(({ name }) => name === "chain" || groundwork.includes(name)),
    ...found.sections.flatMap(({ where, checks: own }) =>
      where === undefined ? [] : own.map((check) => reworded(check, (text) => `${within(where)}: ${text}`)),
    ),
    ...checks,
  ];
  const { verdict, reason } = judge(inOrder);
  const { sentence = null, code = null, advice = null } = decidingCheck(inOrder) ?? {};
  const limits = found.cannotProve.map((limit) => [limit].flat());
  const blank: object = { kind: null, title: "", conclusion: "", final: null, finality: null, ...alwaysThere() };
  return {
    ...{ verdict, scope: scope.join("; "), reason, ...place, ...blank, checks, ...found, sentence, code, advice },
    limits: limits.map(([limit = ""]) => limit),
    cannotProve: limits.map((texts) => texts.join("")),
    sections: found.sections.filter((section) => section.checks.length > 0),
  };
}

/** The report when nothing could be checked, since the source failed or is of a later release. */
export function unreadReport(place: Place, failure: ExplainedError): Report {
  const { detail: reason, sentence, code, advice } = checkOf({ name: "source", claim: "" }, failure);
  const report = buildReport(place, [{ scope: ["nothing was read"] }]);
  return { ...report, verdict: "incomplete", reason, sentence, code, advice };
}

/** Gives a report on which nothing could be read the checks that its kind would have had. Any other stays as it is. */
export function withUnread(report: Report, asked: string, title: string, claims: readonly Claim[]): Report {
  if (report.kind !== null) return report;
  const checks = claims.map((claim) => checkOf(claim, new Blocked("Nothing could be read to check it on.")));
  return { ...report, asked, checks, sections: [{ title, shortTitle: title, checks }] };
}
