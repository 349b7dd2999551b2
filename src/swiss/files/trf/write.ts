// Writes TRF-16 in its exact columns, with JaVaFo's extensions for what it cannot say.
import { withCommas } from "../../../core/counts.js";
import { InputError } from "../../../core/errors.js";
import { at, range } from "../../../core/list.js";
import { shownId } from "../../../core/wallets.js";
import { quoted } from "../../../files/terminal.js";
import { grantsFor, setsApart } from "../../rules/arrangements.js";
import { cardsOf, HUNDREDTHS, totalOf, type Turn } from "../../rules/cards.js";
import {
  DEFAULT_TERMS,
  MAX_ROUNDS,
  nameOf,
  type Player,
  type Points,
  type Tournament,
  UNRATED,
} from "../../rules/tournament.js";
import { isStartingRank, type PlayerDetails, TEAM_CODE, type TrfDetails } from "./details.js";
import { COLUMNS, MAX_NUMBER, ROUNDS_PLAYED, widthOf, withPlainSpaces } from "./layout.js";

const BYE_SIGNS = { paired: "U", full: "F", half: "H", zero: "Z" } as const;
const SIGNS = {
  rated: { win: "1", draw: "=", loss: "0" },
  unrated: { win: "W", draw: "D", loss: "L" },
  forfeit: { win: "+", draw: "=", loss: "-" },
} as const;
const WITHDRAWALS_PER_LINE = 15;
const WAY_OUT = "Export the event in another format, such as CSV.";

/** `ranks[player]` is the place in the standings. Throws an InputError if the event does not fit the format. */
export function formatTrf(tournament: Tournament, options: { ranks: readonly number[]; details?: TrfDetails }): string {
  const { terms, players, rounds } = tournament;
  if (players.length > MAX_NUMBER) {
    throw new InputError(
      `A TRF file holds ${withCommas(MAX_NUMBER)} players at most, and the event has ${withCommas(players.length)}. ${WAY_OUT}`,
    );
  }
  const keepsIds = players.every(({ id }) => isStartingRank(id));
  const order = [...players.keys()].sort((a, b) =>
    keepsIds ? Number(at(players, a).id) - Number(at(players, b).id) : at(players, b).rating - at(players, a).rating,
  );
  const numbers = players.map(({ id }) => id);
  if (!keepsIds) for (const [place, player] of order.entries()) numbers[player] = String(place + 1);

  const known = new Map(Object.entries(options.details?.players ?? {}));
  const detailsOf = ({ id }: Player): PlayerDetails => known.get(id) ?? {};
  const isRated = (player: Player): boolean =>
    player.rating > 0 && !(detailsOf(player).unrated === true && player.rating === UNRATED.rating);
  const cards = cardsOf(tournament);
  const toCome = range(MAX_ROUNDS - rounds.length).map((later) => grantsFor(tournament, rounds.length + later + 1));
  const playerLines = order.map((index) => {
    const [player, turns] = [at(players, index), at(cards, index)];
    const { sex, title, federation, fideId, birthDate, unratedRounds = [] } = detailsOf(player);
    if (player.rating > MAX_NUMBER) {
      throw new InputError(
        `${quoted(nameOf(player))} is rated ${player.rating}, and a TRF file holds ratings up to ${MAX_NUMBER}. ${WAY_OUT}`,
      );
    }
    const fields = [
      "001",
      right("startingRank", at(numbers, index)),
      left("sex", sex) + right("title", title),
      left("name", player.name === "" && !keepsIds ? shownId(player.id) : player.name),
      right("rating", isRated(player) ? String(player.rating) : ""),
      left("federation", federation),
      right("fideId", fideId),
      left("birthDate", birthDate),
      right("points", pointsText(player, totalOf(turns))),
      right("place", String(at(options.ranks, index))),
    ];
    const cells = turns.map((turn, round) => cellText(turn, numbers, !unratedRounds.includes(round + 1)));
    const granted = toCome.map((grants) => grants.get(index));
    const ahead = granted
      .slice(0, granted.findLastIndex(Boolean) + 1)
      .map((grant) => (grant ? `0000 - ${BYE_SIGNS[grant]}` : " ".repeat(8)));
    return [fields.join(" "), ...cells, ...ahead].join("  ");
  });

  const kept = (options.details?.headers ?? []).map(({ code, text }) => `${code} ${withPlainSpaces(text)}`);
  const isTeam = (line: string): boolean => line.startsWith(TEAM_CODE);
  const headers = [
    `012 ${withPlainSpaces(terms.title)}`,
    `062 ${players.length}`,
    `072 ${players.filter(isRated).length}`,
    ...kept.filter((line) => !isTeam(line)),
  ].sort((a, b) => parseInt(a, 10) - parseInt(b, 10));
  const lastIsPaired = cards.some((turns) => {
    const turn = turns.at(-1);
    return !turn || turn.kind === "match" || (turn.kind === "bye" && turn.bye === "paired");
  });
  const lines = [
    ...headers,
    ...(terms.plannedRounds === null ? [] : [`XXR ${terms.plannedRounds}`]),
    ...scoringLines(terms.points),
    ...(lastIsPaired ? [] : [`${ROUNDS_PLAYED} ${rounds.length}`]),
    ...playerLines,
    // Teams list starting ranks, which must still mean the same players.
    ...(keepsIds ? kept.filter(isTeam) : []),
    ...apartLines(tournament, numbers),
    ...withdrawalLines(order.filter((player) => at(players, player).withdrawn).map((player) => at(numbers, player))),
  ];
  // The specification asks for a CR, and most readers for an LF.
  return lines.map((line) => `${line}\r\n`).join("");
}

