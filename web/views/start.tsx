import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { NEW_DRAW } from "../draws/address.js";
import { EXAMPLES } from "../examples.js";
import { chainIdOf, faultOf, type Link, networkName, withoutBlanks } from "../link.js";
import { Fault } from "../parts/fault.js";
import { Field, FilePicker, Form } from "../parts/fields.js";
import { Lesson } from "./lesson.js";
import type { Request } from "./request.js";

interface StartProps {
  /** What is known already. */
  link: Link;
  /** The node that the page's own link names, if it names one. */
  linksNode: string | undefined;
  onRequest: (request: Request) => void;
  onFile: (file: File) => void;
}

export function Start({ link, linksNode, onRequest, onFile }: StartProps): JSX.Element {
  const hasSubject = (link.address ?? link.service) !== undefined;
  const [fault, setFault] = useState(hasSubject ? faultOf(link) : undefined);
  const chainId = link.network === undefined ? undefined : chainIdOf(link.network);

  function check(values: Link): void {
    const asked = withoutBlanks({
      network: chainId?.toString(),
      service: link.service,
      creation: link.creation,
      ...values,
    });
    setFault(faultOf(asked));
    if (faultOf(asked) === undefined)
      onRequest({ link: asked, nodeIsFromLink: linksNode !== undefined && asked.rpc === linksNode });
  }

  return (
    <>
      <section class="hero">
        <h1>Was your match drawn fairly?</h1>
        <p>Check it yourself. Your browser repeats the draw from what is on the chain, step by step.</p>
      </section>

      {!hasSubject && (
        <section class="card invitation">
          <div>
            <h2>Holding a draw of your own?</h2>
            <p>
              Paste the names and post one link. Everybody watches the same result come out, checked by their own
              browser.
            </p>
          </div>
          <a class="button primary" href={NEW_DRAW}>
            Make a draw
          </a>
        </section>
      )}

      <div class="columns">
        <section class="card">
          <h2>Check on the chain</h2>
          <p class="quiet">
            {hasSubject && link.rpc === undefined
              ? "Your link says what to check. Now give a node"
              : "You need the game's address, and a node"}
            {chainId === undefined ? " of its network" : ` of ${networkName(chainId)}`}: a public RPC URL, or one from
            any provider.{" "}
            {link.service === undefined
              ? "It is the only server that is asked."
              : "The only other server that is asked is the queue's service, which the link names."}
          </p>
          <Form class="form" onValues={check}>
            <Field label="Node (RPC URL)" name="rpc" value={link.rpc} placeholder="https://…" isRequired />
            <Field label="Contract address" name="address" value={link.address} placeholder="0x…" />
            <div class="row">
              <Field label="Day" name="day" value={link.day} placeholder="latest" isNumber />
              <Field label="Venue" name="venue" value={link.venue} placeholder="all" />
              <Field label="or Swiss event" name="event" value={link.event} isNumber />
            </div>
            <Field label="Your id or name" name="player" value={link.player} placeholder="optional" />
            <Fault text={fault} />
            <button class="primary">Check</button>
          </Form>
        </section>

        <div class="stack">
          <section class="card drop">
            <h2>Or drop an evidence file</h2>
            <p class="quiet">Anywhere on this page. It stays on your device.</p>
            <FilePicker label="Choose a file" onFile={onFile} />
          </section>
          <section class="card">
            <h2>Or explore an example</h2>
            <ul class="examples">
              {Object.entries(EXAMPLES).map(([name, { title, blurb, player }]) => (
                <li>
                  <a href={`#example=${name}${player ? `&player=${player}` : ""}`}>
                    <strong>{title}</strong>
                    <span class="quiet">{blurb}</span>
                  </a>
                </li>
              ))}
            </ul>
          </section>
        </div>
      </div>

      <Lesson />
    </>
  );
}
