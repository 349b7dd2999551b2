import type { JSX } from "preact";
import { Caution } from "../parts/caution.js";
import { Field, Form } from "../parts/fields.js";
import { linksHostOf } from "../hosts.js";
import { cautionsOf, lacksCreation } from "../wording.js";
import type { Outcome } from "../worker/outcome.js";
import type { Request } from "./request.js";

interface CautionsProps {
  outcome: Outcome;
  request: Request;
  onRequest: (request: Request) => void;
}

/** What a verdict still rests on, each with the form that lifts it. */
export function Cautions({ outcome, request, onRequest }: CautionsProps): JSX.Element {
  const { verdict, source, chainId, uncheckedCreations } = outcome;
  const { nodeIsFromLink, link, example } = request;
  const cautions = cautionsOf(outcome, request);
  const onNode = (rpc: string): void => {
    onRequest({ ...request, link: { ...link, rpc }, nodeIsFromLink: false, before: request });
  };
  const onFingerprint = (fingerprint: string): void => {
    onRequest({ ...request, link: { ...link, fingerprint }, before: request });
  };
  const onCreation = (creation: string): void => {
    onRequest({ ...request, link: { ...link, creation }, before: request });
  };
  const ownNode = (
    <Form
      class="inline"
      onValues={({ rpc = "" }) => {
        onNode(rpc.trim());
      }}
    >
      <Field label="A node of your own (RPC URL)" name="rpc" placeholder="https://…" isRequired />
      <button>Check with it</button>
    </Form>
  );
  return (
    <>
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
        <Caution title="The creation of the contracts was not checked">
          <p>
            {source === "file" ? "This file" : "This node"} does not show how these were created:{" "}
            {uncheckedCreations.join(", ")}. A studio could have rigged them then.{" "}
            {source === "file"
              ? "A node, or a newer file, can show it."
              : "Give the hashes of the creating transactions, which the studio has, or use an archive node."}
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
        <Caution title="The node came with the link">
          <p>
            Whoever made the link chose <strong>{linksHostOf(link.rpc)}</strong>, and a dishonest node can show you any
            chain.
          </p>
          {ownNode}
        </Caution>
      )}
      {source === "file" && chainId !== null && (
        <Caution title="The file was not checked against the chain">
          <p>
            {example ? "This example is from a throwaway chain. A real file" : "A file can be forged whole. It"} should
            be held against a node.
          </p>
          {!example && ownNode}
        </Caution>
      )}
      {verdict !== "verified" && !nodeIsFromLink && source !== "file" && <div class="again">{ownNode}</div>}
    </>
  );
}
