// The systems `round-robin` and `double-round-robin`: Berger's tables, with the seats drawn by the first round's word.
import { at, range } from "../../core/list.js";
import { keptApartIn } from "./arrangements.js";
import { type Entrant, type Field, isGame } from "./field.js";
import { type Constraint, listed, NoLegalRoundError, RULES } from "./obstacle.js";
import type { System, Tournament } from "./tournament.js";
import { asPaired } from "./undo.js";

/** Its player. The last seat of an odd field is empty. */
type Seat = number | undefined;

interface TabledRound {
  matches: [number, number][];
  bye: number | null;
}

/** Undefined for a system that is no round robin. */
export function roundsOfRoundRobin(system: System, players: number): number | undefined {
  const cycle = Math.max(0, players - 1 + (players % 2));
  return system === "round-robin" ? cycle : system === "double-round-robin" ? 2 * cycle : undefined;
}

/**
 * The line of the table that a round from 0 plays, and in the first cycle also the reverse. With that cycle's last two
 * exchanged, nobody in a double round robin has one side three times running at the turn.
 */
function lineOf(round: number, cycle: number, isDouble: boolean): number {
  return isDouble && cycle > 1 && round < cycle && round >= cycle - 2 ? 2 * cycle - 3 - round : round % cycle;
}

/** Home and away on each board, in a round from 0. */
function boardsOf(seats: readonly Seat[], round: number, isDouble: boolean): [Seat, Seat][] {
  const cycle = seats.length - 1;
  const line = lineOf(round, cycle, isDouble);
  const pivot = (line * seats.length) / 2;
  return range(seats.length / 2).map((board) => {
    const [one, other] = [seats[(pivot + board) % cycle], seats[board === 0 ? cycle : (pivot + cycle - board) % cycle]];
    return (board === 0 && line % 2 === 1) === round >= cycle ? [one, other] : [other, one];
  });
}

function seatsByLot({ entrants }: Field): Seat[] {
  const drawn = entrants.toSorted((one, other) => (one.key() < other.key() ? -1 : 1)).map(({ player }) => player);
  return drawn.length % 2 === 0 ? drawn : [...drawn, undefined];
}

/** Read back from the first round. The empty seat goes to the first latecomer who has played, or else who is there. */
function seatsOf({ cards }: Field, tournament: Tournament): Seat[] {
  const { matches, byes } = asPaired(tournament, 1);
  const seats = [...matches.map(({ home }) => home), ...matches.map(({ away }) => away).reverse()];
  const bye = byes.find(({ kind }) => kind === "paired");
  if (bye === undefined) return seats;
  const seated = new Set([bye.player, ...seats]);
  const late = [...cards.keys()].filter((player) => !seated.has(player));
  const hasPlayed = (player: number): boolean => at(cards, player).some(({ kind }) => kind === "match");
  return [bye.player, ...seats, late.find(hasPlayed) ?? late.find((each) => !at(tournament.players, each).withdrawn)];
}

function refusal(event: Tournament, constraint: Constraint, who: number[], why: string): NoLegalRoundError {
  const named = who.map((player) => at(event.players, player));
  const message = `No legal round ${event.rounds.length + 1} exists: ${why.replace("WHO", () => listed(named))}.`;
  return new NoLegalRoundError(message, {
    constraints: [constraint],
    players: named.map(({ id }) => id),
    opponents: [],
  });
}

function cannotMeet(tournament: Tournament, pair: Entrant[]): NoLegalRoundError {
  const constraint = pair.some(({ canHost }) => canHost) ? "apart" : "hosting";
  const [rule, remedy] = RULES[constraint];
  const why = `in a round robin WHO have to meet. In the way: ${rule}. Change who takes part, or ${remedy}`;
  const who = pair.map(({ player }) => player).sort((a, b) => a - b);
  return refusal(tournament, constraint, who, why);
}

/** The lot could put any two together, and whether there is a round must not depend on it. */
function checkFirstRound({ entrants, barred }: Field, tournament: Tournament): void {
  const due = new Set(entrants.map(({ player }) => player));
  const away = tournament.players.flatMap(({ withdrawn }, player) => (withdrawn || due.has(player) ? [] : player));
  const why = "a round robin seats everybody in its first round, so WHO cannot have a bye in it";
  if (away.length > 0) throw refusal(tournament, "table", away, `${why}. Take that back, and enter the result later`);
  const guests = entrants.filter(({ canHost }) => !canHost);
  if (guests.length > 1) throw cannotMeet(tournament, guests.slice(0, 2));
  for (const [rank, [other]] of barred.entries())
    if (other !== undefined) throw cannotMeet(tournament, [at(entrants, rank), at(entrants, other)]);
}

/** Whether a match that the first cycle still has to come was played already: set by hand, or by another program. */
function hasLeftTable({ cards, round }: Field, seats: readonly Seat[], isDouble: boolean): boolean {
  const cycle = seats.length - 1;
  const places = new Map(seats.map((player, place) => [player, place]));
  // Two seats meet in the line that is their sum, and the last seat counts as its opponent's.
  const roundOf = (one: number, other: number): number => {
    const line = (one === cycle ? 2 * other : other === cycle ? 2 * one : one + other) % cycle;
    return lineOf(line, cycle, isDouble);
  };
  return seats.some(
    (player, place) =>
      player !== undefined &&
      at(cards, player).some((turn) => {
        const other = isGame(turn) ? places.get(turn.opponent) : undefined;
        return other !== undefined && roundOf(place, other) >= round;
      }),
  );
}

/** Undefined if the event has left its table. */
export function pairRoundRobin(field: Field, tournament: Tournament): TabledRound | undefined {
  const { entrants, round } = field;
  const { system } = tournament.terms;
  const isDouble = system === "double-round-robin";
  if (round === 0) checkFirstRound(field, tournament);
  const seats = round === 0 ? seatsByLot(field) : seatsOf(field, tournament);
  const ranks = new Map<Seat, number>(entrants.map(({ player }, rank) => [player, rank]));
  const seated = new Set(seats);
  const late = entrants.map(({ player }) => player).filter((player) => !seated.has(player));
  if (late.length > 0) {
    const why = "the round robin's table, which round 1 fixed, has no seat for WHO. Withdraw them, or start again";
    throw refusal(
      tournament,
      "table",
      late.sort((a, b) => a - b),
      why,
    );
  }
  if (round >= (roundsOfRoundRobin(system, seats.length) ?? 0))
    throw refusal(tournament, "table", [], "the round robin has had all of its rounds");
  if (hasLeftTable(field, seats, isDouble)) return undefined;

  const apart = keptApartIn(tournament, round + 1).map((set) => new Set(set));
  const tabled: TabledRound = { matches: [], bye: null };
  for (const board of boardsOf(seats, round, isDouble)) {
    const pair = board.flatMap((seat) => entrants[ranks.get(seat) ?? -1] ?? []);
    const [home, away] = pair;
    if (home && away) {
      const isApart = apart.some((set) => set.has(home.player) && set.has(away.player));
      if (isApart || !(home.canHost || away.canHost)) throw cannotMeet(tournament, pair);
      // A table that was read back from another program's file may have a first meeting's sides otherwise.
      const first = at(field.cards, home.player).find((turn) => turn.kind === "match" && turn.opponent === away.player);
      const hasHosted = isDouble && round >= seats.length - 1 && first?.kind === "match" && first.side === "home";
      const staysHome = home.canHost && !(hasHosted && away.canHost);
      tabled.matches.push(staysHome ? [home.player, away.player] : [away.player, home.player]);
    } else if (home && board.includes(undefined)) tabled.bye = home.player;
  }
  return tabled;
}
