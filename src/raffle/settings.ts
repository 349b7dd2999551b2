import type { Setting } from "../one-off/format.js";
import { MAX_DRAWN } from "./rules/input.js";

export const settings = {
  winners: { kind: "count", least: 1, most: MAX_DRAWN, label: "Winners", help: "How many win (default: 1)" },
  reserves: {
    ...{ kind: "count", least: 0, most: MAX_DRAWN, label: "Reserves" },
    help: "How many more to draw, in case a winner drops out (default: 0)",
  },
  weightColumn: {
    ...{ kind: "column", label: "Weights" },
    help: "The column of tickets or balances, by header or number (default: all have the same chance)",
  },
  repeats: {
    ...{ kind: "choice", choices: ["refuse", "once", "add"], label: "Repeated entrants" },
    help: "An entrant on several lines: refuse the file (the default), count them once, or add their chances up",
  },
  exclude: { kind: "file", label: "Leave out", help: "A list of those to leave out, such as the team's wallets" },
  matchCase: {
    ...{ kind: "switch", label: "Letter case matters" },
    help: "Take ids that differ only in letter case or spacing for different entrants",
  },
  decimalMark: {
    ...{ kind: "choice", choices: ["point", "comma"], label: "Decimal mark" },
    help: "What the weights have before their decimals (default: what the column shows)",
  },
} as const satisfies Record<string, Setting>;
