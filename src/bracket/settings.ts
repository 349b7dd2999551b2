import type { Setting } from "../one-off/format.js";
import { MAX_ENTRANTS } from "./rules/input.js";

export const settings = {
  seeds: {
    ...{ kind: "count", least: 0, most: MAX_ENTRANTS, label: "Seeds" },
    help: "How many are seeded: the first rows, unless a column says otherwise (default: all that such a column ranks)",
  },
  apart: {
    ...{ kind: "column", label: "Keep apart" },
    help: "Keep those with the same value in this column from meeting in the first round",
  },
  top: {
    ...{ kind: "count", least: 2, most: MAX_ENTRANTS, label: "Only the top" },
    help: "Take only this many of the best, as from a Swiss event's standings",
  },
  seedColumn: {
    ...{ kind: "column", label: "Seeding" },
    help: "The column that ranks the entrants, 1 for the best (default: seed, or rank)",
  },
  ratingColumn: {
    kind: "column",
    label: "Ratings",
    help: "Rank the entrants by this column instead, the highest first",
  },
  ranked: {
    ...{ kind: "switch", label: "Seeds by rank" },
    help: "Do not draw the seeds within their tiers: 1 meets 8, 2 meets 7, and so on",
  },
} as const satisfies Record<string, Setting>;