/** A column is a code point, as pairing engines count. */
function fitted(field: keyof typeof COLUMNS, text: string): [text: string, padding: string] {
  const plain = withPlainSpaces(text).normalize("NFC").replace(/ +/g, " ").trim();
  const characters = Array.from(plain).slice(0, widthOf(field));
  return [characters.join(""), " ".repeat(widthOf(field) - characters.length)];
}

function left(field: keyof typeof COLUMNS, text = ""): string {
  return fitted(field, text).join("");
}

function right(field: keyof typeof COLUMNS, text = ""): string {
  return fitted(field, text).reverse().join("");
}

function decimal(points: number): string {
  return points.toFixed(2).replace(/0$/, "");
}

function pointsText(player: Player, hundredths: number): string {
  const text = decimal(hundredths / HUNDREDTHS);
  if (text.length <= widthOf("points")) return text;
  throw new InputError(
    `${quoted(nameOf(player))} has ${text} points, and a TRF file has four columns for them. ${WAY_OUT}`,
  );
}

function cellText(turn: Turn, numbers: readonly string[], isRated: boolean): string {
  if (turn.kind !== "match") return `0000 - ${turn.kind === "bye" ? BYE_SIGNS[turn.bye] : "Z"}`;
  const signs = turn.played ? SIGNS[isRated ? "rated" : "unrated"] : SIGNS.forfeit;
  const opponent = at(numbers, turn.opponent).padStart(widthOf("opponent"));
  return `${opponent} ${turn.side === "home" ? "w" : "b"} ${turn.outcome === null ? " " : signs[turn.outcome]}`;
}

/** Spells every code out, because not every reader knows the shortcuts W and D. */
function scoringLines({ win, draw, bye }: Points): string[] {
  const usual = DEFAULT_TERMS.points;
  if (win === usual.win && draw === usual.draw && bye === usual.bye) return [];
  const values = { WW: win, BW: win, FW: win, FPB: win, WD: draw, BD: draw, HPB: draw, PAB: bye };
  return [["XXS", ...Object.entries(values).map(([code, value]) => `${code}=${decimal(value)}`)].join(" ")];
}

function apartLines(tournament: Tournament, numbers: readonly string[]): string[] {
  return setsApart(tournament)
    .filter(({ until }) => until > tournament.rounds.length)
    .map(({ players, until }) => {
      const list = players.map((player) => at(numbers, player).padStart(widthOf("opponent"))).join(" ");
      return until === MAX_ROUNDS ? `XXP ${list}` : `260 001 ${String(until).padStart(3, "0")} ${list}`;
    });
}

function withdrawalLines(numbers: readonly string[]): string[] {
  return Array.from({ length: Math.ceil(numbers.length / WITHDRAWALS_PER_LINE) }, (_, line) =>
    ["XXZ", ...numbers.slice(line * WITHDRAWALS_PER_LINE, (line + 1) * WITHDRAWALS_PER_LINE)].join(" "),
  );
}
