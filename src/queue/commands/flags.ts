import type { Typed } from "../../command/flags.js";

export const partyFlags = {
  maxPartySpread: {
    value: "points",
    help: "Match no party whose highest and lowest ratings differ by more, or none (default: none)",
  },
  bestWeight: { value: "weight", help: "A party counts by its mean rating at 0, and by its best at 1 (default: 0)" },
  partySizeGap: {
    value: "players",
    help: "How far the sides' largest parties may differ, and 1 more each time the tolerance widens; or none (default: none)",
  },
};

export const ruleFlags = {
  system: { value: "system", help: "balanced or classic (default: balanced)" },
  size: { value: "count", help: "Players in a match, 2 to 64 (default: 2)" },
  sides: { value: "count", help: "Split each match into so many sides of even strength (default: 1)" },
  tolerance: { value: "points", help: "The greatest difference of rating in a match, 0 to 10000 (default: 200)" },
  widenBy: { value: "points", help: "What a ticket's tolerance grows by while it waits (default: 50)" },
  widenEvery: { value: "duration", help: "How often it grows (default: 10s)" },
  maxLatency: { value: "ms", help: "Match no ticket with more latency, or none (default: none)" },
  ...partyFlags,
};

export const serveFlags = {
  port: { value: "port", help: "The port; 0 takes a free one (default: 8640)" },
  host: {
    value: "address",
    help: "The address to listen on. Any but loopback needs the variable DRAWPROOF_TOKEN (default: 127.0.0.1)",
  },
  maxRate: { value: "count", help: "Requests a second from one address on one route (default: 20000)" },
  db: { value: "file", help: "The SQLite file (default: .drawproof/NAME.db)" },
  redis: {
    value: "url",
    help: "Share the queue with other replicas: redis://, rediss:// for TLS, or either with +sentinel (default: the variable DRAWPROOF_REDIS)",
  },
  name: { value: "name", help: "Tells apart queues that share a Redis or a folder (default: queue)" },
  ...ruleFlags,
  system: { value: "system", help: "balanced, classic or teams (default: balanced)" },
  policy: {
    value: "policy",
    help: "Form teams by this Lua script, which is read again when it changes; or default, formula or arrival",
  },
  timeout: { value: "duration", help: "When a ticket is given up, 1s to 1h (default: 30s)" },
  capacity: { value: "tickets", help: "The most that may wait, up to 200000 (default: 100000)" },
  tick: { value: "duration", help: "How often to match (default: 1s)" },
  sealEvery: { value: "duration", help: "Publish a chunk of tape this often, while anything happens (default: 1m)" },
  keepChunks: { value: "count", help: "Delete all but so many of the latest chunks (default: keep all)" },
  anchorEvery: {
    value: "duration",
    help: "Anchor the tape this often, while anything happens (default: 10m with --rpc, else never)",
  },
};

export const queueFlags = {
  policy: { value: "policy", help: "A Lua script, or default, formula or arrival (default: default)" },
  chunks: { value: "range", help: "For a tape: one chunk, or a range such as 10-20 (default: the latest)" },
  duration: { value: "duration", help: "How long players keep arriving, from 1s to 1h (default: 10m)" },
  parties: { value: "share", help: "The share of players who come in parties, from 0 to 1 (default: 0)" },
  rate: { value: "rate", help: "Arrivals a second, from 0.01 to 1000 (default: 20)" },
  receipt: { value: "file", help: "For a tape: a ticket's receipt, to see that it was not left off" },
  service: { value: "url", help: "A queue's service, whose tape is checked in place of a day" },
  tickNumber: { value: "number", help: "Which is hashed with the word to break ties (default: 1)" },
};

declare module "../../command/flags.js" {
  interface Args extends Typed<typeof serveFlags & typeof queueFlags> {}
}
