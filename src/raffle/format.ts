import { at } from "../core/list.js";
import type { OneOff } from "../one-off/format.js";
import { namesOf } from "../one-off/rules/entrants.js";
import { drawRaffle } from "./rules/draw.js";
import { type Raffle, raffleCodec } from "./rules/input.js";
import { entrants, entryOf, player, reveal, tables, terms } from "./rules/tables.js";
import { settings } from "./settings.js";

/** Winners in order, with reserves and exact weights. Its result is their places in the list of entrants. */
export const raffleFormat: OneOff<Raffle, number[]> = {
  name: "raffle",
  version: 1,
  label: "Raffle",
  description: "Draw winners from a list of holders, a form's export or a list of names",
  input: raffleCodec,
  result: { encode: JSON.stringify },
  compute: drawRaffle,
  ...{ settings, terms, entrants, entry: entryOf, tables, reveal, player },
  cannotProve: [
    "that the list and its weights are right, or that each entrant is another person: check your own entry",
  ],
  json(raffle, drawn) {
    const ids = drawn.map((entrant) => at(raffle.ids, entrant));
    const [winners, reserves] = [ids.slice(0, raffle.winners), ids.slice(raffle.winners)];
    return { winners, reserves, ...namesOf(raffle, drawn), entrants: raffle.ids.length, excluded: raffle.excluded };
  },
  read: async (reading, chosen) => (await import("./read.js")).readRaffle(reading, chosen),
  trials: async () => (await import("./rules/trials.js")).trials(),
};
