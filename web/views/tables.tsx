import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { counted } from "../../src/core/counts.js";
import type { Table as Contents } from "../../src/core/format.js";
import type { VerifierClient } from "../client.js";
import { useAnswer } from "../parts/answer.js";
import { Fault } from "../parts/fault.js";
import { Field, Form } from "../parts/fields.js";
import { searchKey } from "../parts/search.js";
import { Sentences } from "../parts/table.js";

interface TablesProps {
  tables: readonly Contents[];
  player?: string;
  /** To ask for one player's result and odds. */
  verifier: VerifierClient | undefined;
  children: ComponentChildren;
}

/** The result of a format that has no view of its own. */
export function Tables({ tables, player = "", verifier, children }: TablesProps): JSX.Element {
  const [asked, setAsked] = useState(player.trim());
  const shown = useMemo(() => {
    const key = searchKey(asked);
    if (key === "") return tables;
    return tables
      .map((table) => ({
        ...table,
        rows: table.rows.filter((row) => row.some((cell) => searchKey(cell).includes(key))),
      }))
      .filter(({ rows }) => rows.length > 0);
  }, [tables, asked]);
  const mine = useAnswer(
    async () => ({ asked, tables: asked === "" || !verifier ? [] : await verifier.call("partOf", asked) }),
    [asked],
  );
  const own = mine.value?.asked === asked ? mine.value.tables : [];
  const found = shown.reduce((sum, { rows }) => sum + rows.length, 0);
  return (
    <section class="card tables">
      <h2>The result</h2>
      <Form
        class="inline"
        onValues={({ text = "" }) => {
          setAsked(text.trim());
        }}
      >
        <Field label="Your id or name" name="text" value={player} />
        <button class="primary">Find</button>
      </Form>
      <div class="mine" aria-live="polite">
        {own?.map((table) => (
          <Sentences table={table} />
        ))}
        {asked !== "" && mine.value?.asked !== asked && mine.error === undefined && <progress aria-label="Looking" />}
        {own === null && <p>No entrant has exactly that id or name.</p>}
        {asked !== "" && (
          <p class="quiet">Found in {counted(found, "row")} of the result. Empty the field to see all.</p>
        )}
      </div>
      <Fault text={mine.error} />
      {shown.map((table) => (
        <Sentences key={asked + table.title} table={table} />
      ))}
      {children}
    </section>
  );
}
