// What a second node says of a result. Whatever it says is about the nodes, and accuses no studio.
import type { Outcome } from "./worker/outcome.js";

export interface Opinion {
  kind: "agrees" | "differs" | "unsure";
  text: string;
  /** Whether the second node has a result of its own that is worth seeing. */
  hasOther?: true;
}

const DIFFERS: Opinion = {
  kind: "differs",
  text: "shows something else. One of the two nodes is wrong, or the chain has just changed. That accuses no studio: trust neither result until a third node agrees with it.",
  hasOther: true,
};

export const OUTDATED: Opinion = {
  kind: "unsure",
  text: "agreed with an earlier check, and has not seen this one. Ask it again.",
};

/**
 * `second` is the same check on the second node. Its verdict alone would not do, since an invented draw can add up
 * too, so `held` is the first node's evidence as held against the second. A file is held so by `second` itself.
 */
export function opinionOf(first: Outcome, second: Outcome, held?: Outcome): Opinion {
  const { status = "passed", code = "" } =
    held?.sections.flatMap(({ checks }) => checks).find(({ name }) => name === "chain") ?? {};
  const verdicts = [first.verdict, second.verdict];
  if (status === "failed") return DIFFERS;
  if (code.endsWith(".outdated"))
    return { kind: "unsure", text: "confirms this as far as it goes, and has more. Check again." };
  if (second.kind === null || second.source === "file")
    return { kind: "unsure", text: `could not tell, which accuses nobody. ${second.sentence ?? ""}` };
  if (status !== "passed" || (held && held.source !== "file and chain"))
    return {
      kind: "unsure",
      text: "lags behind the first, or lacks data, which accuses nobody. Ask again in a minute.",
    };
  if (first.verdict === second.verdict && first.code === second.code)
    return { kind: "agrees", text: "agrees: it holds the same record, and gives the same verdict." };
  if (!verdicts.includes("incomplete")) return DIFFERS;
  return {
    kind: "unsure",
    text: "gives another verdict, since one of the two lags or lacks data. That accuses nobody.",
    hasOther: true,
  };
}
