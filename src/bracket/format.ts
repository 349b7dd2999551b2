import { at, range } from "../core/list.js";
import type { OneOff } from "../one-off/format.js";
import { namesOf } from "../one-off/rules/entrants.js";
import { Stream } from "../one-off/rules/stream.js";
import { drawBracket } from "./rules/draw.js";
import { type Bracket, bracketCodec, type Slots } from "./rules/input.js";
import { clashesOf, entrants, entry, player, reveal, tables, terms } from "./rules/tables.js";
import { settings } from "./settings.js";

/** A knock-out with seeds, byes and clubs kept apart. Its result is who stands on each line, from the top. */
export const bracketFormat: OneOff<Bracket, Slots> = {
  name: "bracket",
  version: 1,
  label: "Knock-out bracket",
  description: "Draw a knock-out with seeds and byes, from a list or a Swiss event's standings",
  input: bracketCodec,
  result: { encode: JSON.stringify },
  compute: (bracket, word) => drawBracket(bracket, new Stream(word)),
  ...{ settings, terms, entrants, entry, tables, reveal, player },
  cannotProve: ["that the list, the seeding and the clubs are those that were announced: read them"],
  json: (bracket, slots) => ({
    slots: slots.map((entrant) => (entrant === null ? null : at(bracket.ids, entrant))),
    seeds: bracket.seeds.map((entrant) => at(bracket.ids, entrant)),
    ...namesOf(bracket, range(bracket.ids.length)),
    ...(bracket.clubs && { apart: { inside: clashesOf(bracket, slots).length } }),
  }),
  read: async (reading, chosen) => (await import("./read.js")).readBracket(reading, chosen),
  print: async (bracket, slots) => (await import("./print.js")).printBracket(bracket, slots),
  trials: async () => (await import("./rules/trials.js")).trials(),
};
