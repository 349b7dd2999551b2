import { tablesOf } from "../core/format.js";
import { type Outcome, resultAsCsv, resultAsHtml } from "../files/results.js";
import { printable } from "../files/terminal.js";
import type { Forms } from "./deliver.js";
import { table, titledTables } from "./table.js";

/** A format's result, in all its forms but JSON. `provenance` says where its word came from. */
export function resultForms(outcome: Outcome, title: string, provenance: string): Omit<Forms<"csv" | "html">, "json"> {
  const { format, input, result } = outcome;
  return {
    lines() {
      const [tables, terms] = [tablesOf(format, input, result), format.terms?.(input)];
      const [only, other] = tables;
      // The terms say what a lone table is.
      const shown = terms && only && !other ? [...table([only.header, ...only.rows]), ""] : titledTables(tables);
      return [...shown, ...(terms ?? []).map(printable), provenance];
    },
    csv: () => resultAsCsv(outcome),
    html: () => resultAsHtml(outcome, title, provenance),
    footnotes: [provenance],
    ifNotWritten: "Run this again with another path, or with --overwrite: it gives the same result.",
  };
}
