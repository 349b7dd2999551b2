import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { VerifierClient } from "../client.js";
import { hashOf, type Link } from "../link.js";
import { download } from "../parts/download.js";
import { Fault } from "../parts/fault.js";
import type { Outcome } from "../worker/outcome.js";

const NOTICES_AT_FIRST = 8;

export function Limits({
  outcome,
  verifier,
  link,
}: {
  outcome: Outcome;
  verifier: VerifierClient;
  link: Link;
}): JSX.Element {
  const { notices, limits, source, chainId, scope, day } = outcome;
  const [most, setMost] = useState(NOTICES_AT_FIRST);
  const [fault, setFault] = useState<string>();
  // Never with the node, whose URL may hold the reader's API key.
  const shared = hashOf({ ...link, network: chainId?.toString(), day, rpc: undefined });
  const save = (): void => {
    verifier.call("save").then(
      (blob) => {
        if (blob) download(blob, "evidence.json");
      },
      (error: unknown) => {
        setFault((error as Error).message);
      },
    );
  };
  return (
    <div class="columns">
      {/* A commitment has no history in which anything could show. */}
      <section class="card signs" hidden={outcome.kind === "commitment" && notices.length === 0}>
        <h2>Worth asking about</h2>
        <p class="quiet">
          {notices.length === 0
            ? "Nothing was changed, late or left undone"
            : "Each of these may be innocent, and none is a mismatch"}
          {source === "file" ? ". That is the file's own account." : "."}
        </p>
        <ul>
          {notices.slice(0, most).map(({ when, kind, detail }) => (
            <li>
              <strong>{kind}</strong> <span class="quiet">{when}</span>
              <br />
              {detail}
            </li>
          ))}
        </ul>
        {notices.length > most && (
          <button
            onClick={() => {
              setMost(most + 200);
            }}
          >
            Show more: {notices.length - most} left
          </button>
        )}
      </section>
      <section class="card signs">
        <h2>This cannot prove</h2>
        <ul>
          {limits.map((limit) => (
            <li>{limit}.</li>
          ))}
        </ul>
        <details>
          <summary>The exact scope and assumptions</summary>
          <p class="quiet">As the command words it: {scope}.</p>
        </details>
        {source === "chain" && (
          <div class="buttons">
            <button onClick={save}>Save the evidence</button>
            <a class="button" href={shared} target="_blank">
              A link to share, without the node
            </a>
          </div>
        )}
        <Fault text={fault} />
      </section>
    </div>
  );
}
