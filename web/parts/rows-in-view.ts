// Which rows of a long table exist, and where they stand.

export const ROW_HEIGHT = 40;
export const ROWS_IN_VIEW = 11;
const SPARE_ROWS = 8;

/** Browsers cut an element off at some 17 million pixels. A longer table scrolls faster instead. */
const MAX_HEIGHT = 8_000_000;

/** More than a table's own height, so that the last row is reached before the scrolling ends. */
const LAST_STRETCH = 20 * ROW_HEIGHT;

/** `height` is that of all rows, and `above` of the room before the first that exists, in pixels. */
export function rowsInView(
  count: number,
  scrolled: number,
): { first: number; length: number; height: number; above: number } {
  const height = Math.min(count * ROW_HEIGHT, MAX_HEIGHT);
  const skipped = Math.round((count * ROW_HEIGHT - height) * Math.min(scrolled / (MAX_HEIGHT - LAST_STRETCH), 1));
  const top = Math.floor((scrolled + skipped) / ROW_HEIGHT);
  const first = Math.max(Math.min(top, count - ROWS_IN_VIEW) - SPARE_ROWS, Math.ceil(skipped / ROW_HEIGHT));
  const length = Math.min(ROWS_IN_VIEW + 2 * SPARE_ROWS, count - first);
  return { first, length, height, above: first * ROW_HEIGHT - skipped };
}
