// Controls (every escape sequence starts with one), line separators, bidi controls and halves of surrogate pairs.
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}\p{Cs}\u200b\ufeff]/gu;
const SHORT_ESCAPES: Partial<Record<string, string>> = { "\t": "\\t", "\n": "\\n", "\r": "\\r" };
const MAX_QUOTED_LENGTH = 48;

/** Text that a terminal shows and never obeys: whatever could move the cursor or reorder the line is escaped. */
export function printable(text: string): string {
  return text.replace(
    UNSAFE,
    (char) => SHORT_ESCAPES[char] ?? `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A user's value for a message: printable, shortened and in quotes. */
export function quoted(text: string): string {
  const shown = text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text;
  return `"${printable(shown)}"`;
}

/** The first few of a user's values for a message. */
export function quotedList(texts: string[]): string {
  const shown = texts.slice(0, 12).map(quoted);
  return shown.join(", ") + (shown.length < texts.length ? ", …" : "");
}
