import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { counted } from "../../../src/core/counts.js";
import { useAnswer } from "../../parts/answer.js";
import { SearchField } from "../../parts/search-field.js";
import { Table, Titled } from "../../parts/table.js";
import type { DrawsClient } from "../client.js";
import type { Slice } from "../worker/listing.js";

const ROWS_A_SLICE = 200;

export function Terms({ terms }: { terms: readonly string[] }): JSX.Element {
  return (
    <ul class="terms">
      {terms.map((term) => (
        <li>
          <bdi>{term}</bdi>
        </li>
      ))}
    </ul>
  );
}

/** Fetches a slice from the worker when a row of it is first wanted. */
function useRows(draws: DrawsClient, sought: string): { count?: number; row: (index: number) => readonly string[] } {
  const slices = useMemo(() => new Map<number, Slice | undefined>(), [sought]);
  const [, setArrived] = useState<Slice>();
  function sliceAt(from: number): Slice | undefined {
    if (!slices.has(from)) {
      slices.set(from, undefined);
      void draws.call("entrants", sought, from, from + ROWS_A_SLICE).then((slice) => {
        slices.set(from, slice);
        setArrived(slice);
      });
    }
    return slices.get(from);
  }
  const row = (index: number): readonly string[] =>
    sliceAt(index - (index % ROWS_A_SLICE))?.rows[index % ROWS_A_SLICE] ?? [];
  return { count: sliceAt(0)?.count, row };
}

interface EntrantsProps {
  draws: DrawsClient;
  header: readonly string[];
  count: number;
}

export function Entrants({ draws, header, count: all }: EntrantsProps): JSX.Element {
  const [typed, setTyped] = useState("");
  const sought = typed.trim();
  const { count, row } = useRows(draws, sought);
  const { value: entry } = useAnswer(
    async () => (count === 0 ? draws.call("entry", sought) : undefined),
    [count, sought],
  );
  return (
    <>
      <h2>{counted(all, "entrant")}</h2>
      <SearchField label="Look for an entrant" value={typed} onInput={setTyped} />
      <div class="mine" aria-live="polite">
        {sought !== "" && count !== undefined && (
          <p class="quiet">Found {counted(count, "entrant")}. Empty the field to see all.</p>
        )}
        {entry && <Titled table={entry} />}
      </div>
      {count !== undefined && count > 0 && (
        <Table
          key={sought}
          label="The entrants"
          columns={`repeat(${header.length}, minmax(5.5rem, 1fr))`}
          {...{ header, count, row }}
        />
      )}
    </>
  );
}
