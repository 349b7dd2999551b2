import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { CHAINS } from "../../src/chain/networks.js";
import { currentVisit, saveVisit } from "../history.js";
import { chainIdOf, faultOf, type Link, networkName, withoutBlanks } from "../link.js";
import { Fault } from "../parts/fault.js";
import { Field, Form } from "../parts/fields.js";
import { publicNodesOf } from "../public-nodes.js";
import { describeSubject } from "../subject.js";
import type { Visit } from "../visit.js";
import { troubleOf } from "../wait.js";
import { useErrand } from "./errand.js";
import type { Request } from "./request.js";

/** A public node goes with its network, and any other stays. */
function withNetwork(link: Link, network: string | undefined): Link {
  const isOffered = publicNodesOf(chainIdOf(link.network)).some(({ url }) => url === link.rpc);
  const [offer] = publicNodesOf(chainIdOf(network));
  return { ...link, network, rpc: link.rpc === undefined || isOffered ? offer?.url : link.rpc };
}

function hintOn({ rpc, network }: Link, given: Link): string {
  const chainId = chainIdOf(network);
  const offer = publicNodesOf(chainId).find(({ url }) => url === rpc);
  if (rpc !== undefined && rpc === given.rpc) return "This one came with the link.";
  if (offer) return `${offer.origin} It is asked only when you press Check.`;
  if (rpc !== undefined) return "Yours is never put into a link.";
  return chainId === undefined
    ? "Choose the network, and a public one is filled in."
    : `Give one of ${networkName(chainId)}.`;
}

function NetworkField({ chainId }: { chainId: number | undefined }): JSX.Element {
  const ids = new Set([...Object.keys(CHAINS).map(Number), ...(chainId === undefined ? [] : [chainId])]);
  const names = [...ids].map((id) => [networkName(id), id] as const).sort();
  return (
    <label class="field">
      <span>Network</span>
      <select name="network">
        <option value="">Choose…</option>
        {names.map(([name, id]) => (
          <option key={id} value={id} selected={id === chainId}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

interface ChainFormProps {
  visit: Visit;
  /** Whether a link has said what to check, so that one press may be all. */
  isNamed: boolean;
  onRequest: (request: Request) => void;
}

export function ChainForm({ visit: { given, form, receipt }, isNamed, onRequest }: ChainFormProps): JSX.Element {
  const [values, setValues] = useState(() => (form.rpc === undefined ? withNetwork(form, form.network) : form));
  const [fault, setFault] = useState(isNamed ? faultOf(form) : undefined);
  const [isUnanchored, setUnanchored] = useState(false);
  // As the form was when it opened, so that no field moves under the reader's hand.
  const [{ isOpen, isNetworkNamed }] = useState({
    isOpen: fault !== undefined,
    isNetworkNamed: isNamed && chainIdOf(form.network) !== undefined,
  });
  const [{ service }, chainId, { wait, run }] = [form, chainIdOf(values.network), useErrand()];

  function change(draft: Link): void {
    const next = withoutBlanks({ ...values, ...draft });
    const chosen =
      chainIdOf(next.network) === chainId ? next : withNetwork({ ...next, network: values.network }, next.network);
    setValues(chosen);
    saveVisit({ ...currentVisit(), form: chosen });
  }

  useEffect(() => {
    if (service === undefined || chainId !== undefined) return;
    run(form, (verifier) => verifier.call("placeOfQueue", service)).then(
      ({ network }) => {
        setUnanchored(network === undefined);
        setValues((now) => (chainIdOf(now.network) === undefined ? withNetwork(now, network) : now));
      },
      (error: unknown) => {
        setFault((error as Error).message);
      },
    );
  }, []);

  function check(typed: Link): void {
    const link = withoutBlanks({ service, creation: form.creation, ...typed });
    setFault(faultOf(link));
    if (faultOf(link) === undefined) onRequest({ link, receipt, nodeIsFromLink: false });
  }

  const network = <NetworkField chainId={chainId} />;
  const subject = (
    <>
      <Field label="Contract address" name="address" value={form.address} placeholder="0x…" />
      <div class="row">
        {service === undefined && (
          <>
            <Field label="Day" name="day" value={form.day} placeholder="latest" isNumber />
            <Field label="Venue" name="venue" value={form.venue} placeholder="all" />
          </>
        )}
        <Field
          label={service === undefined ? "or event" : "Event"}
          name="event"
          value={form.event}
          placeholder={service === undefined ? "Swiss…" : undefined}
          isNumber
        />
      </div>
      <Field label="Your id or name" name="player" value={form.player} placeholder="optional" />
    </>
  );
  const player = receipt ? "the ticket of your receipt" : values.player;
  return (
    <section class="card">
      <h2>{isNamed ? `Check ${describeSubject(values, "")}` : "Check on the chain"}</h2>
      {isNamed && (player ?? values.address) && (
        <p class="about">
          {player && (
            <span>
              For the player <bdi>{player}</bdi>
            </span>
          )}
          {values.address && <code class="quiet">{values.address}</code>}
        </p>
      )}
      <Form class="form" onDraft={change} onValues={check}>
        {!isNetworkNamed && network}
        {!isNamed && subject}
        <Field
          key={chainId}
          label="Node (RPC URL)"
          name="rpc"
          value={values.rpc}
          placeholder="https://…"
          isRequired={!isUnanchored}
        />
        <p class="hint">
          {isUnanchored
            ? "This queue has put nothing on a chain yet, so it needs no node."
            : `A node is a server that reads the chain for you. ${hintOn(values, given)}`}
        </p>
        <Fault
          text={
            fault ??
            (wait && troubleOf(wait, form)?.concat(" Come back later, or ask the studio for the tape as a file."))
          }
        />
        <button class="primary">Check</button>
        {isNamed && (
          <details open={isOpen}>
            <summary>Change what is checked</summary>
            <div class="form">
              {isNetworkNamed && network}
              {subject}
            </div>
          </details>
        )}
      </Form>
    </section>
  );
}
