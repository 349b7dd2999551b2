/** All that is not seen, but for the tags that tell England's flag from Scotland's. */
const INVISIBLE = /(?![\u{e0020}-\u{e007f}])\p{Default_Ignorable_Code_Point}/gu;

/** Most text is such, and a list can have a million lines. */
const PLAIN = /^[!-~]+(?: [!-~]+)*$/;

/**
 * Text without what two people may type differently and mean alike: spacing, letter case and Unicode's forms. Past
 * draws depend on it, so it never changes.
 */
export function folded(text: string): string {
  if (PLAIN.test(text)) return text.toLowerCase();
  return (
    foldCase(text.replace(INVISIBLE, "").normalize("NFKC"))
      .normalize("NFKC")
      // A spreadsheet's autocorrection puts these in for some who type a name, and not for others.
      .replace(/[‘’]/g, "'")
      .replace(/[“”]/g, '"')
      .replace(/\p{Pd}/gu, "-")
      .replace(/\s+/g, " ")
      .trim()
  );
}

/** By way of capitals ß meets SS. The Turkish İ leaves its dot behind. */
function foldCase(text: string): string {
  return text
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .replace(/i\u0307+/g, "i");
}

const encoder = new TextEncoder();

/** Whether its UTF-8 takes more bytes than that. A unit of UTF-16 takes three at most. */
export function isOverBytes(text: string, bytes: number): boolean {
  return 3 * text.length > bytes && byteLength(text) > bytes;
}

export function byteLength(text: string): number {
  return encoder.encode(text).length;
}
