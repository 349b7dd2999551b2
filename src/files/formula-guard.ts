// Leading apostrophes are part of the pattern, so that a name such as '=x is told apart from a guarded =x.
// Some spreadsheets also run the full-width forms of = + - and @.
const NEEDS_GUARD = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

/** Puts an apostrophe before a cell that a spreadsheet would run as a formula. */
export function guardFormula(cell: string): string {
  return NEEDS_GUARD.test(cell) ? `'${cell}` : cell;
}

/** The exact inverse of `guardFormula`. */
export function unguardFormula(cell: string): string {
  return cell.startsWith("'") && NEEDS_GUARD.test(cell) ? cell.slice(1) : cell;
}
