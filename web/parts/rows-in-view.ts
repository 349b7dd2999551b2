// Which rows of a long table exist, and where they stand. All is in pixels.

/** That of a row with one line. */
export const ROW_HEIGHT = 40;
export const ROWS_IN_VIEW = 11;
const SPARE_ROWS = 8;

/** Browsers cut an element off at some 17 million pixels. A longer table scrolls faster instead. */
const MAX_HEIGHT = 8_000_000;

/** It leaves more than a table's own height, so that the last row is reached before the scrolling ends. */
const FAST_STRETCH = MAX_HEIGHT - 20 * ROW_HEIGHT;

/** `height` is that of all rows, and `above` of the room before the first that exists. */
export function rowsInView(
  count: number,
  scrolled: number,
  rowHeight = ROW_HEIGHT,
): { first: number; length: number; height: number; above: number } {
  const height = Math.min(count * rowHeight, MAX_HEIGHT);
  const skipped = Math.round((count * rowHeight - height) * Math.min(scrolled / FAST_STRETCH, 1));
  const top = Math.floor((scrolled + skipped) / rowHeight);
  const first = Math.max(Math.min(top, count - ROWS_IN_VIEW) - SPARE_ROWS, Math.ceil(skipped / rowHeight));
  const length = Math.min(ROWS_IN_VIEW + 2 * SPARE_ROWS, count - first);
  return { first, length, height, above: first * rowHeight - skipped };
}

/** How far to scroll for the view to start `offset` below the top of the first row. */
export function scrollFor(count: number, offset: number, rowHeight = ROW_HEIGHT): number {
  const excess = Math.max(count * rowHeight - MAX_HEIGHT, 0);
  return Math.round(Math.max((offset * FAST_STRETCH) / (FAST_STRETCH + excess), offset - excess));
}
