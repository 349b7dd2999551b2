// From a link or a file to a report.
import { getChainId, type Rpc } from "../../src/chain/rpc.js";
import { InputError } from "../../src/core/errors.js";
import type { Sealed } from "../../src/core/evidence/envelope.js";
import { MAX_EVIDENCE_BYTES } from "../../src/core/evidence/file.js";
import type { OnProgress } from "../../src/core/progress.js";
import { type CheckOptions, expectSubjectOf, type Protocol, reportOn } from "../../src/core/protocol.js";
import type { Report } from "../../src/core/report.js";
import { loadCurveFor } from "../../src/randomness/drand/checks/curve.js";
import { chainIdOf, creationsIn, type Link, networkName } from "../link.js";
import { protocolFor, readAnyEvidence } from "./protocols.js";
import { meteredNode, meteredService } from "./traffic.js";

export interface Job {
  link: Link;
  /** An evidence file, which `link.rpc` is then asked about. It is checked whatever subject the link names. */
  file?: Blob;
  /** For a tape. */
  receipt?: string;
}

export interface Checked {
  report: Report;
  receipt?: CheckOptions["receipt"];
  /** Absent if nothing could be read. `reportWith` judges the same evidence from the same source again. */
  held?: { protocol: Protocol; evidence: Sealed; reportWith: (options: CheckOptions) => Report };
}

interface Listeners {
  onStep: CheckOptions["onStep"];
  onProgress: OnProgress;
}

/** A person is waiting, and can try again. */
const RETRIES = 4;

const WASM_URL = new URL("lua.wasm", location.href).href;

/** Its network is asked for with the first request, so that a node which fails does so within a format's check. */
function nodeOf({ rpc: url, network }: Link): Rpc | undefined {
  if (url === undefined) return undefined;
  const [rpc, wanted] = [meteredNode(url), chainIdOf(network)];
  if (wanted === undefined) return rpc;
  let found: number | undefined;
  return {
    async request(call) {
      found ??= await getChainId(rpc);
      if (found === wanted) return rpc.request(call);
      throw new InputError(
        `The node is on ${networkName(found)}, and the check is about ${networkName(wanted)}. Give a node of that network.`,
      );
    },
  };
}

const tapes = (): Promise<typeof import("./tapes.js")> => import("./tapes.js");

async function readFile(file: Blob): Promise<{ protocol: Protocol; evidence: Sealed }> {
  if (file.size > MAX_EVIDENCE_BYTES)
    throw new InputError("The file is over the limit of 480 MiB. Ask for the evidence of your venue alone.");
  let text = await file.text();
  if (text.includes("\ufffd")) {
    // The tables of other encodings would be an eighth of the page's weight, so only a file that is no UTF-8 loads them.
    const { decodeJson } = await import("../../src/files/table/decode.js");
    text = decodeJson(new Uint8Array(await file.arrayBuffer()), "The file");
  }
  await loadCurveFor(text);
  return readAnyEvidence(text);
}

export async function runJob({ link, file, receipt }: Job, listeners: Listeners): Promise<Checked> {
  const options: CheckOptions = {
    showsAltered: true,
    receipt: receipt === undefined ? undefined : (await tapes()).parseReceipt(receipt),
  };
  const query = {
    ...options,
    creations: creationsIn(link),
    fingerprint: link.fingerprint,
    ...listeners,
    retries: RETRIES,
  };
  const { address, venue, service } = link;
  const subject = {
    address,
    day: link.day === undefined ? undefined : BigInt(link.day),
    event: link.event === undefined ? undefined : Number(link.event),
  };
  const read = file && (await readFile(file));
  if (receipt !== undefined && !(read ? read.protocol.kind === "tape" : service !== undefined))
    throw new InputError(
      "That is the receipt of a queue's ticket. Open the queue's link or its tape first, and then drop the receipt on it.",
    );
  if (read !== undefined) {
    const { protocol, evidence } = read;
    if (protocol.kind === "tape") options.engine = await (await tapes()).engineFor(evidence, WASM_URL);
    const compared =
      link.rpc === undefined ? undefined : await protocol.compare(meteredNode(link.rpc), evidence, query);
    const reportWith = (more: CheckOptions): Report =>
      reportOn(protocol, evidence, compared ?? "file", { ...options, ...more });
    return {
      report: reportWith(query),
      receipt: options.receipt,
      held: { protocol, evidence, reportWith },
    };
  }

  const source =
    service === undefined
      ? query
      : { ...query, service: meteredService((await tapes()).httpTape(service)), wasmUrl: WASM_URL };
  const asked = { ...source, ...subject, venue, forFile: true };
  const protocol = await protocolFor(asked);
  const { report, evidence } = await protocol.verify(nodeOf(link), asked);
  if (!evidence) return { report, receipt: options.receipt };
  if (protocol.kind === "tape") {
    // A tape names its own book and event.
    expectSubjectOf(protocol, evidence, address, { event: subject.event });
    options.engine = await (await tapes()).engineFor(evidence, WASM_URL);
  }
  const reportWith = (more: CheckOptions): Report => reportOn(protocol, evidence, "chain", { ...options, ...more });
  return { report, receipt: options.receipt, held: { protocol, evidence, reportWith } };
}
