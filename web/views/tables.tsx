import type { ComponentChildren, JSX } from "preact";
import { Titled } from "../parts/table.js";
import { Untrusted } from "../parts/untrusted.js";
import type { Outcome } from "../worker/outcome.js";

interface TablesProps {
  outcome: Outcome;
  /** For each table, the reader's rows. */
  own: readonly number[][] | undefined;
  children: ComponentChildren;
}

/** The result of a format that has no view of its own. */
export function Tables({ outcome, own, children }: TablesProps): JSX.Element {
  return (
    <section class="card tables">
      <h2>The result</h2>
      <Untrusted outcome={outcome} what="They come from a draw that does not add up." />
      {outcome.tables.map((table, index) => (
        <Titled key={index} table={table} own={own?.[index]} />
      ))}
      {children}
    </section>
  );
}
