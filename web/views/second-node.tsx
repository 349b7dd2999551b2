import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hostOf } from "../hosts.js";
import { Icon } from "../parts/icon.js";
import { NodeForm } from "../parts/node-form.js";
import { type Opinion, opinionOf, OUTDATED } from "../second-opinion.js";
import { useErrand } from "./errand.js";
import type { Shown } from "./request.js";
import { Waiting } from "./waiting.js";

const ICONS = { agrees: "good", differs: "caution", unsure: "open" } as const;

interface SecondNodeProps {
  shown: Shown;
  /** To show the result from that node instead. */
  onNode: (rpc: string) => void;
  onDispute: () => void;
}

export function SecondNode({ shown, onNode, onDispute }: SecondNodeProps): JSX.Element {
  const { request, outcome, verifier } = shown;
  const { wait, run, stop } = useErrand();
  const [asked, setAsked] = useState<{ rpc: string; time?: string; opinion?: Opinion; about?: Shown }>();

  function ask(rpc: string): void {
    const [link, { file, receipt }] = [{ ...request.link, rpc }, request];
    const tell = (opinion: Opinion): void => {
      setAsked({ rpc, time: new Date().toLocaleTimeString(), opinion, about: shown });
      if (opinion.kind === "differs") onDispute();
    };
    if (rpc === request.link.rpc) {
      tell({ kind: "unsure", text: "is the first one again. Give another." });
      return;
    }
    setAsked({ rpc });
    run(link, async (second) => {
      const evidence = file ? undefined : await verifier.call("save");
      const held = evidence && (await second.call("check", { link, file: evidence }));
      return opinionOf(outcome, await second.call("check", { link, file, receipt }), held);
    }).then(tell, (error: unknown) => {
      tell({ kind: "unsure", text: `could not tell. ${(error as Error).message}` });
    });
  }

  const { rpc = "", time, about } = asked ?? {};
  // The first node could show the truth until it is confirmed, and something else at the next check.
  const opinion = asked?.opinion?.kind === "agrees" && about !== shown ? OUTDATED : asked?.opinion;
  return (
    <div>
      <h2>A second opinion</h2>
      {!opinion && <p class="quiet">One node was asked. Another can confirm it.</p>}
      <NodeForm chainId={outcome.chainId} rpc={request.link.rpc} label="A second node" action="Ask it" onNode={ask} />
      {wait && <Waiting wait={wait} link={{ ...request.link, rpc }} onStop={stop} />}
      <div role="status">
        {opinion && (
          <p class={`opinion ${opinion.kind}`}>
            <Icon kind={ICONS[opinion.kind]} />
            <span>
              The second node, at {hostOf(rpc) || "that address"}, {opinion.text} <span class="hint">{time}</span>
            </span>
          </p>
        )}
      </div>
      {opinion?.hasOther && (
        <button
          onClick={() => {
            onNode(rpc);
          }}
        >
          Show its result
        </button>
      )}
    </div>
  );
}
