// The forms in which two spellings of a name come out equal.

/** Unicode does not take these apart into a letter and an accent. */
const PLAIN_LETTERS: Partial<Record<string, string>> = {
  ...{ ø: "o", ł: "l", ß: "ss", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe" },
  ...{ ı: "i", ħ: "h", ŧ: "t", ŋ: "n", ə: "e", ς: "σ" },
};
const APOSTROPHES = /['`´‘’‚‛′ʹʻʼʽʾʿꞌ＇]/gu;
const HYPHENS = /[\p{Pd}−]/gu;

/** In lower case, without accents, and with single spaces. */
export function loosely(text: string): string {
  return text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .trim()
    .replace(/\s+/g, " ")
    .toLowerCase();
}

/** As `loosely`, and with each letter, apostrophe and hyphen as a plain keyboard has it. */
export function plainly(text: string): string {
  return loosely(text.replace(APOSTROPHES, "'").normalize("NFKC"))
    .replace(/\p{Cf}/gu, "")
    .replace(/\P{ASCII}/gu, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .replace(HYPHENS, "-");
}

/** "Last, First" is also read as "First Last". */
function orders(name: string): string[] {
  const [last, first, more] = name.split(",");
  return first === undefined || more !== undefined ? [name] : [name, `${first} ${last ?? ""}`];
}

/** Two names fit if they share one of these. A text without a letter has none, or the score 1-0 would be player 10. */
export function nameKeys(text: string): string[] {
  if (!/\p{L}/u.test(text)) return [];
  const plain = plainly(text).replace(/(?<=\d)-(?=\d)/g, " ");
  const keys = orders(plain)
    .flatMap((name) => [name.replaceAll("'", ""), name.replaceAll("'", " ")])
    .flatMap((name) => [name.replaceAll("-", " "), name.replaceAll("-", "")])
    .map((name) => name.replace(/[.,\s]+/g, " ").trim());
  return [...new Set(keys)].filter((key) => key !== "");
}
