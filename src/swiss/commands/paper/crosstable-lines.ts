// The standings with each player's rounds. A cell begins with no sign, which a spreadsheet would take for a formula.
import { at } from "../../../core/list.js";
import { cardsOf, HUNDREDTHS, type Turn } from "../../rules/cards.js";
import { type Standing, standingsOf } from "../../rules/standings.js";
import type { Tournament } from "../../rules/tournament.js";

const MEANINGS = {
  W: "won",
  D: "drew",
  L: "lost",
  X: "won by forfeit",
  F: "forfeited",
  "?": "no result yet",
  bye: "the pairing's bye",
  full: "a full-point bye",
  half: "a half-point bye",
  "–": "did not play",
};
const LETTERS = { win: "W", draw: "D", loss: "L" } as const;

export interface Cell {
  code: keyof typeof MEANINGS;
  /** The number of the opponent's line. */
  opponent: number | null;
  side: "home" | "away" | null;
  points: number;
}

export interface Line {
  /** From 1. Unlike a rank, it is never shared. */
  number: number;
  standing: Standing;
  cells: Cell[];
}

function codeOf(turn: Turn): Cell["code"] {
  if (turn.kind === "absent") return "–";
  if (turn.kind === "bye") return turn.bye === "paired" ? "bye" : turn.bye;
  if (turn.outcome === null) return "?";
  return turn.played ? LETTERS[turn.outcome] : turn.outcome === "win" ? "X" : "F";
}

export function crosstableOf(tournament: Tournament): Line[] {
  const [standings, cards] = [standingsOf(tournament), cardsOf(tournament)];
  const numbers: number[] = [];
  for (const [index, { player }] of standings.entries()) numbers[player] = index + 1;
  return standings.map((standing, index) => ({
    number: index + 1,
    standing,
    cells: at(cards, standing.player).map((turn) => ({
      code: codeOf(turn),
      opponent: turn.kind === "match" ? at(numbers, turn.opponent) : null,
      side: turn.kind === "match" && tournament.terms.sides !== false ? turn.side : null,
      points: turn.points / HUNDREDTHS,
    })),
  }));
}

export function cellText({ code, opponent, side }: Cell): string {
  return `${code}${opponent ?? ""}${side?.charAt(0) ?? ""}`;
}

/** Of the codes that these lines use. */
export function legendOf(lines: readonly Line[]): string[] {
  const cells = lines.flatMap((line) => line.cells);
  const used = new Set<string>(cells.map(({ code }) => code));
  const codes = Object.entries(MEANINGS).flatMap(([code, meaning]) => (used.has(code) ? `${code}: ${meaning}` : []));
  const sides = cells.some(({ side }) => side !== null) ? ", and h or a for home or away" : "";
  return cells.length === 0 ? [] : [`${codes.join("; ")}. Then the opponent's No. in this table${sides}.`];
}
