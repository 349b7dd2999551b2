// A format's result as a file, for the command and the page alike.
import { type Format, tablesOf } from "../core/format.js";
import { toCsv } from "./csv.js";
import { pageOf, printedTables } from "./html.js";

export interface Outcome<Input = unknown, Result = unknown> {
  format: Format<Input, Result>;
  input: Input;
  result: Result;
}

/** One table stays a sheet that a program can read. Several each follow their title. */
export function resultAsCsv({ format, input, result }: Outcome): string {
  const tables = tablesOf(format, input, result);
  return tables
    .map(({ title, header, rows }) => (tables.length > 1 ? toCsv([title], []) : "") + toCsv(header, rows))
    .join("\n");
}

/** `provenance` says where the word came from. */
export async function resultAsHtml(
  { format, input, result }: Outcome,
  title: string,
  provenance: string,
): Promise<string> {
  const printed = (await format.print?.(input, result)) ?? printedTables(tablesOf(format, input, result));
  const terms = format.terms?.(input) ?? [];
  return pageOf(title, printed, [...(terms.length > 0 ? [terms.join(" ")] : []), provenance]);
}
