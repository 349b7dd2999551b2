/** A double holds any whole number of this many digits. */
const FLOAT_DIGITS = 15;

const INVISIBLE = /\p{Cf}/gu;
const FULL_WIDTH_DIGITS = /[０-９]+/g;
/** '12 and ="12" are how people keep a spreadsheet from reading digits as a number. */
const KEPT_AS_TEXT = /^(?:'(\d+)|="(\d+)")$/;
const WHOLE = /^(?:\d+|0x[\da-f]+)$/i;
/** 12.000 is left out: in much of the world it is twelve thousand. */
const WHOLE_FLOAT = new RegExp(`^(?!\\d{1,3}[.,]000$)(\\d{1,${FLOAT_DIGITS}})[.,]0+$`);

const SCIENTIFIC = /^[+-]?\d+(?:[.,]\d+e[+-]?|e[+-])\d+$/i;
const SPREADSHEET_ERROR = /^#(?:N\/A|NV|(?:REF|VALUE|DIV\/0|NUM|NULL|SPILL|CALC|ERROR)!|NAME\?|#{2,})$/i;
const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)";
const DATE = new RegExp(
  `^(?:\\d{1,4}([-/.])\\d{1,2}\\1\\d{1,4}(?:[ T][\\d:.]+Z?)?|\\d{1,2}-${MONTH}(?:-\\d+)?|${MONTH}-\\d{2})$`,
  "i",
);
const FORMATTED_NUMBER = /^[-+−(]?\p{Sc}?\.?\p{Nd}[\p{Nd}.,'’\s]*[-%)\p{Sc}]?$/u;
const PLACEHOLDER = /^(?:nan|null|none|undefined|n\/?a|<na>|tb[ad]|true|false|[-?]+)$/i;

/** The digits (decimal, or hex with 0x) of a whole number that has come through unharmed. */
export function wholeNumber(text: string): string | undefined {
  if (WHOLE.test(text)) return text;
  const bare = text
    .replace(INVISIBLE, "")
    .replace(FULL_WIDTH_DIGITS, (digits) => digits.normalize("NFKC"))
    .replace(KEPT_AS_TEXT, "$1$2");
  return WHOLE.test(bare) ? bare : WHOLE_FLOAT.exec(bare)?.[1];
}

export function isScientific(text: string): boolean {
  return SCIENTIFIC.test(text);
}

export function isSpreadsheetError(text: string): boolean {
  return SPREADSHEET_ERROR.test(text);
}

export function isDate(text: string): boolean {
  return DATE.test(text);
}

/** What programs and people write in place of a missing value. */
export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text);
}

/** Any number, whole or not, and what a spreadsheet makes of one. */
export function isNumeric(text: string): boolean {
  return wholeNumber(text) !== undefined || FORMATTED_NUMBER.test(text) || isScientific(text) || isDate(text);
}

/** Text that is no mistyped or missing number: Ada, P7 and 2Pac are words, while 12O, 0x1g and NaN are not. */
export function isWord(text: string): boolean {
  return /^\P{N}|\p{L}.*\p{L}/u.test(text) && !/^0x/i.test(text) && !isNumeric(text) && !isPlaceholder(text);
}
