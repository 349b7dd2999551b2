import { counted } from "../core/counts.js";
import { at } from "../core/list.js";
import { shownId } from "../core/wallets.js";
import type { Chosen, OneOff, Reading, Setting } from "../one-off/format.js";
import { lookAlikesAmong } from "../one-off/rules/entrants.js";
import { apartJson, apartLines, type Grouping, groupingOf } from "./grouping.js";
import { pairingJson } from "./pairing-json.js";
import { CLASSIC_IS_UNEVEN } from "./rules/apart.js";
import { pairUp } from "./rules/draw.js";
import { entrants, entry, player, reveal, tables } from "./rules/pair-tables.js";
import { type Pairs, pairsCodec, seating } from "./rules/pairs.js";
import { type Rule, RULES } from "./rules/rolls.js";

const settings = {
  apart: {
    ...{ kind: "column", label: "Keep apart" },
    help: "Keep apart the players who have the same value in this column, by header or number",
  },
  rule: { kind: "choice", choices: RULES, label: "Rule", help: "uniform or classic (default: uniform)" },
} as const satisfies Record<string, Setting>;

/** It reads a file as enrolling does, so that it can repeat a day's draw. */
function read({ withSheet, note }: Reading, { apart, rule = "uniform" }: Chosen<typeof settings>): Promise<Pairs> {
  return withSheet(
    { groupColumn: apart, isAnyList: false },
    ({ roster: { kind, entries }, entrants: { ids, names } }) => {
      const venues = new Set(entries.map(({ venue }) => venue?.toLowerCase())).size;
      if (venues > 1) note(`The file has ${venues} venues. Here all its players are drawn as one.`);
      const groups = apart === undefined ? null : entries.map(({ groupName = "" }) => groupName);
      return { rule: rule as Rule, kind, ids: kind === "ids" ? ids.map(shownId) : ids, names, groups };
    },
  );
}

function groupingIn(groups: readonly string[]): Grouping {
  return groupingOf(groups.map((name) => ({ group: name === "" ? undefined : name })));
}

function json({ rule, kind, ids, names, groups }: Pairs, seats: readonly number[]): object {
  const players = kind === "ids" ? ids.map((id) => (id.startsWith("0x") ? String(BigInt(id)) : id)) : ids;
  const labels = new Map(names?.flatMap((name, place) => (name === "" ? [] : [[at(players, place), name]])));
  const addresses = new Map(ids.flatMap((id, place) => (id === players[place] ? [] : [[at(players, place), id]])));
  const pairing = pairUp(seats.map((place) => at(players, place)));
  return {
    rule,
    ...pairingJson(pairing, labels, (id) => addresses.get(id) ?? id),
    ...(groups && apartJson(groupingIn(groups))),
  };
}

/** The daily draw's pairs, drawn once from a file. Its result is the players' places in the list, two to a match. */
export const pairFormat: OneOff<Pairs, number[]> = {
  name: "pair",
  version: 1,
  label: "Pairs",
  description: "Draw a roster file into matches, as a day's draw does from the file's order",
  input: pairsCodec,
  result: { encode: JSON.stringify },
  compute: (pairs, word) => [...seating(pairs)(word)],
  ...{ settings, read, entrants, entry, tables, reveal, player, json },
  terms: ({ ids, rule, groups }) => [
    `${counted(ids.length, "player")}, paired by the rule ${rule}${rule === "classic" ? ", which is biased in who is player one" : ""}.`,
    ...(groups && rule === "classic" ? [CLASSIC_IS_UNEVEN] : []),
    ...lookAlikesAmong(ids, "players"),
    ...(groups ? lookAlikesAmong([...new Set(groups)].filter(Boolean), "groups") : []),
    ...(groups ? apartLines(groupingIn(groups)) : []),
  ],
  cannotProve: ["that the list is the one that was announced: check your own entry"],
};
