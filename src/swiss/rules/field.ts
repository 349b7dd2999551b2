// The players of the next round in rank order, with all that their past decides.
import { concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { at } from "../../core/list.js";
import { hashBytes, hexWords } from "../../core/words.js";
import { keptApartIn, playersDue } from "./arrangements.js";
import { cardsOf, totalOf, type Turn } from "./cards.js";
import { CANNOT_HOST, type Graph } from "./matching/graph.js";
import type { Tournament } from "./tournament.js";

export interface Entrant {
  /** The index among the event's players. */
  player: number;
  points: number;
  rating: number;
  canHost: boolean;
  opponents: number[];
  /** The opponents whom they may not meet again. */
  met: number[];
  homeMatches: number;
  hadBye: boolean;
  /** A hash of the word and the id, in hex. */
  key: () => string;
}

export interface Field extends Graph {
  entrants: Entrant[];
  /** How many rounds there have been. */
  round: number;
  /** Of all the event's players, by their index. */
  cards: Turn[][];
}

/** A round, in ranks. The higher-ranked of each pair comes first. */
export interface Seating {
  pairs: [number, number][];
  bye: number | null;
}

/** A match that was played, or has no result yet and so is expected to be. */
export function isGame(turn: Turn): turn is Turn & { kind: "match" } {
  return turn.kind === "match" && (turn.played || turn.outcome === null);
}

export function hadBye(card: readonly Turn[]): boolean {
  return card.some((turn) => turn.kind === "bye" && turn.bye !== "half");
}

function entrantOf({ players, terms }: Tournament, player: number, card: readonly Turn[], word: Uint8Array): Entrant {
  const { id, rating, canHost } = at(players, player);
  const forfeitIsMeeting = terms.system === "grouped" || terms.system === "classic";
  const matches = card.filter((turn) => turn.kind === "match");
  let key: string | undefined;
  return {
    player,
    points: totalOf(card),
    rating,
    canHost,
    opponents: matches.map(({ opponent }) => opponent),
    met: (forfeitIsMeeting ? matches : matches.filter(isGame)).map(({ opponent }) => opponent),
    homeMatches: matches.filter(({ side }) => side === "home").length,
    hadBye: hadBye(card),
    // Only a tie needs it, and hashing costs more than all the rest.
    key: () => (key ??= hashBytes(concatBytes(word, utf8ToBytes(id)))),
  };
}

function byRank(one: Entrant, other: Entrant): number {
  return (
    other.points - one.points ||
    other.rating - one.rating ||
    other.opponents.length - one.opponents.length ||
    (one.key() < other.key() ? -1 : 1)
  );
}

export function fieldOf(tournament: Tournament, word: bigint): Field {
  const round = tournament.rounds.length;
  const [cards, wordBytes] = [cardsOf(tournament), hexToBytes(hexWords([word]))];
  const entrants = playersDue(tournament)
    .map((player) => entrantOf(tournament, player, at(cards, player), wordBytes))
    .sort(byRank);
  const ranks = new Map(entrants.map(({ player }, rank) => [player, rank]));
  const ranksOf = (players: readonly number[]): number[] =>
    players.map((player) => ranks.get(player)).filter((rank) => rank !== undefined);
  const barred = entrants.map(({ met }) => new Set(ranksOf(met)));
  for (const set of keptApartIn(tournament, round + 1).map(ranksOf))
    for (const one of set) for (const other of set) if (one !== other) at(barred, one).add(other);
  const traits = Uint8Array.from(entrants, ({ canHost }) => (canHost ? 0 : CANNOT_HOST));
  return { entrants, round, cards, traits, barred };
}

/** Whether the word puts the higher-ranked of a pair at home. The keys' last bits have had no say in the ranking. */
export function winsToss(higher: Entrant, lower: Entrant): boolean {
  const lastBit = ({ key }: Entrant): number => parseInt(key().slice(-1), 16) % 2;
  return lastBit(higher) === lastBit(lower);
}

/** Whether the higher-ranked of a pair is at home. */
export function isAtHome(higher: Entrant, lower: Entrant): boolean {
  if (higher.canHost !== lower.canHost) return higher.canHost;
  if (higher.homeMatches !== lower.homeMatches) return higher.homeMatches < lower.homeMatches;
  // With home matches equal, more matches are more away matches.
  if (higher.opponents.length !== lower.opponents.length) return higher.opponents.length > lower.opponents.length;
  return winsToss(higher, lower);
}
