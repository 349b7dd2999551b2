import type { Command } from "../../command/command.js";
import { commonFlags, meaning } from "../../command/flags.js";
import { networkFlag } from "../drand/commands/flags.js";

export const proofCommand: Command = {
  name: "proof",
  description: "Check one Chainlink VRF proof, or one drand beacon",
  operand: { name: "file", help: "JSON, as {blockHash, proof} or {round, signature}" },
  flags: { drand: meaning(networkFlag.drand, "A beacon's network: quicknet (the default) or local") },
  node: "never",
  load: async () => (await import("./proof.js")).proofAction,
};

export const relayCommand: Command = {
  name: "relay",
  description: "Run a beacon whose key is public on this machine, to try drand's commands on",
  flags: { port: meaning(commonFlags.port, `${commonFlags.port.help} (default: 8651)`) },
  node: "never",
  load: async () => (await import("../drand/commands/relay.js")).relayAction,
};
