// Measurements as spreadsheets in any country write them. The whole column tells which mark is the decimal one.
import { FileProblem } from "../problem.js";
import { quoted } from "../terminal.js";
import type { Value } from "./identity.js";
import { isPlaceholder } from "./numbers.js";

export interface Quantity {
  name: string;
  least: number;
  most: number;
  /** Whether 1.250, with nothing else to go by, is more likely to be above a thousand than below two. */
  isLarge?: boolean;
  /** What may follow the number. */
  unit?: RegExp;
}

export const MAX_NUMBER_LENGTH = 200;

const NONE = /^(?:unr(?:ated)?\.?|nr|new|[–—])$/i;
export const EITHER = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const FORMS = {
  ".": /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,3})?$/i,
  ",": /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?|,\d+)(?:e[+-]?\d{1,3})?$/i,
};
export type Mark = keyof typeof FORMS;

/** A number without what surrounds it, and without the spaces or apostrophes between its thousands. */
export function bare(text: string, unit?: RegExp): string {
  const plain = text
    .slice(0, MAX_NUMBER_LENGTH)
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/^'|^="(.*)"$/, "$1")
    .replace("−", "-");
  return (unit ? plain.replace(unit, "") : plain).replace(/(?<=\d)[ '’_](?=\d{3}(?!\d))/g, "").trim();
}

/** The decimal mark, if any of these numbers can have only one of the two. */
export function toldMark(texts: readonly string[]): Mark | undefined {
  const telling = texts.find((text) => FORMS["."].test(text) !== FORMS[","].test(text));
  return telling === undefined ? undefined : FORMS["."].test(telling) ? "." : ",";
}

/** With a point for its mark, and nothing between its thousands. Undefined if it is no number with that mark. */
export function withPoint(text: string, mark: Mark): string | undefined {
  return FORMS[mark].test(text) ? text.replaceAll(mark === "." ? "," : ".", "").replace(",", ".") : undefined;
}

function decimalMark(texts: readonly string[], { name, isLarge }: Quantity, onNote: (note: string) => void): Mark {
  const told = toldMark(texts);
  if (told !== undefined) return told;
  const doubtful = texts.find((text) => EITHER.test(text));
  if (doubtful === undefined) return ".";
  const mark = isLarge && doubtful.includes(".") ? "," : ".";
  onNote(`The ${name} ${quoted(doubtful)} is read as ${toNumber(doubtful, mark)}, and the others likewise.`);
  return mark;
}

function toNumber(text: string, mark: Mark): number {
  return Number(withPoint(text, mark));
}

/** Undefined for a cell that is empty, or says that there is no value. */
export function readDecimals(
  values: readonly Value[],
  quantity: Quantity,
  onNote: (note: string) => void,
): (number | undefined)[] {
  const { name, least, most, unit } = quantity;
  const isPlain = (text: string): boolean => /^\d{0,15}$/.test(text);
  const texts = values.map(({ text }) => (isPlain(text) ? text : bare(text, unit)));
  const mark = decimalMark(
    texts.filter((text) => !isPlain(text)),
    quantity,
    onNote,
  );
  return values.map(({ text, line }, index) => {
    if (text === "" || NONE.test(text) || (isPlaceholder(text) && !/^(?:true|false)$/i.test(text))) return undefined;
    const number = toNumber(texts[index] ?? "", mark);
    if (number >= least && number <= most) return number;
    const fault = Number.isNaN(number)
      ? `is not a number${/^[\d.,]+$/.test(text) ? " as the other lines write them" : ""}`
      : `is outside ${least} to ${most}`;
    throw new FileProblem(`the ${name} ${quoted(text)} ${fault}. Correct it, or leave it empty.`, line);
  });
}
