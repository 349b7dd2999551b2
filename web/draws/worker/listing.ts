// The entrants stay in the worker, and the page asks for those in view.
import type { Format, Table } from "../../../src/core/format.js";
import { searchKey } from "../../parts/search.js";

export interface Slice {
  /** Of all the rows that were found. */
  count: number;
  rows: Table["rows"];
}

/** What is known of a draw before its beacon. */
export interface Described {
  terms: string[];
  /** Null for a format that lists none. */
  entrants: { header: readonly string[]; count: number } | null;
}

export class Listing {
  readonly described: Described;
  private readonly rows: Table["rows"];
  private found: { sought: string; rows: Table["rows"] };

  constructor(format: Format, input: unknown) {
    const table = format.entrants?.(input);
    this.rows = table?.rows ?? [];
    this.found = { sought: "", rows: this.rows };
    this.described = {
      terms: format.terms?.(input) ?? [],
      entrants: table ? { header: table.header, count: table.rows.length } : null,
    };
  }

  slice(sought: string, from: number, to: number): Slice {
    if (sought !== this.found.sought) {
      const key = searchKey(sought);
      this.found = { sought, rows: this.rows.filter((row) => row.some((cell) => searchKey(cell).includes(key))) };
    }
    return { count: this.found.rows.length, rows: this.found.rows.slice(from, to) };
  }
}
