import type { JSX } from "preact";
import { Fault } from "../../parts/fault.js";
import type { DrawsClient } from "../client.js";
import type { Previewed } from "../use-preview.js";
import { Entrants, Terms } from "./entrants.js";

/** What would be committed. */
export function PreviewCard({ draws, previewed }: { draws: DrawsClient; previewed: Previewed }): JSX.Element {
  const { preview, fault, isCurrent, serial } = previewed;
  return (
    <section class="card preview" aria-busy={!isCurrent}>
      <h2>As it will be drawn</h2>
      {!preview && fault === undefined && (
        <p class="quiet">
          {isCurrent ? "The rules and the entrants appear here, as they are read." : "Reading the list…"}
        </p>
      )}
      <Fault text={fault} />
      {preview && (
        <>
          <Terms terms={preview.terms} />
          {preview.notes.map((note) => (
            <p class="note">{note}</p>
          ))}
          {preview.entrants && <Entrants key={serial} draws={draws} {...preview.entrants} />}
        </>
      )}
    </section>
  );
}
