import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { Caution } from "../parts/caution.js";
import { Field, Form } from "../parts/fields.js";
import { NodeForm } from "../parts/node-form.js";
import { linksHostOf } from "../hosts.js";
import { chainIdOf } from "../link.js";
import { cautionsOf, lacksCreation, PAGES_CAUTIONS } from "../wording.js";
import type { Outcome } from "../worker/outcome.js";
import { onNode, type Request } from "./request.js";

/** What checks again and asks a second node. It belongs to whoever runs the check, and stands with the cautions. */
export const Controls = createContext<ComponentChildren>(null);

/** Failures that no other node would mend. */
const OF_THE_SERVICE: unknown[] = ["source.service-down", "source.no-queue", "source.broken-tape"];

interface CautionsProps {
  outcome: Outcome;
  request: Request;
  onRequest: (request: Request) => void;
}

/** What a verdict still rests on, each with the form that lifts it. */
export function Cautions({ outcome, request, onRequest }: CautionsProps): JSX.Element {
  const { verdict, kind, code, source, chainId, uncheckedCreations } = outcome;
  const { nodeIsFromLink, link, example } = request;
  const cautions = cautionsOf(outcome, request);
  const onFingerprint = (fingerprint: string): void => {
    onRequest({ ...request, link: { ...link, fingerprint }, before: request });
  };
  const onCreation = (creation: string): void => {
    onRequest({ ...request, link: { ...link, creation }, before: request });
  };
  const ownNode = (
    <NodeForm
      chainId={chainId ?? chainIdOf(link.network)}
      rpc={link.rpc}
      onNode={(rpc) => {
        onRequest(onNode(request, rpc));
      }}
    />
  );
  const controls = useContext(Controls);
  // With a result from a node, the second opinion is the way to another.
  const lacksNode = link.rpc ? kind === null : verdict === "incomplete";
  const needsNode = lacksNode && source !== "file" && !nodeIsFromLink && !OF_THE_SERVICE.includes(code);
  return (
    <section id="cautions" tabIndex={-1} class="grounds" aria-label="What the verdict rests on">
      {cautions.map((caution) => (
        <Caution title={caution.title}>
          <p>{caution.detail}</p>
          {caution.code === "no-fingerprint" && (
            <Form
              class="inline"
              onValues={({ fingerprint = "" }) => {
                onFingerprint(fingerprint);
              }}
            >
              <Field label="The fingerprint that you saw" name="fingerprint" placeholder="XXXX-XXXX-…" isRequired />
              <button>Check with it</button>
            </Form>
          )}
        </Caution>
      ))}
      {lacksCreation(outcome) && (
        <Caution title={PAGES_CAUTIONS.creation}>
          <p>
            {source === "file" ? "This file" : "This node"} does not show how these were created:{" "}
            {uncheckedCreations.join(", ")}. Whoever deployed them could have rigged them then.{" "}
            {source === "file"
              ? "A node, or a newer file, can show it."
              : "Give the hashes of the creating transactions, which whoever deployed them has, or use an archive node."}
          </p>
          {source !== "file" && (
            <Form
              class="inline"
              onValues={({ creation = "" }) => {
                onCreation(creation);
              }}
            >
              <Field
                label="The creating transactions"
                name="creation"
                value={link.creation}
                placeholder="0x…, 0x…"
                isRequired
              />
              <button>Check with them</button>
            </Form>
          )}
        </Caution>
      )}
      {nodeIsFromLink && (
        <Caution title={PAGES_CAUTIONS.linksNode}>
          <p>
            Whoever made the link chose <strong>{linksHostOf(link.rpc)}</strong>, and a dishonest node can show you any
            chain.
          </p>
          {ownNode}
        </Caution>
      )}
      {source === "file" && chainId !== null && (
        <Caution title={PAGES_CAUTIONS.fileAlone}>
          <p>
            {example ? "This example is from a throwaway chain. A real file" : "A file can be forged whole. It"} should
            be held against a node.
          </p>
          {!example && ownNode}
        </Caution>
      )}
      {controls && (
        <div class="card asking">
          {controls}
          {needsNode && (
            <div>
              <h2>{link.rpc ? "Another node" : "A node"}</h2>
              {ownNode}
            </div>
          )}
        </div>
      )}
    </section>
  );
}
