import type { ExampleName } from "../examples.js";
import type { Job } from "../worker/job.js";

export interface Request extends Job {
  example?: ExampleName;
  /** Whoever made the link chose that node, and a node can show anything. */
  nodeIsFromLink: boolean;
  /** Shows a finished commitment as a reveal. */
  isReplay?: true;
  /** Of a draw that was revealed here: its time, and whether the reader had it open before then. */
  watched?: { time: string; isInTime: boolean };
  /** What was shown until then, and comes back if this is cancelled or cannot be checked. */
  before?: Request;
}

export interface Actions {
  onRequest: (request: Request) => void;
  onFile: (file: File) => void;
  onBack: () => void;
}
