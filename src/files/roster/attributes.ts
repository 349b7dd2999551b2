// The columns that only some formats read: ratings, who can host, and the like.
import { at } from "../../core/list.js";
import { FileProblem } from "../problem.js";
import { textOf } from "../table/table.js";
import { quoted } from "../terminal.js";
import { givenColumn, onlyColumn } from "./columns.js";
import { type Quantity, readDecimals } from "./decimals.js";
import { type Membership, readGroups } from "./groups.js";
import { headerKey, withoutUnit } from "./header-words.js";
import type { Layout } from "./header.js";
import type { Value } from "./identity.js";
import { checkedLabel, exactText } from "./row-checks.js";

const YES = /^(?:y|yes|true|t|1|1[.,]0+|x|✓|✔\ufe0f?|✅|host|ja|j|oui|s[iíì]|sim|wahr|vrai|verdadero)$/i;
const NO = /^(?:n|no|false|f|0|0[.,]0+|-|✗|✘|❌|guest|nein|nee|non|não|falsch|faux|falso)$/i;
const MARK = /^[x✓✔✅]/i;

/** Headers without their case, spacing, punctuation and unit. The first pattern that any column fits decides. */
const RATING_TITLES = [
  /^(?:rating|elo|skill|mmr|rtg)s?$/,
  /(?:rating|elo|skill|mmr|rtg)$|^(?:rating|elo|skill|rtg)(?!dev|vol|change|diff)/,
];

export function parseYesNo(text: string): boolean | undefined {
  return YES.test(text) ? true : NO.test(text) ? false : undefined;
}

export class Attributes {
  constructor(
    readonly layout: Layout,
    private readonly onNote: (note: string) => void = () => undefined,
  ) {}

  column(titles: readonly RegExp[], flag?: string): number | undefined {
    const { header } = this.layout;
    for (const pattern of titles) {
      const found = header && onlyColumn(header, (title) => pattern.test(headerKey(withoutUnit(title))), flag);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  title(column: number | undefined): string {
    return textOf(this.layout.header?.cells[column ?? -1]);
  }

  /** The first title that fits, for a note about a column that is not read. */
  titled(pattern: RegExp): string | undefined {
    return this.layout.header?.cells.map(textOf).find((title) => pattern.test(title));
  }

  /** The column that an option names, if it is given. */
  given(option: string | undefined, flag: string): number | undefined {
    const { header, body } = this.layout;
    const width = header?.cells.length ?? body.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
    return givenColumn(option, flag, width, header);
  }

  ratingColumn(option: string | undefined): number | undefined {
    return this.given(option, "--rating-column") ?? this.column(RATING_TITLES, "--rating-column");
  }

  /** A value for each row. All are empty if there is no such column. */
  texts(column: number | undefined): Value[] {
    return this.layout.body.map((row) => ({
      line: row.line,
      text: column === undefined ? "" : checkedLabel(exactText(row, column), row.line),
    }));
  }

  /** The groups that each row's cell names, with a | between several. */
  groups(column: number): Membership[][] {
    const parts = this.texts(column).flatMap(({ text, line }, row) =>
      text.split("|").map((part) => ({ row, line, cells: [part.trim()] })),
    );
    const groups = this.layout.body.map((): Membership[] => []);
    readGroups(parts, 0, this.onNote, `The column ${quoted(this.title(column) || String(column + 1))}`).forEach(
      (found, part) => {
        const own = at(groups, at(parts, part).row);
        if (found && !own.some(({ group }) => group === found.group))
          // A spreadsheet may write pot 1 as 1.0.
          own.push(/^\d+$/.test(found.group) ? { ...found, groupName: found.group } : found);
      },
    );
    return groups;
  }

  /** Undefined for a row that has none. */
  numbers(column: number | undefined, quantity: Quantity): (number | undefined)[] {
    // A spreadsheet's rounding past 15 digits does a measurement no harm.
    const values = this.layout.body.map((row): Value => {
      const cell = row.cells[column ?? -1] ?? "";
      return {
        line: row.line,
        text: typeof cell === "string" || cell.flaw === "rounded" ? textOf(cell) : exactText(row, column ?? 0),
      };
    });
    return readDecimals(values, quantity, this.onNote);
  }

  /** An empty cell means yes, unless the column has only marks such as x. */
  answers(column: number | undefined): boolean[] {
    const values = this.layout.body.map(({ line, cells }) => ({ line, text: textOf(cells[column ?? -1]) }));
    const filled = values.filter(({ text }) => text !== "");
    const stray = filled.find(({ text }) => parseYesNo(text) === undefined);
    if (stray)
      throw new FileProblem(
        `${quoted(stray.text)} under ${quoted(this.title(column))} is neither yes nor no. Write one of those.`,
        stray.line,
      );
    const isMarked = filled.length > 0 && filled.every(({ text }) => MARK.test(text));
    const blanks = values.length - filled.length;
    if (blanks > 0 && filled.length > 0 && filled.every(({ text }) => parseYesNo(text)))
      this.onNote(
        `Under ${quoted(this.title(column))}, ${blanks} empty cells are read as ${isMarked ? "no" : "yes. Write no where that is meant"}.`,
      );
    return values.map(({ text }) => parseYesNo(text) ?? !isMarked);
  }
}
