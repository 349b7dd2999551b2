import { UnknownVersionError } from "../../core/errors.js";
import { findVersion, type Versioned } from "../../core/format.js";
import * as byWait from "./by-wait/tick.js";
import { QUEUE_FORMAT } from "./format.js";
import * as partiesFirst from "./parties-first/tick.js";
import type { Hold, Seated, Waiting } from "./seating.js";
import type { QueueSettings } from "./settings.js";
import type { PolicyEngine } from "./teams/policy.js";
import type { QueuedTicket } from "./ticket.js";

/** All that decides a match. Each chunk of a tape names its version. */
export interface QueueRules extends Versioned {
  /** Changes nothing that it is given. Throws PolicyError if the script fails. */
  seat(waiting: Waiting, engine?: PolicyEngine): Seated;
  /** `members` are one party's queued tickets, or one solo ticket. */
  holdOn(members: readonly QueuedTicket[], settings: QueueSettings): Hold | undefined;
}

/** None is ever changed or removed: its tapes have to replay. */
export const QUEUE_RULES: readonly QueueRules[] = [
  { name: QUEUE_FORMAT, version: 1, seat: partiesFirst.seat, holdOn: partiesFirst.holdOn },
  { name: QUEUE_FORMAT, version: 2, seat: byWait.seat, holdOn: byWait.holdOn },
];

/** Those that a chunk or a store names. One that names none has the first. */
export function queueRules(version = 1): QueueRules {
  const rules = findVersion(QUEUE_RULES, { name: QUEUE_FORMAT, version });
  if (rules === undefined)
    throw new UnknownVersionError(`The queue has version ${version} of the rules, from a newer drawproof.`);
  return rules;
}
