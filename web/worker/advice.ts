// What a reader of the page can do next. That depends on the format, and on where its evidence came from.
import { endingOf } from "../../src/core/checks.js";
import type { Problem } from "../../src/core/errors.js";
import type { Report } from "../../src/core/report.js";

/** By a problem's code, in place of its advice for anybody. */
const ADVICE: Partial<Record<string, string>> = {
  unreachable: "Try another node. It must accept requests from web pages, and use https if this page does.",
  "service-down":
    "Try again later. If it stays so, tell the queue's operator: its service must accept requests from web pages.",
  "foreign-contract": "Check the address. For a Swiss event or a one-off draw, give the event's number too.",
};

export function adviceOn({ code, advice }: Problem): string {
  return ADVICE[code] ?? advice;
}

interface Format {
  /** Who answers for it. */
  host: string;
  /** How it is checked without a file. */
  afresh: string;
}

const DAY: Format = { host: "the studio", afresh: "check the same day on a node" };

const FORMATS: Partial<Record<string, Format>> = {
  event: { host: "the organiser", afresh: "check the same event on a node" },
  tape: { host: "the queue's operator", afresh: "check the tape from the queue's own service" },
};

/** These end in the same way: the source lacks something, or has it wrong. */
const GAPS: readonly string[] = ["missing", "missing-logs", "damaged", "altered", "broken-tape"];

/** No node has a part in these checks of a tape. */
const OF_THE_SERVICE: readonly string[] = ["replay.mismatch", "receipt.mismatch"];

function onCommitment(problem: string): string | undefined {
  if (problem === "mismatch" || GAPS.includes(problem))
    return "Get the file from the organiser once more. If it is the same again, show this to them.";
  return undefined;
}

function onFile(problem: string, { host, afresh }: Format): string | undefined {
  if (problem === "mismatch") return `To learn whether only the file is at fault, ${afresh}.`;
  if (problem === "under-way" || problem === "outdated")
    return `The file was saved before the end. Ask ${host} for a newer one, or ${afresh}.`;
  return GAPS.includes(problem) ? `Get another copy of the file from ${host}, or ${afresh}.` : undefined;
}

function onNode(problem: string, { host }: Format): string | undefined {
  if (problem === "mismatch" || problem === "altered")
    return `Check again with a node of your own choice before you accuse anybody. If it agrees, save the evidence, and show it to ${host}.`;
  if (problem === "missing" || problem === "missing-logs")
    return `Try another node, or ask ${host} for an evidence file.`;
  return undefined;
}

/** For the report itself or one of its checks. A cause that is not known here keeps its advice for anybody. */
export function adviceIn(
  { kind, asked, source }: Pick<Report, "kind" | "asked" | "source">,
  { code, advice }: Pick<Report, "code" | "advice">,
): string | null {
  if (code === null || advice === null) return null;
  const [problem, format] = [endingOf(code), FORMATS[kind ?? asked ?? ""] ?? DAY];
  const usual = adviceOn({ code: problem, advice });
  if (kind === "commitment") return onCommitment(problem) ?? usual;
  // Here it is the node that failed, and not the file.
  if (code === "chain.missing") return "Try another node. The file is not at fault for this.";
  if (source !== "chain") return onFile(problem, format) ?? usual;
  if (kind === "tape" && OF_THE_SERVICE.includes(code))
    return `See that the link names the queue's own service. If it does, save the evidence, and show it to ${format.host}.`;
  return onNode(problem, format) ?? usual;
}
