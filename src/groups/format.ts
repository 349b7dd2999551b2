import { at, range } from "../core/list.js";
import type { OneOff } from "../one-off/format.js";
import { namesOf } from "../one-off/rules/entrants.js";
import { Stream } from "../one-off/rules/stream.js";
import { groupsCodec } from "./rules/input.js";
import type { GroupDraw } from "./rules/model.js";
import { samplerOf } from "./rules/sampler.js";
import { entrants, entry, membersOf, player, reveal, tables } from "./rules/tables.js";
import { terms } from "./rules/wording.js";
import { settings } from "./settings.js";

/** Groups or lobbies, exactly uniform over all that keep the rules. Its result is each entrant's group, from 0. */
export const groupsFormat: OneOff<GroupDraw, number[]> = {
  name: "groups",
  version: 1,
  label: "Groups",
  description: "Draw groups or lobbies, with pots, clubs kept apart and hosts",
  input: groupsCodec,
  result: { encode: JSON.stringify },
  compute: (draw, word) => samplerOf(draw).draw(new Stream(word)),
  ...{ settings, terms, entrants, entry, tables, reveal, player },
  cannotProve: ["that the list, the pots and the limits are those that were announced: read them"],
  json: (draw, groupOf) => ({
    groups: membersOf(draw, groupOf).map((members) => members.map((entrant) => at(draw.ids, entrant))),
    ...namesOf(draw, range(groupOf.length)),
  }),
  read: async (reading, chosen) => (await import("./read.js")).readGroupDraw(reading, chosen),
  print: async (draw, groupOf) => (await import("./print.js")).printGroups(draw, groupOf),
  forecast: async (...given) => (await import("./forecast.js")).forecast(...given),
  trials: async () => (await import("./rules/trials.js")).trials(),
};
