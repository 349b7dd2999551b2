import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isExample } from "./examples.js";
import { faultOf, type Link, readLink } from "./link.js";
import { Checking } from "./views/checking.js";
import type { Request } from "./views/request.js";
import { Start } from "./views/start.js";

const MAX_RECEIPT_BYTES = 65_536;

/** Undefined if the link needs more from its reader. */
function requestOf(link: Link): Request | undefined {
  if (isExample(link.example)) return { link: { player: link.player }, example: link.example, nodeIsFromLink: false };
  const isWhole = faultOf(link) === undefined && (link.rpc ?? link.service) !== undefined;
  return isWhole ? { link, nodeIsFromLink: link.rpc !== undefined } : undefined;
}

export function App(): JSX.Element {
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

  useEffect(() => {
    const stop = new AbortController();
    const options = { signal: stop.signal };
    // Unlike hashchange, it also comes for a link that is followed a second time.
    addEventListener(
      "popstate",
      () => {
        const next = readLink(location);
        setLink(next);
        setRequest(requestOf(next));
      },
      options,
    );
    addEventListener(
      "dragover",
      (event) => {
        event.preventDefault();
      },
      options,
    );
    addEventListener(
      "drop",
      (event) => {
        const [file] = event.dataTransfer?.files ?? [];
        if (file === undefined) return;
        event.preventDefault();
        void open(file);
      },
      options,
    );
    return () => {
      stop.abort();
    };
  }, [link, request]);

  return (
    <>
      <header class="masthead">
        <a class="brand" href="./">
          <img src="icon.svg" alt="" width="28" height="28" />
          drawproof
        </a>
        {request && <a href="./">Check another</a>}
      </header>
      <main>
        {request ? (
          <Checking
            request={request}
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
      </main>
      <footer>
        Everything is checked in your browser. Whoever hosts this page could have changed it, so for a dispute use a
        copy that you trust.
      </footer>
    </>
  );
}
