import type { BookFormat } from "../../book/checks/check.js";
import { Missing } from "../../core/checks.js";
import { QUEUE_FORMAT, QUEUE_VERSION } from "../rules/format.js";

/** A queue's event has only hashes, so it is verified with its tape, whatever its version. */
export const queueOnBook: BookFormat = {
  name: QUEUE_FORMAT,
  version: QUEUE_VERSION,
  replay: () => ({ event: {} }),
  refusal: new Missing("These are a queue's anchors.", {
    code: "needs-tape",
    advice: "Open the link of the queue's service, which has its tape.",
    hint: "Verify its tape, with --service URL.",
  }),
};
