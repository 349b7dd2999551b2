import type { Command } from "../../command/command.js";
import { commonFlags, meaning, sheetFlags } from "../../command/flags.js";
import { oracleFlags } from "../../randomness/chainlink/commands/flags.js";
import { beaconFlags } from "../../randomness/drand/commands/flags.js";
import type { Known } from "./finish.js";
import { fingerprintFlag } from "./flags.js";

export function finishCommand(loadKnown: () => Promise<Known>): Command {
  return {
    name: "finish",
    description: "Complete a commitment's file with drand's beacon, which anybody may, and verify it",
    operand: { name: "file", help: "The file that --commit wrote" },
    flags: {
      ...fingerprintFlag,
      player: commonFlags.player,
      ...sheetFlags,
      ...beaconFlags,
      wait: meaning(oracleFlags.wait, "How long to wait for the beacon (default: up to 10m for its time)"),
    },
    node: "never",
    async load() {
      const [{ finishAction }, known] = await Promise.all([import("./finish.js"), loadKnown()]);
      return (context, file = "") => finishAction(context, file, known);
    },
  };
}
