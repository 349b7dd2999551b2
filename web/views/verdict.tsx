import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { counted } from "../../src/core/counts.js";
import { headlineOf, meaningOf } from "../headline.js";
import { hostOf, linksHostOf } from "../hosts.js";
import { networkName } from "../link.js";
import { Hash } from "../parts/hash.js";
import { Icon } from "../parts/icon.js";
import { bringIntoView } from "../parts/into-view.js";
import { cautionsOf, cautionTitlesOf, verifiesAny } from "../wording.js";
import type { Outcome } from "../worker/outcome.js";
import type { Request } from "./request.js";

interface VerdictProps {
  outcome: Outcome;
  request: Request;
}

function iconOf({ outcome, request }: VerdictProps): Parameters<typeof Icon>[0]["kind"] {
  const { verdict, kind, waiting } = outcome;
  if (verdict === "mismatch") return "bad";
  if (verdict === "incomplete" && waiting?.for !== "battles") return waiting ? "waiting" : "open";
  // On a stream a tick is all that is read, and these draws could have been chosen.
  return kind === "commitment" && cautionsOf(outcome, request).length > 0 ? "caution" : "good";
}

/** A link would not do, since the address after its # holds what is checked. */
function showCautions(): void {
  bringIntoView(document.getElementById("cautions"));
}

function Subject({ outcome, request: { link, nodeIsFromLink } }: VerdictProps): JSX.Element {
  const { source, chainId, address, title, final } = outcome;
  return (
    <p class="quiet subject">
      <bdi>{title}</bdi>
      {chainId !== null && (
        <>
          {" "}
          on {networkName(chainId)}, at <Hash chainId={chainId} value={address} />
        </>
      )}
      {link.rpc && !nodeIsFromLink && `, by the node at ${hostOf(link.rpc)}`}
      {link.service && `, from the service at ${linksHostOf(link.service)}`}.
      {final === false && verifiesAny(outcome) && source !== "file" && " Not final yet: the chain could undo it."}
    </p>
  );
}

function Reason({ title, text }: { title: string; text: string | null }): JSX.Element | null {
  return text === null ? null : (
    <p class="reason">
      <strong>{title}</strong>
      {text}
    </p>
  );
}

/** It takes the reader's attention once. A later check only changes its words, which the heading announces. */
export function Verdict(props: VerdictProps): JSX.Element {
  const { outcome, request } = props;
  const { verdict, sentence, advice, source, kind, waiting } = outcome;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // Under a stage, which keeps the reader's place.
    if (request.watched) return;
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);

  const [headline, more] = headlineOf(outcome, request);
  const cautions = cautionTitlesOf(outcome, request);
  const isVerified = verifiesAny(outcome);
  // Green is kept for a verdict that rests on nothing but the chain, or on what the reader saw in time.
  const isQualified = cautions.length > 0 || (source === "file" && !request.watched?.isInTime);
  const tone = !isVerified ? "" : isQualified ? "qualified" : iconOf(props) === "good" ? "plain" : "";
  const isOldNews = isVerified && verdict === "incomplete" && source !== "chain";
  return (
    <section class={`verdict ${verdict} ${tone}`}>
      <div class="summary">
        <Icon kind={iconOf(props)} />
        <h1 ref={heading} tabIndex={-1} aria-live="polite" aria-atomic="true">
          {headline} {more && <bdi>{more}</bdi>}
        </h1>
        <p>
          {meaningOf(outcome)}
          {isOldNews && " The file was saved before the end."}
        </p>
        <Reason
          title={verdict === "mismatch" ? "The first difference" : waiting ? "Still to come" : "What is missing"}
          text={isVerified ? null : sentence}
        />
        <Reason title="What to try" text={isVerified ? null : advice} />
        {kind !== null && <Subject {...props} />}
      </div>
      {cautions.length > 0 && (
        <button class="to-cautions" onClick={showCautions}>
          <Icon kind="caution" />
          <strong>{counted(cautions.length, "caution")}</strong> <span>{cautions[0]}</span>
        </button>
      )}
    </section>
  );
}
