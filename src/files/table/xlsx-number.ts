import type { Cell } from "./table.js";

const EXCEL_DIGITS = 15;
const STORED_NUMBER = /^(\d+)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;

/** A numeric cell from the text that the workbook stores, with whole numbers written out: 1.2E+3 is 1200. */
export function numericCell(stored: string): Cell {
  const match = STORED_NUMBER.exec(stored);
  if (!match) return stored;
  const [, whole = "", fraction = "", exponent = "0"] = match;
  const digits = (whole + fraction).replace(/^0+/, "");
  if (digits === "") return "0";

  const wholeDigits = digits.length - fraction.length + Number(exponent);
  // Trailing zeros count: Excel stores a typed 1000000000000000001 as 1E+18.
  if (wholeDigits > EXCEL_DIGITS || /[1-9]/.test(digits.slice(EXCEL_DIGITS))) return { text: stored, flaw: "rounded" };
  const isWhole = wholeDigits > 0 && !/[1-9]/.test(digits.slice(wholeDigits));
  return isWhole ? digits.slice(0, wholeDigits).padEnd(wholeDigits, "0") : stored;
}
