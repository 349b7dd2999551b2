// Evidence flows one way: a protocol reads it, checks it, and says what it found, and `reportOn` sums that up.
import { Checklist, claims, type Finding, Missing } from "./checks.js";
import { InputError } from "./errors.js";
import { checksumOf, type Envelope, type Sealed } from "./evidence/envelope.js";
import { DAMAGED } from "./evidence/file.js";
import { buildReport, type EvidenceSource, type Findings, type Place, type Report } from "./report.js";

/** An EIP-1193 provider. */
interface Node {
  request(call: { method: string; params?: unknown[] }): Promise<unknown>;
}

/** What else to answer or to accept. Each feature adds options of its own. */
export interface CheckOptions {
  /** An id or a name, to answer for one player. */
  player?: string | bigint;
  /** For a draw from a list: adds the whole list to the report's tables. */
  entrants?: boolean;
}

/** What to verify. Each protocol adds the fields that name its subjects. */
export interface Query extends CheckOptions {
  address?: string;
}

/** A report, and the evidence that it was made from. */
export interface Verified<Evidence> {
  report: Report;
  /** Null if the node failed. */
  evidence: Evidence | null;
}

/** A file, held against what a node has now. `seen` is undefined if the node could not be read. */
export interface Comparison<Seen = unknown> {
  check: () => Finding;
  seen?: Seen;
}

export interface Examination<Seen = unknown> {
  source: EvidenceSource;
  options: CheckOptions;
  /** For the checks of the whole. */
  list: Checklist;
  seen?: Seen;
}

/** How inputs are committed and results published, as far as a verifier is concerned. */
export interface Protocol<Evidence extends Sealed = Sealed, Seen = unknown> extends Envelope<Evidence> {
  /** Then there is no chain that a file could have been held against. */
  hasNoChain?: true;
  /** Whether the query names a subject of this kind. */
  detect(query: Query): boolean;
  /** Reads the evidence, and checks it. A source that fails gives `incomplete`. */
  verify(node: Node | undefined, query: Query): Promise<Verified<Evidence>>;
  /** Undefined if no part of the file is on a chain. */
  compare(node: Node, file: Evidence, options: Query): Promise<Comparison<Seen> | undefined>;
  /** A pure function of the evidence. */
  check(evidence: Evidence, examination: Examination<Seen>): { place: Place; findings: Findings[] };
  /** The contract's name, its addresses, and the subject as a query names it: "day 12". */
  subjectOf(evidence: Evidence): { contract: string; addresses: string[]; subject: string };
}

const CLAIMS = claims({ file: "The file is undamaged", chain: "The file agrees with the chain" });

function checkChecksum<Evidence extends Sealed>(envelope: Envelope<Evidence>, evidence: Evidence): Finding {
  if (checksumOf(evidence, envelope) !== evidence.checksum)
    throw new Missing("The file was changed or damaged after it was written.", envelope.damaged ?? DAMAGED);
  const { checksummed } = envelope;
  return { detail: `It agrees with its checksum${checksummed ? `, which leaves ${checksummed.leaves}` : ""}.` };
}

/** `from` says whether the evidence was read from a node just now, from a file, or from a file that a node was asked about. */
export function reportOn<Evidence extends Sealed, Seen>(
  protocol: Protocol<Evidence, Seen>,
  evidence: Evidence,
  from: "chain" | "file" | Comparison<Seen>,
  options: CheckOptions,
): Report {
  const list = new Checklist();
  const seen = typeof from === "object" ? from.seen : undefined;
  if (typeof from === "object") list.run(CLAIMS.chain, from.check);
  if (from !== "chain") list.run(CLAIMS.file, () => checkChecksum(protocol, evidence));
  if (from === "file" && !protocol.hasNoChain)
    list.leaveOut(CLAIMS.chain, "The file was not checked against the chain.");
  const source = from === "chain" ? from : seen === undefined ? "file" : "file and chain";
  const { place, findings } = protocol.check(evidence, { source, options, list, seen });
  return buildReport(place, [{ kind: protocol.kind }, ...findings]);
}

/** Refuses evidence of another contract, or of another subject than `numbers` name, as `{ day: 12n }`. */
export function expectSubjectOf<Evidence extends Sealed>(
  protocol: Pick<Protocol<Evidence>, "subjectOf">,
  evidence: Evidence,
  address: string | undefined,
  numbers: Record<string, number | bigint | undefined>,
): void {
  const { contract, addresses, subject } = protocol.subjectOf(evidence);
  if (address !== undefined && !addresses.includes(address.toLowerCase()))
    throw new InputError(`The file is of the ${contract} ${addresses[0] ?? ""}, not of ${address}.`);
  for (const [kind, number] of Object.entries(numbers))
    if (number !== undefined && `${kind} ${number}` !== subject)
      throw new InputError(`The file is of ${subject}, not of ${kind} ${number}.`);
}
