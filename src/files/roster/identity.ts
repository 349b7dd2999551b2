import { byteLength, isOverBytes } from "../../core/text.js";
import { checksummed, hasWrongChecksum, isWallet, wrongChecksum } from "../../core/wallets.js";
import { MAX_NAME_BYTES } from "../limits.js";
import { FileProblem } from "../problem.js";
import { quoted } from "../terminal.js";
import type { Declared } from "./columns.js";
import { isDate, isNumeric, isPlaceholder, isScientific, isSpreadsheetError, isWord, wholeNumber } from "./numbers.js";

export interface Value {
  text: string;
  line: number;
}

export const RESTORE_AS_TEXT = "Format the column as text, then enter or import the values again from their source.";

const MAX_ID = 2n ** 256n - 1n;
const MAX_ID_DIGITS = MAX_ID.toString().length;

/** Whether the identifying column holds numbers or names. Refuses a column of numbers that has been damaged. */
export function kindOf(values: Value[], declared: Declared, column: number): "ids" | "names" {
  if (declared === "names") return "names";
  const others = values.filter(({ text }) => wholeNumber(text) === undefined);
  const [firstOther] = others;
  if (!firstOther) return "ids";

  const ifNames = `If these are all names, head the column "name" or pass --id-column ${column + 1} --name-column ${column + 1}.`;
  for (const { text, line } of others) {
    const damage = damageOf(text, declared);
    if (damage) throw new FileProblem(`${quoted(text)} ${damage} ${ifNames}`, line);
  }

  const number = values.find(({ text }) => isNumeric(text));
  if (!number) return "names";
  // One "1860" among clubs is a name. Among ids, or where words are not the rule, a mix is a mistake.
  if (declared === "either" && others.filter(({ text }) => isWord(text)).length * 2 > values.length) return "names";

  const malformed = others.find(({ text }) => isNumeric(text));
  if (malformed)
    throw new FileProblem(`${quoted(malformed.text)} ${notWhole(malformed.text)} ${ifNames}`, malformed.line);
  const ifHeader = firstOther === values[0] ? " If this line is a header, give its title to --id-column." : "";
  throw new FileProblem(
    `${quoted(firstOther.text)} is not ${isWallet(number.text) ? "an address" : "a number"}, unlike the id ${quoted(number.text)} on line ${number.line}. ` +
      `Correct it or remove it.${ifHeader} ${ifNames}`,
    firstOther.line,
  );
}

function damageOf(text: string, declared: Declared): string | undefined {
  if (isScientific(text)) return `is in scientific notation: a spreadsheet has rounded the id. ${RESTORE_AS_TEXT}`;
  if (isSpreadsheetError(text)) return "is a spreadsheet error, not a player. Fix the cell and save the file again.";
  if (declared === "ids" && isPlaceholder(text)) return "stands for a missing id. Fill it in or remove the row.";
  return undefined;
}

function notWhole(text: string): string {
  if (isDate(text)) return `is a date, perhaps made of an id by a spreadsheet. ${RESTORE_AS_TEXT}`;
  if (/^\d{16,}[.,]0+$/.test(text)) return `has been a float, which rounds ids of this length. ${RESTORE_AS_TEXT}`;
  return "is not an id. Write a whole number with no sign, fraction or thousands separator.";
}

/** The decimal form of a value in a column that `kindOf` found to hold ids. */
export function canonicalId({ text, line }: Value): string {
  const digits = (wholeNumber(text) ?? text).replace(/^(0x)?0+(?=[\da-f])/i, "$1");
  // The length comes first, since BigInt is slow on megabytes of digits.
  const id = digits.length <= MAX_ID_DIGITS ? BigInt(digits) : undefined;
  if (id !== undefined && id <= MAX_ID) return id.toString();
  throw new FileProblem(`the id ${quoted(text)} is above 2^256 - 1. Use a smaller number.`, line);
}

/** The address with its checksum, if the value is one. */
export function walletIn({ text, line }: Value): string | undefined {
  const written = text.length < 42 ? text : (wholeNumber(text) ?? text);
  if (!isWallet(written)) return undefined;
  const address = checksummed(written);
  if (address === written || !hasWrongChecksum(written)) return address;
  throw new FileProblem(`the address ${wrongChecksum(written)}`, line);
}

/** An address that has lost or gained a digit is still a number, and so somebody else. */
export function oddAmongWallets(values: Value[]): Value | undefined {
  const others = values.filter(({ text }) => !isWallet(text));
  return others.length * 2 <= values.length ? others.find(({ text }) => /^0x/i.test(text)) : undefined;
}

export function canonicalName({ text, line }: Value): string {
  const name = text.normalize("NFC");
  if (/[\0\p{Cs}]/u.test(name)) throw new FileProblem(`the name ${quoted(name)} is not valid text. Retype it.`, line);
  if (!isOverBytes(name, MAX_NAME_BYTES)) return name;
  throw new FileProblem(
    `the name ${quoted(name)} takes ${byteLength(name)} bytes of UTF-8, and the limit is ${MAX_NAME_BYTES}. Shorten it.`,
    line,
  );
}
