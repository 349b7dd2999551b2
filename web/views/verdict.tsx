import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { hostOf, linksHostOf } from "../hosts.js";
import { networkName } from "../link.js";
import { Hash } from "../parts/hash.js";
import { Icon } from "../parts/icon.js";
import { adviceFor, cautionsOf, headlineOf, lacksCreation, meaningOf } from "../wording.js";
import type { Outcome } from "../worker/outcome.js";
import type { Request } from "./request.js";

const ICONS = { verified: "good", mismatch: "bad", incomplete: "open" } as const;

export function Verdict({
  outcome,
  request,
  children,
}: {
  outcome: Outcome;
  request: Request;
  children?: ComponentChildren;
}): JSX.Element {
  const { verdict, sentence, source, chainId, address, title, final, kind } = outcome;
  const { nodeIsFromLink, link, watched } = request;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // Under a stage, which keeps the reader's place.
    if (watched) return;
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);

  const cautions = cautionsOf(outcome, request);
  const advice = adviceFor(outcome, nodeIsFromLink);
  // Green is kept for a verdict that rests on nothing but the chain, or on what the reader saw in time.
  const isQualified =
    verdict === "verified" &&
    (cautions.length > 0 || lacksCreation(outcome) || nodeIsFromLink || (source === "file" && !watched?.isInTime));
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
      {children}
    </section>
  );
}
