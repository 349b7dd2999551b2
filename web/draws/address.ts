// Which addresses belong to one-off draws. The start needs to know, so this imports nothing.

export const NEW_DRAW = "#new";
export const DRAW_FIELD = "#draw=";

/** A fingerprint and the start of a body, which tell a draw's link even if its field's name was changed. */
const LIKE_A_DRAW = /(?:[0-9A-Z]{4}-){6}[0-9A-Z]{4}\.[A-Z2-7]{16}/;

/** Also for a link that was cut short or changed, as far as that can be known. */
export function isDrawLink(hash: string): boolean {
  const isCutInItsName = hash.length > 1 && DRAW_FIELD.startsWith(hash);
  return isCutInItsName || hash.toLowerCase().startsWith(DRAW_FIELD) || LIKE_A_DRAW.test(hash);
}
