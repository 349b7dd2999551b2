// Release 0.2.0 knows of no other rules, and would go on matching by its own. These make its replicas stop, and say why.
import type { Operation } from "../rules/operations.js";

/** It is no JSON, so that release fails on it. Node's message quotes a text of up to 20 characters whole. */
export const STOP_SIGN = "Upgrade drawproof";

/** That release logs the names of the settings that a row changes. */
const NOTICE = JSON.stringify({
  op: "settings",
  change: { "This queue has moved to version 2 of its rules, so this replica stops. Upgrade drawproof.": true },
});

/**
 * The rows of an upgrade, which are appended as one, and what each means. The first seal keeps the change out of any
 * chunk of version 1, where that release's verifier would call it a mismatch.
 */
export const UPGRADE_ROWS: ReadonlyMap<string, Operation> = new Map([
  [JSON.stringify({ op: "seal" }), { op: "seal" }],
  [NOTICE, { op: "upgrade", version: 2 }],
  [STOP_SIGN, { op: "seal" }],
]);
