// A raffle in words and rows.
import { counted, listed } from "../../core/counts.js";
import type { Reveal, Table } from "../../core/format.js";
import { at } from "../../core/list.js";
import {
  entrantCells,
  entrantHeader,
  entrantLabel,
  type Entrants,
  findEntrants,
  listing,
  lookAlikesAmong,
} from "../../one-off/rules/entrants.js";
import { exactly, formatChance, playerTable, type Told } from "../../one-off/rules/odds.js";
import { countEligible, type Raffle } from "./input.js";
import { oddsOf } from "./odds.js";
import { sumOf } from "./weights.js";

function placeOf({ winners }: Raffle, place: number): string {
  return place < winners ? `Winner ${place + 1}` : `Reserve ${place - winners + 1}`;
}

function weightColumn({ weights }: Raffle): { header: string[]; cells: (entrant: number) => string[] } {
  return { header: weights ? ["Weight"] : [], cells: (entrant) => (weights ? [at(weights, entrant)] : []) };
}

const { entrants, entry } = listing(weightColumn);

export { entrants };

export function terms(raffle: Raffle): string[] {
  const { ids, winners, reserves, weights, excluded } = raffle;
  const drawn = counted(winners, "winner") + (reserves > 0 ? ` and ${counted(reserves, "reserve")}` : "");
  const weightless = ids.length - countEligible(raffle);
  return [
    `${drawn} from ${counted(ids.length, "entrant")}, and nobody twice.`,
    weights ? `Chances go by weight, and the weights add up to ${sumOf(weights)}.` : "All have the same chance.",
    ...(weightless > 0
      ? [`${counted(weightless, "entrant has", "entrants have")} a weight of 0, and cannot win.`]
      : []),
    ...(excluded.length > 0
      ? [`The organiser left out ${counted(excluded.length, "more", "more")}: ${listed(excluded)}.`]
      : []),
    ...lookAlikesAmong(ids, "entrants"),
  ];
}

export function tables(raffle: Raffle, drawn: readonly number[]): Table[] {
  const { header, cells } = weightColumn(raffle);
  const rows = drawn.map((entrant, place) => [
    placeOf(raffle, place),
    ...entrantCells(raffle, entrant),
    ...cells(entrant),
  ]);
  return [{ title: "The winners", header: ["Place", ...entrantHeader(raffle), ...header], rows }];
}

export function reveal(raffle: Raffle, drawn: readonly number[]): Reveal {
  return {
    boxes: raffle.reserves > 0 ? ["Winners", "Reserves"] : ["Winners"],
    balls: drawn.map((entrant, place) => ({
      box: Number(place >= raffle.winners),
      entrant: entrantLabel(raffle, entrant),
      note: placeOf(raffle, place),
    })),
  };
}

/** With those who were left out, who come last. They are sought together, or an entrant's like name would hide theirs. */
function everybody({ ids, names, excluded }: Raffle): Entrants {
  return { ids: [...ids, ...excluded], names };
}

const LEFT_OUT = "Left out by the organiser";

export function entryOf(raffle: Raffle, asked: string): Table | undefined {
  const all = everybody(raffle);
  const leftOut = findEntrants(all, asked).filter((each) => each >= raffle.ids.length);
  if (leftOut.length === 0) return entry(raffle, asked);
  return {
    title: "Your entry",
    header: ["Entrant", "Entry"],
    rows: leftOut.map((each) => [at(all.ids, each), LEFT_OUT]),
  };
}

export function player(raffle: Raffle, drawn: readonly number[], asked: string): Table | undefined {
  const all = everybody(raffle);
  const told = findEntrants(all, asked).map((entrant): Told => {
    if (entrant >= raffle.ids.length) return { entrant, result: LEFT_OUT, ...exactly(0) };
    const [place, { first, winning, margin }] = [drawn.indexOf(entrant), oddsOf(raffle, entrant)];
    const remarks = [
      " to win",
      ...(raffle.winners > 1 ? [`${formatChance(first)} to be drawn first`] : []),
      ...(raffle.weights ? [`with a weight of ${at(raffle.weights, entrant)}`] : []),
    ];
    return {
      entrant,
      result: place < 0 ? "Not drawn" : placeOf(raffle, place),
      chance: winning,
      margin,
      remark: remarks.join(", "),
    };
  });
  return playerTable(all, told);
}
