// The entrants of a format that has no view of its own.
import type { Table } from "../../../src/core/format.js";
import { range } from "../../../src/core/list.js";
import type { CheckOptions } from "../../../src/core/protocol.js";
import { PLAYER_NOT_FOUND, type Report } from "../../../src/core/report.js";
import { entrantHeader, entrantLabel } from "../../../src/one-off/rules/entrants.js";
import type { Person } from "./directory.js";
import type { Roll } from "./search.js";

const NAMED = entrantHeader({ ids: [], names: [] });

function peopleIn({ header, rows }: Table): { people: Person[]; terms: readonly string[] } {
  const hasNames = NAMED.every((title, column) => header[column] === title);
  const entrants = { ids: rows.map(([id = ""]) => id), names: hasNames ? rows.map(([, name = ""]) => name) : null };
  return {
    people: entrants.ids.map((id, row) => ({ id, name: entrants.names?.[row], label: entrantLabel(entrants, row) })),
    terms: header.slice(hasNames ? NAMED.length : 1),
  };
}

/** An id may be a small number, so this leaves out what numbers the rows, and what repeats a term such as a seed. */
function columnsOfPeople({ header }: Table, terms: readonly string[]): number[] {
  const isTerm = (title = ""): boolean => terms.some((term) => title.toLowerCase().includes(term.toLowerCase()));
  return range(header.length).filter((column) => (column > 0 || header.length === 1) && !isTerm(header[column]));
}

/** A format that lists no entrants is taken to have all who stand in its tables. */
function peopleAmong(tables: readonly Table[]): ReturnType<typeof peopleIn> {
  const cells = tables.flatMap((table) =>
    columnsOfPeople(table, []).flatMap((column) => table.rows.map((row) => row[column] ?? "")),
  );
  return { people: [...new Set(cells)].map((id) => ({ id, label: id })), terms: [] };
}

export function rollOfListed({ tables }: Report, reportWith: (options: CheckOptions) => Report): Roll {
  const list = reportWith({ entrants: true }).tables[tables.length];
  const { people, terms } = list ? peopleIn(list) : peopleAmong(tables);
  return {
    people,
    partOf(player) {
      const report = reportWith({ player });
      const label = people.find(({ id }) => id === player)?.label;
      const rows = tables.map((table) => {
        const columns = columnsOfPeople(table, terms);
        const isTheirs = (row: readonly string[]): boolean =>
          columns.some((column) => row[column] === player || row[column] === label);
        return table.rows.flatMap((row, index) => (label !== undefined && isTheirs(row) ? index : []));
      });
      const own = report.tables.slice(tables.length);
      const isAbsent = report.cautions.some(({ code }) => code === PLAYER_NOT_FOUND.code);
      return isAbsent || own.length + rows.flat().length === 0 ? undefined : { kind: "listed", tables: own, rows };
    },
    gap: () => (list ? undefined : "This format does not list its entrants, and its result does not name you."),
  };
}
