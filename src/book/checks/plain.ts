// A format that brings only its pure function: one input, its word, and the result.
import { Blocked, Checklist, claims, type Finding, judge, Mismatch, REPLAY } from "../../core/checks.js";
import { decodeExactly, type Format } from "../../core/format.js";
import type { CheckOptions } from "../../core/protocol.js";
import { show, type Shown } from "../../core/shown.js";
import type { BookFormat, Replayed } from "./check.js";
import { type Document, textOfDocument } from "./entries.js";
import type { BookEvidence } from "./schema.js";
import { checkRoundWord } from "./words.js";

const CLAIMS = claims({ round: "There was only one draw" });

function inputIn<Input>(format: Format<Input>, document: Document): Input {
  const input = decodeExactly(format.input, textOfDocument(document));
  if (input) return input.value;
  throw new Mismatch(`Transaction ${document.log.transactionHash} published no valid input of this format.`);
}

function replay(
  format: Format,
  evidence: BookEvidence,
  documents: readonly Document[],
  { trustedOracle, ...asked }: CheckOptions,
  whole: Checklist,
): Replayed {
  const input = documents.find(({ kind }) => kind === "input") as Document;
  const next = documents[documents.indexOf(input) + 1];
  const posted = next?.kind === "result" ? next : undefined;
  whole.run(CLAIMS.round, () => {
    const extra = documents.find((document) => document !== input && document !== posted);
    if (extra) throw new Mismatch(`Transaction ${extra.log.transactionHash} adds to a draw that is made only once.`);
    return { detail: "The event has one input, and so one word." };
  });

  const checked = checkRoundWord(evidence, 1, input, input !== documents.at(-1), trustedOracle);
  const list = new Checklist();
  const shown = list.run(REPLAY, (): Finding<Shown> => {
    const value = inputIn(format, input);
    if (checked.word === null) throw new Blocked("There is no replay without the word.");
    const result = format.compute(value, checked.word);
    if (posted && textOfDocument(posted) !== format.result.encode(result))
      throw new Mismatch(
        `The result in transaction ${posted.log.transactionHash} is not the one that the input and the word give.`,
      );
    const detail = posted
      ? "The result that was posted equals the replay."
      : "Nothing was posted, and the input and the word bind all the same.";
    return { detail, value: show(format, value, result, asked) };
  });
  const checks = [...checked.checks, ...list.checks];
  const round = { round: 1, verdict: judge(checks).verdict, posted: posted !== undefined, ...checked, checks };
  const conclusion = "the result follows from the published input and its word.";
  return {
    event: { roundReports: [round] },
    findings: { ...shown, conclusion },
  };
}

export function onBook(format: Format): BookFormat {
  return { name: format.name, version: format.version, replay: (...given) => replay(format, ...given) };
}
