// `drawproof/queue`: the queue as a library.
export { readPolicy } from "./queue/files/policy.js";
export type { Backfill } from "./queue/rules/backfill.js";
export type { Fill, QueueMatch, TickResult } from "./queue/rules/effects.js";
export { isSignedBy, type TicketReceipt } from "./queue/rules/receipt.js";
export { DEFAULT_QUEUE_SETTINGS, type QueueSettings } from "./queue/rules/settings.js";
export type { QueuedTicket, Ticket } from "./queue/rules/ticket.js";
export { loadPolicyEngine } from "./queue/rules/teams/load.js";
export { type Policy, type PolicyEngine, PolicyError } from "./queue/rules/teams/policy.js";
export { type Enqueued, Queue, type QueueOptions, RefusedError } from "./queue/service/queue.js";
