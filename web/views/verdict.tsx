import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { publicHost } from "../../src/chain/urls.js";
import { networkName } from "../link.js";
import { Caution } from "../parts/caution.js";
import { Field, Form } from "../parts/fields.js";
import { Hash } from "../parts/hash.js";
import { Icon } from "../parts/icon.js";
import { adviceFor, cautionOf, headlineOf, meaningOf } from "../wording.js";
import type { Outcome } from "../worker/outcome.js";
import type { Request } from "./request.js";

const ICONS = { verified: "good", mismatch: "bad", incomplete: "open" } as const;

/** These cautions have a place of their own: a form below, and the card in which a player is looked for. */
const SHOWN_APART: readonly string[] = ["creation-not-checked", "player-not-found"];

/** Without the parts that may be somebody's API key. */
function hostOf(url = ""): string {
  return URL.canParse(url) ? publicHost(new URL(url)) : "";
}

/** In full, since a link is no secret, and its last two labels may be those of a host that anybody can use. */
function linksHostOf(url = ""): string {
  return URL.canParse(url) ? new URL(url).host : "";
}

export function Verdict({
  outcome,
  request,
  onNode,
  onCreation,
  onFingerprint,
}: {
  outcome: Outcome;
  request: Request;
  onNode: (rpc: string) => void;
  onCreation: (hashes: string) => void;
  onFingerprint: (fingerprint: string) => void;
}): JSX.Element {
  const { verdict, sentence, source, chainId, address, title, final, kind, uncheckedCreations } = outcome;
  const { nodeIsFromLink, link, example, watched } = request;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // Under a stage, which keeps the reader's place.
    if (watched) return;
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);

  const cautions = outcome.cautions
    .filter(({ code }) => !SHOWN_APART.includes(code))
    .map((caution) => cautionOf(caution, outcome, request));
  const advice = adviceFor(outcome, nodeIsFromLink);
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
  // Green is kept for a verdict that rests on nothing but the chain, or on what the reader saw in time.
  const lacksCreation =
    uncheckedCreations.length > 0 && (verdict === "verified" || outcome.code === "creation.unproved");
  const isQualified =
    verdict === "verified" &&
    (cautions.length > 0 || lacksCreation || nodeIsFromLink || (source === "file" && !watched?.isInTime));
  // On a stream a tick is all that is read, and these draws could have been chosen.
  const isUnproved = verdict === "verified" && kind === "commitment" && cautions.length > 0;
  return (
    <section class={`verdict ${verdict} ${isQualified ? "qualified" : ""}`}>
      <div class="summary">
        <Icon kind={isUnproved ? "caution" : ICONS[verdict]} />
        <div>
          <h1 ref={heading} tabIndex={-1}>
            {headlineOf(outcome, request)}
          </h1>
          <p>{meaningOf(outcome)}</p>
          {sentence !== null && (
            <p class="reason">
              <strong>{verdict === "mismatch" ? "The first difference" : "What is missing"}</strong>
              {sentence}
            </p>
          )}
          {advice && (
            <p class="reason">
              <strong>What to try</strong>
              {advice}
            </p>
          )}
          {kind !== null && (
            <p class="quiet subject">
              <bdi>{title}</bdi>
              {chainId !== null && (
                <>
                  {" "}
                  on {networkName(chainId)}, at <Hash chainId={chainId} value={address} />
                </>
              )}
              {link.rpc && !nodeIsFromLink && `, by your node at ${hostOf(link.rpc)}`}
              {link.service && `, from the service at ${linksHostOf(link.service)}`}.
              {final === false &&
                verdict === "verified" &&
                source !== "file" &&
                " It is not final yet: the chain could still undo it."}
            </p>
          )}
        </div>
      </div>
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
      {lacksCreation && (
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
    </section>
  );
}
