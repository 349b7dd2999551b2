// The rated queue's operations.
import { bookCommands } from "../../book/commands/index.js";
import type { Command, Group } from "../../command/command.js";
import { commonFlags, meaning, nodeFlags, rosterFlags, sendFlags } from "../../command/flags.js";
import { relayFlag } from "../../randomness/drand/commands/flags.js";
import { partyFlags, queueFlags, ruleFlags, serveFlags } from "./flags.js";

const { out, ratingColumn, seed, word } = commonFlags;
const { duration, parties, policy, rate, tickNumber } = queueFlags;
const { maxLatency, sides, size, widenEvery } = ruleFlags;
const fileFlags = { tickNumber, ...rosterFlags, ratingColumn };

const ticketFile = {
  name: "file",
  help: "The tickets: a roster with a rating, and perhaps party, region, latency and wait",
};

const commands: Command[] = [
  {
    name: "match",
    description: "Run one tick over a file of tickets",
    operand: ticketFile,
    flags: { word, ...ruleFlags, ...fileFlags },
    node: "never",
    load: async () => (await import("./tick.js")).matchAction,
  },
  {
    name: "teams",
    description: "Form teams from a file of tickets, by skill, latency and wait",
    operand: ticketFile,
    flags: {
      word,
      size: meaning(size, "Players in a team, 2 to 64"),
      policy,
      sides,
      maxLatency,
      ...partyFlags,
      widenEvery: meaning(widenEvery, "How often the gap of party size grows (default: 10s)"),
      ...fileFlags,
    },
    node: "never",
    load: async () => (await import("./tick.js")).teamsAction,
  },
  {
    name: "simulate",
    description: "Compare team policies on one simulated stream of arrivals",
    flags: {
      policy: meaning(
        policy,
        "Up to 8 names, Lua files or balanced, with commas between (default: arrival,formula,default)",
      ),
      size: meaning(size, "Players in a team, 2 to 64 (default: 2)"),
      sides,
      parties,
      ...partyFlags,
      timeout: meaning(serveFlags.timeout, "When a ticket is given up, 1s to 1h (default: never)"),
      rate,
      duration,
      seed: meaning(seed, "What the arrivals are made from, in decimal or as 0x hex (default: 0)"),
      out: meaning(out, "Also draw a chart, as SVG, in this file"),
    },
    node: "never",
    load: async () => (await import("./simulate.js")).simulateAction,
  },
  {
    name: "serve",
    description: "Serve a rated queue over HTTP. Settings that are left out stay as the queue has them",
    flags: {
      rpc: meaning(nodeFlags.rpc, "Anchor the tape through this node"),
      ...serveFlags,
      ...relayFlag,
      ...sendFlags,
    },
    node: "sometimes",
    async load() {
      (await import("../../chain/optional.js")).checkInstalled("The queue's service");
      return (await import("./serve.js")).serveAction;
    },
  },
  ...bookCommands({
    group: "queue",
    serves: "events and queues",
    deployWith: "`swiss deploy` or `queue deploy`",
    next: "serve --anchor-every 10m",
  }),
];

export const queueGroup: Group = {
  name: "queue",
  description: "Match players by rating or form teams: offline, or as a service",
  commands,
  shortcuts: ["teams", "simulate", "serve"],
};
