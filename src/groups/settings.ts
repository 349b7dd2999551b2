import type { Setting } from "../one-off/format.js";
import { MAX_ENTRANTS } from "./rules/model.js";

export const settings = {
  size: { kind: "count", least: 1, most: MAX_ENTRANTS, label: "Size of a group", help: "The most entrants in a group" },
  count: {
    kind: "count",
    least: 1,
    most: MAX_ENTRANTS,
    label: "Number of groups",
    help: "How many groups, in place of their size",
  },
  potColumn: {
    kind: "column",
    label: "Pots",
    help: "The column of pots, each of which is spread evenly over the groups",
  },
  apart: {
    ...{ kind: "column", isList: true, label: "Keep apart" },
    help: "Allow a group one entrant of each value in this column. A cell may have several, with | between",
  },
  limit: {
    ...{ kind: "text", isList: true, label: "Limits", example: "confederation=UEFA:1-2" },
    help: "COLUMN=VALUE:MIN-MAX, for how many with that value each group has. The value * is every value",
  },
  fix: {
    ...{ kind: "text", isList: true, label: "Fixed entrants", example: "Qatar=A" },
    help: "ENTRANT=GROUP, for one whose group is not drawn, such as a host",
  },
  fixedColumn: { kind: "column", label: "Fixed groups", help: "The column that has the group of those who are fixed" },
} as const satisfies Record<string, Setting>;
