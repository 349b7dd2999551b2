import type { JSX } from "preact";
import { NEW_DRAW } from "../draws/address.js";
import { EXAMPLES } from "../examples.js";
import { FilePicker } from "../parts/fields.js";
import { Fault } from "../parts/fault.js";
import type { Visit } from "../visit.js";
import { ChainForm } from "./chain-form.js";
import { Lesson } from "./lesson.js";
import type { Actions } from "./request.js";

export function Start({ visit, onRequest, onFile }: { visit: Visit } & Omit<Actions, "onBack">): JSX.Element {
  const { given, hasLostFile } = visit;
  const isNamed = (given.address ?? given.service) !== undefined;
  return (
    <>
      <section class={isNamed ? "hero named" : "hero"}>
        <h1>Was your match drawn fairly?</h1>
        <p>Check it yourself. Your browser repeats the draw from what is on the chain, step by step.</p>
      </section>

      <Fault text={hasLostFile ? "The file was too large to keep over a reload. Drop it here again." : undefined} />

      <div class="columns start">
        <ChainForm visit={visit} isNamed={isNamed} onRequest={onRequest} />
        <div class="stack">
          <section class="card drop">
            <h2>Or drop an evidence file</h2>
            <p class="quiet">Anywhere on this page. It stays on your device.</p>
            <FilePicker label="Choose a file" onFile={onFile} />
          </section>
          <section class="card">
            <h2>Or explore an example</h2>
            <ul class="examples">
              {Object.entries(EXAMPLES).map(([name, { title, blurb, player }]) => (
                <li>
                  <a href={`#example=${name}${player ? `&player=${player}` : ""}`}>
                    <strong>{title}</strong>
                    <span class="quiet">{blurb}</span>
                  </a>
                </li>
              ))}
            </ul>
          </section>
        </div>
      </div>

      {!isNamed && (
        <section class="card invitation">
          <div>
            <h2>Holding a draw of your own?</h2>
            <p>
              Paste the names and post one link. Everybody watches the same result come out, checked by their own
              browser.
            </p>
          </div>
          <a class="button primary" href={NEW_DRAW}>
            Make a draw
          </a>
        </section>
      )}

      <Lesson />
    </>
  );
}
