import type { VerifierClient } from "../client.js";
import type { ExampleName } from "../examples.js";
import type { Job } from "../worker/job.js";
import type { Reading } from "../worker/follower.js";

export interface Request extends Job {
  example?: ExampleName;
  /** Whoever made the link chose that node, and a node can show anything. */
  nodeIsFromLink: boolean;
  /** Shows a finished commitment as a reveal. */
  isReplay?: true;
  /** Of a draw that was revealed here: its time, and whether the reader had it open before then. */
  watched?: { time: string; isInTime: boolean };
  /** Under a stage, which has no history: what comes back if this is cancelled or cannot be checked. */
  before?: Request;
}

/** A result, and the worker that answers for it. */
export interface Shown extends Reading {
  request: Request;
  verifier: VerifierClient;
}

/** The same check, on a node that the reader chose. */
export function onNode(request: Request, rpc: string): Request {
  return { ...request, link: { ...request.link, rpc }, nodeIsFromLink: false, before: request };
}

export interface Actions {
  onRequest: (request: Request) => void;
  onFile: (file: File) => void;
  onBack: () => void;
}
