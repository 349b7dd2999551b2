import { type Row, textOf } from "../table/table.js";
import { type ColumnOptions, withoutTitlesInUse } from "./columns.js";
import { hasRole, headerKey, IDENTIFYING_ROLES } from "./header-words.js";
import type { Layout } from "./header.js";
import { exactText } from "./row-checks.js";

const PARTS = [/^(?:first|given|fore)names?$/, /^(?:last|family|sur)names?$/];

/** A club's list often has first and last names, and nothing else to tell players by. They become a column "name". */
export function withFullNames(layout: Layout, options: ColumnOptions): Layout {
  const { header, body } = layout;
  const titles = header?.cells.map(textOf) ?? [];
  const parts = PARTS.map((part) => titles.findIndex((title) => part.test(headerKey(title))));
  if (header === undefined || parts.includes(-1)) return layout;
  if (withoutTitlesInUse(header, options).cells.some((title) => hasRole(textOf(title), IDENTIFYING_ROLES)))
    return layout;
  const extended = (row: Row, name: string): Row => ({
    ...row,
    cells: [...titles.map((_, column) => row.cells[column] ?? ""), name, ...row.cells.slice(titles.length)],
  });
  return {
    header: extended(header, "name"),
    body: body.map((row) =>
      extended(
        row,
        parts
          .map((column) => exactText(row, column))
          .join(" ")
          .trim(),
      ),
    ),
  };
}
