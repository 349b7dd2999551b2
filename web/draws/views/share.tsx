// What the organiser has to post.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { timeOfRound } from "../../../src/randomness/drand/rules/networks.js";
import { localTime } from "../times.js";
import type { Made } from "../worker/draws.js";
import { QrCode } from "./qr.js";
import { SaveButton } from "./save.js";

const OWN_MACHINE = /^(?:localhost|127\.[\d.]+|\[::1\])$/;

function LinkField({ url }: { url: string }): JSX.Element {
  const [field, [said, setSaid]] = [useRef<HTMLInputElement>(null), useState("")];
  async function copy(): Promise<void> {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(url);
      setSaid("Copied.");
    } catch {
      // A page that is not served over https has no clipboard.
      setSaid("It is selected. Copy it from the field.");
    }
  }
  return (
    <>
      <div class="inline">
        <label class="field">
          <span>The link</span>
          <input
            ref={field}
            readOnly
            value={url}
            onFocus={({ currentTarget }) => {
              currentTarget.select();
            }}
          />
        </label>
        <button class="primary" onClick={() => void copy()}>
          Copy
        </button>
      </div>
      <p class="quiet said" role="status">
        {said}
      </p>
    </>
  );
}

export function Share({ made }: { made: Made }): JSX.Element {
  const { url, isWhole, file, fingerprint, round } = made;
  // A link whose file was never saved would be a draw that nobody can finish.
  const [[hasLink, setHasLink], heading] = [useState(isWhole), useRef<HTMLHeadingElement>(null)];
  useEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <section class="card share">
      <div class="stack">
        <h1 ref={heading} tabIndex={-1}>
          {isWhole ? "Post this link" : "Post the link and its file"}{" "}
          <span class="deadline">before {localTime(timeOfRound(round))}</span>
        </h1>
        {isWhole ? (
          <p>It holds the whole draw. Post it where all can see when you did, and post no second one.</p>
        ) : (
          <p class="note">
            <strong>The list is too long for a link.</strong> Save the file, and post it with the link. No server keeps
            it, and without it nobody can see the draw.
          </p>
        )}
        {hasLink && <LinkField url={url} />}
        <p>
          <span class="label">Its fingerprint, to read out or to show</span>
          <code class="fingerprint">{fingerprint}</code>
        </p>
        <div class="buttons">
          <SaveButton
            label={hasLink ? "Save the file" : "Save the file, and show the link"}
            summary={made}
            ending=".json"
            make={() => Promise.resolve(file)}
            isPrimary={!hasLink}
            onSaved={() => {
              setHasLink(true);
            }}
          />
          <span class="quiet">
            <code>drawproof finish</code> and <code>verify</code> take it too.
          </span>
        </div>
        {OWN_MACHINE.test(location.hostname) && (
          <p class="note">
            This page is served from your own machine, so the link opens only there. For others, make the draw on a
            hosted copy.
          </p>
        )}
      </div>
      {hasLink && <QrCode made={made} />}
    </section>
  );
}
