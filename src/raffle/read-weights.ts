// A column of tickets or balances, as explorers and spreadsheets write them. No weight passes through a float.
import { FileProblem } from "../files/problem.js";
import type { Attributes } from "../files/roster/attributes.js";
import { bare, EITHER, type Mark, MAX_NUMBER_LENGTH, toldMark, withPoint } from "../files/roster/decimals.js";
import { exactText } from "../files/roster/row-checks.js";
import type { Row } from "../files/table/table.js";
import { quoted } from "../files/terminal.js";
import { MAX_DECIMALS, MAX_WHOLE_DIGITS } from "./rules/input.js";
import { spellWeight } from "./rules/weights.js";

const WHOLE = /^[1-9]\d{0,29}$/;

/** A number, as a spreadsheet shows one that is too long for its cell. That is then all that it saves. */
const SHORTENED = /^\d[.,]\d{1,5}E\+\d\d$/;

function textIn(row: Row, column: number): string {
  const cell = row.cells[column];
  return typeof cell === "object" && cell.flaw === "rounded" ? cell.text : exactText(row, column);
}

/** The whole column tells. Where it cannot, as with 1,250, the file's separator tells if there is room for doubt. */
function markOf(texts: readonly string[], { layout }: Attributes, onNote: (note: string) => void): Mark {
  const told = toldMark(texts);
  const doubtful = told === undefined ? texts.findIndex((text) => EITHER.test(text)) : -1;
  const text = texts[doubtful];
  // A workbook and JSON have no separator, and write a point in every country.
  if (text === undefined || (layout.separator === undefined && text.includes("."))) return told ?? ".";
  const readAs = (mark: Mark): string => String(Number(withPoint(text, mark)));
  if (layout.separator === ";")
    throw new FileProblem(
      `the weight ${quoted(text)} may be ${readAs(".")} or ${readAs(",")}. Say which with --decimal-mark point or comma.`,
      layout.body[doubtful]?.line,
    );
  onNote(
    `The weight ${quoted(text)} is read as ${readAs(".")}, and the others likewise. If it is ${readAs(",")}, give --decimal-mark comma.`,
  );
  return ".";
}

/** The weight in its one spelling, or what is wrong with it. */
function weightOf(text: string, mark: Mark): string | { fault: string } {
  if (text === "") return { fault: "is missing. Fill it in, or write 0." };
  const number = withPoint(text, mark);
  if (number === undefined)
    return { fault: `is not a number${/^[\d.,]+$/.test(text) ? " as the other lines write them" : ""}. Correct it.` };
  const [mantissa = "", exponent = "0"] = number.toLowerCase().replace(/^[+-]/, "").split("e");
  const [whole = "", fraction = ""] = mantissa.split(".");
  const weight = spellWeight(whole + fraction, fraction.length - Number(exponent));
  if (number.startsWith("-") && weight !== "0") return { fault: "is below 0. Correct it, or remove the row." };
  const [before = "", after = ""] = weight.split(".");
  if (before.length <= MAX_WHOLE_DIGITS && after.length <= MAX_DECIMALS && text.length < MAX_NUMBER_LENGTH)
    return weight;
  return { fault: `has more than ${MAX_WHOLE_DIGITS} digits before its point, or ${MAX_DECIMALS} after. Shorten it.` };
}

export function readWeights(
  columns: Attributes,
  column: number,
  givenMark: Mark | undefined,
  onNote: (note: string) => void,
): string[] {
  const { body } = columns.layout;
  const written = body.map((row) => textIn(row, column));
  const texts = written.map((text) => (/^[\d.,]{0,99}$/.test(text) ? text : bare(text)));
  const mark = givenMark ?? markOf(texts, columns, onNote);
  const shortened = written.findIndex((text) => SHORTENED.test(text));
  if (shortened >= 0)
    onNote(
      `The weight ${quoted(written[shortened] ?? "")} on line ${body[shortened]?.line ?? 0} looks rounded by a spreadsheet. It counts as it is written.`,
    );
  return texts.map((text, row) => {
    const weight = WHOLE.test(text) ? text : weightOf(text, mark);
    if (typeof weight === "string") return weight;
    throw new FileProblem(
      `the weight ${text === "" ? "" : `${quoted(written[row] ?? "")} `}${weight.fault}`,
      body[row]?.line,
    );
  });
}
