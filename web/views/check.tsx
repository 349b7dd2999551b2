import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { NEW_DRAW } from "../draws/address.js";
import { currentVisit, keepFile, loadVisit, saveVisit } from "../history.js";
import { useDrop } from "../parts/drop.js";
import { Frame } from "../parts/frame.js";
import { ask, formOf, requestForFile, settled, type Visit } from "../visit.js";
import type { Outcome } from "../worker/outcome.js";
import { Checking } from "./checking.js";
import { LazyDraws } from "./draws.js";
import type { Request, Shown } from "./request.js";
import { Start } from "./start.js";

const MAX_RECEIPT_BYTES = 65_536;

/** A commitment that waits for its beacon, or is to be replayed, gets the stage. */
function drawOf({ file, link, isReplay }: Request, { awaitsBeacon }: Outcome): JSX.Element | undefined {
  if (!file || !(awaitsBeacon || isReplay)) return undefined;
  return <LazyDraws task={{ file, seen: link.fingerprint, player: link.player }} />;
}

function remember({ outcome: { kind }, subject }: Shown): void {
  saveVisit(settled(currentVisit(), subject, kind === "tape"));
}

/** From the start to a verdict. Each check has an entry in the history, so the browser's Back leads to the one before. */
export function Check(): JSX.Element {
  const [visit, setVisit] = useState(loadVisit);
  const { request } = visit;

  function go(next: Visit, how?: "pushState"): void {
    saveVisit(next, how);
    setVisit(next);
  }

  function begin(next: Request): void {
    go(ask(currentVisit(), next), "pushState");
  }

  function back(): void {
    if (visit.isPushed) history.back();
    else go(formOf(currentVisit()));
  }

  /** A receipt belongs to the queue that is shown. Any other file takes the place of what is. */
  async function open(file: File): Promise<void> {
    const text = file.size <= MAX_RECEIPT_BYTES ? await file.text().catch(() => "") : "";
    const receipt = text.includes('"drawproof-receipt"') ? text : undefined;
    if (receipt === undefined) await keepFile(file);
    const now = currentVisit();
    if (receipt === undefined) begin(requestForFile(now, file));
    else if (!now.request && now.form.service !== undefined) go({ ...now, receipt });
    else begin({ ...(now.request ?? requestForFile(now, undefined)), receipt });
  }

  const onFile = (file: File): void => void open(file);
  useDrop(onFile);

  return (
    <Frame link={request ? <a href="./">Check another</a> : <a href={NEW_DRAW}>Make a draw</a>}>
      {request ? (
        <Checking
          request={request}
          given={{ ...visit.meant, ...visit.given }}
          instead={(outcome) => drawOf(request, outcome)}
          onShown={remember}
          onRequest={begin}
          onFile={onFile}
          onBack={back}
        />
      ) : (
        <Start visit={visit} onRequest={begin} onFile={onFile} />
      )}
    </Frame>
  );
}
