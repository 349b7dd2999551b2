// What is printed for the hall.
import type { Command } from "../../../command/command.js";
import { meaning, sheetFlags, type Typed } from "../../../command/flags.js";
import { pointFlags, swissFlags, termFlags } from "../flags.js";

export const paperFlags = {
  byName: { help: "List the players alphabetically, each with their match, for the wall" },
};

declare module "../../../command/flags.js" {
  interface Args extends Typed<typeof paperFlags> {}
}

const operand = { name: "file", help: "The event's file, a TRF file, or an event's evidence" };
const { format, out, overwrite } = sheetFlags;
const { round } = swissFlags;

export const paperCommands: Command[] = [
  {
    name: "crosstable",
    description: "Show the standings with each player's opponents and results, round by round",
    operand,
    flags: { round, format, out, ...pointFlags, tieBreaks: termFlags.tieBreaks, edition: termFlags.edition, overwrite },
    node: "never",
    load: async () => (await import("./crosstable.js")).crosstableAction,
  },
  {
    name: "slips",
    description: "Write a round's result slips, to print, cut and lay on the tables",
    operand,
    flags: {
      round,
      format: meaning(format, "html, csv or json (default: by the ending of --out, else html)"),
      out,
      overwrite,
    },
    node: "never",
    load: async () => (await import("./slips.js")).slipsAction,
  },
];
