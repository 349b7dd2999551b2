import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { NEW_DRAW } from "../draws/address.js";
import { isExample } from "../examples.js";
import { faultOf, type Link, readLink } from "../link.js";
import { useDrop } from "../parts/drop.js";
import { Frame } from "../parts/frame.js";
import type { Outcome } from "../worker/outcome.js";
import { Checking } from "./checking.js";
import { LazyDraws } from "./draws.js";
import type { Request } from "./request.js";
import { Start } from "./start.js";

const MAX_RECEIPT_BYTES = 65_536;

/** Undefined if the link needs more from its reader. */
function requestOf(link: Link): Request | undefined {
  if (isExample(link.example)) return { link: { player: link.player }, example: link.example, nodeIsFromLink: false };
  const isWhole = faultOf(link) === undefined && (link.rpc ?? link.service) !== undefined;
  return isWhole ? { link, nodeIsFromLink: link.rpc !== undefined } : undefined;
}

/** A commitment that waits for its beacon, or is to be replayed, gets the stage. */
function drawOf({ file, link, isReplay }: Request, { awaitsBeacon }: Outcome): JSX.Element | undefined {
  if (!file || !(awaitsBeacon || isReplay)) return undefined;
  return <LazyDraws task={{ file, seen: link.fingerprint, player: link.player }} />;
}

/** From the start to a verdict. */
export function Check(): JSX.Element {
  const [link, setLink] = useState(() => readLink(location));
  const [request, setRequest] = useState(() => requestOf(link));

  /** The browser's Back then leads to the form, and not off the page. */
  function begin(next: Request): void {
    if (request === undefined) history.pushState(null, "");
    setRequest(next);
  }

  /** A receipt belongs to the tape that is shown. Any other file takes the place of what is. */
  async function open(file: File): Promise<void> {
    const text = file.size <= MAX_RECEIPT_BYTES ? await file.text().catch(() => "") : "";
    const receipt = text.includes('"drawproof-receipt"') ? text : undefined;
    // The file must be of what the link is about, and the link's node is not asked about it.
    const { player, address, day, event, creation } =
      faultOf(link) === undefined ? link : ({ player: link.player } as Link);
    const fresh = {
      link: { player, address, day, event, creation, fingerprint: link.fingerprint },
      nodeIsFromLink: false,
    };
    begin({ ...(receipt ? { ...(request ?? fresh), receipt } : { ...fresh, file }), before: request });
  }

  useDrop((file) => void open(file));

  return (
    <Frame link={request ? <a href="./">Check another</a> : <a href={NEW_DRAW}>Make a draw</a>}>
      {request ? (
        <Checking
          request={request}
          instead={(outcome) => drawOf(request, outcome)}
          onRequest={setRequest}
          onFile={(file) => void open(file)}
          onBack={() => {
            if (request.before === undefined) setLink(request.link);
            setRequest(request.before);
          }}
        />
      ) : (
        <Start
          key={JSON.stringify(link)}
          link={link}
          linksNode={readLink(location).rpc}
          onRequest={begin}
          onFile={(file) => void open(file)}
        />
      )}
    </Frame>
  );
}
