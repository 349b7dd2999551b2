import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { labelOf } from "../../../src/randomness/drand/rules/networks.js";
import { Fault } from "../../parts/fault.js";
import { Field, Form } from "../../parts/fields.js";
import type { DrawsClient } from "../client.js";
import type { Summary } from "../worker/draws.js";

interface RelaysProps {
  draws: DrawsClient;
  summary: Summary;
  relays: readonly string[];
  isFromLink: boolean;
  hasBeacon: boolean;
  onRelays: (relays: readonly string[]) => void;
  onSignature: (signature: string) => void;
}

export function Relays(props: RelaysProps): JSX.Element {
  const { draws, summary, relays, isFromLink, hasBeacon, onRelays, onSignature } = props;
  const { network, round, usualRelays } = summary;
  const [fault, setFault] = useState<string>();
  function handOn<Value>(answer: Promise<Value>, use: (value: Value) => void): void {
    setFault(undefined);
    answer.then(use, (error: unknown) => {
      setFault((error as Error).message);
    });
  }
  return (
    <section class="card relays">
      <h2>Where the chance comes from</h2>
      <p>
        From round {round} of {labelOf(network)}
        {network === "quicknet" && ", a public beacon that signs a round every three seconds"}.{" "}
        {relays.length > 0 &&
          `Your browser ${hasBeacon ? "asked" : "asks"} ${isFromLink ? "the relay that the link names" : "these relays"}:`}
      </p>
      <ul class="hosts">
        {relays.map((relay) => (
          <li>{new URL(relay).host}</li>
        ))}
      </ul>
      <p class="quiet">No relay is trusted: your browser checks the beacon's signature. None is told the entrants.</p>
      {!hasBeacon && (
        <details open={relays.length === 0 ? true : undefined}>
          <summary>Ask other relays, or give the beacon by hand</summary>
          <div class="form">
            <Form
              class="inline"
              onValues={({ typed = "" }) => {
                handOn(draws.call("relaysIn", typed), onRelays);
              }}
            >
              <Field
                key={relays}
                label="Relays"
                name="typed"
                value={relays.join(", ")}
                placeholder="https://…"
                isRequired
              />
              <button>Ask now</button>
            </Form>
            {usualRelays.length > 0 && relays !== usualRelays && (
              <button
                onClick={() => {
                  onRelays(usualRelays);
                }}
              >
                Ask drand's public relays
              </button>
            )}
            <Form
              class="inline"
              onValues={({ typed = "" }) => {
                handOn(draws.call("signatureIn", typed), onSignature);
              }}
            >
              <Field label="The beacon" name="typed" placeholder={`{"round": ${round}, "signature": "…"}`} isRequired />
              <button>Use it</button>
            </Form>
            <Fault text={fault} />
          </div>
        </details>
      )}
    </section>
  );
}
