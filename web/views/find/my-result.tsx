import type { JSX } from "preact";
import { counted } from "../../../src/core/counts.js";
import type { ListedPart } from "../../worker/find/parts.js";

/** A player's own table has few rows and long cells: who, what they got, and then what is said of that. */
export function MyResult({ me: { tables, rows } }: { me: ListedPart }): JSX.Element {
  return (
    <>
      {tables.map(({ header, rows: told }) => (
        <div class="versus">
          {told.map(([who, result, ...rest]) => (
            <>
              <p class={who ? undefined : "also"}>
                {who && <bdi class="me">{who}</bdi>} <bdi>{result}</bdi>
              </p>
              {rest.map((cell, column) => (
                <p class="quiet">
                  {header[column + 2]}: {cell}
                </p>
              ))}
            </>
          ))}
        </div>
      ))}
      {rows.flat().length > 0 && <p class="quiet">Marked in {counted(rows.flat().length, "row")} of the result.</p>}
    </>
  );
}
