import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { otherNodeThan } from "../public-nodes.js";
import { Field, Form } from "./fields.js";

interface NodeFormProps {
  chainId: number | null | undefined;
  /** The node that has been asked already. */
  rpc: string | undefined;
  label?: string;
  action?: string;
  onNode: (rpc: string) => void;
}

/** One press for another public node, where the network has one, or a node of the reader's own in its place. */
export function NodeForm({ chainId, rpc, label, action = "Check with it", onNode }: NodeFormProps): JSX.Element {
  const offer = otherNodeThan(rpc, chainId);
  const [typed, setTyped] = useState<string>();
  return (
    <Form
      class="node-form"
      onDraft={(values) => {
        setTyped(values.rpc);
      }}
      onValues={(values) => {
        onNode(values.rpc?.trim() ?? "");
      }}
    >
      <Field
        label={label ?? (offer ? "A public node, or a node of your own" : "A node of your own (RPC URL)")}
        name="rpc"
        value={offer?.url}
        placeholder="https://…"
        isRequired
      />
      <button>{action}</button>
      {offer && (typed ?? offer.url) === offer.url && <p class="hint">{offer.origin}</p>}
    </Form>
  );
}
