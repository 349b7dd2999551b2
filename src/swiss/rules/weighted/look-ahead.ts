// In a small field: the best round after which the rounds to come can still be played.
import { at, range } from "../../../core/list.js";
import { grantedFull, keptApartIn, playersDue } from "../arrangements.js";
import { cardsOf } from "../cards.js";
import { type Field, hadBye, isGame } from "../field.js";
import { MAX_ROUNDS, type Tournament } from "../tournament.js";
import type { Choice, Pair } from "./choice.js";
import { type Demand, Scheduler } from "./schedule.js";

export const MAX_LOOKED_AHEAD = 16;

/** To tell how many rounds can be played; to tell whether they can after some matches; and for all of the latter. */
const [HORIZON_STEPS, TRIAL_STEPS, ALL_TRIALS_STEPS] = [100_000, 5_000, 150_000];
/** More than any criterion's sum, so that one long number holds them all in order. */
const BITS_OF_A_SUM = 32n;

/** Those who have not withdrawn. In a schedule a player is their place in this list, and the bye comes after them. */
export function remainingPlayers({ players }: Tournament): number[] {
  return players.flatMap(({ withdrawn }, player) => (withdrawn ? [] : player));
}

function demandsOf(tournament: Tournament, count: number): Demand[] {
  const cards = cardsOf(tournament);
  const remaining = remainingPlayers(tournament);
  const bye = 1 << remaining.length;
  const setOf = (players: readonly number[]): number =>
    remaining.reduce((set, player, place) => (players.includes(player) ? set | (1 << place) : set), 0);
  const guests = setOf(remaining.filter((player) => !at(tournament.players, player).canHost));
  let mayHaveBye = setOf(remaining.filter((player) => !hadBye(at(cards, player))));
  const unmet = remaining.map((player) => {
    const met = at(cards, player).flatMap((turn) => (isGame(turn) ? turn.opponent : []));
    return bye - 1 - setOf([player, ...met]);
  });
  return range(count).map((ahead) => {
    const round = tournament.rounds.length + 1 + ahead;
    const due = playersDue(tournament, round);
    const apart = [guests, ...keptApartIn(tournament, round).map(setOf)];
    mayHaveBye &= ~setOf(grantedFull(tournament, round));
    const allowed = unmet.map((all, place) =>
      apart.reduce(
        (left, set) => ((set >> place) & 1 ? left & ~set : left),
        all | ((mayHaveBye >> place) & 1 ? bye : 0),
      ),
    );
    return { due: setOf(due) | (due.length % 2 === 1 ? bye : 0), allowed: [...allowed, mayHaveBye] };
  });
}

/** As many of the planned rounds as can be played, from the next on, and a first round that shows it. */
export function horizonOf(tournament: Tournament): { demands: Demand[]; proof: Pair[] } {
  const played = tournament.rounds.length;
  const planned = tournament.terms.plannedRounds ?? Math.min(MAX_ROUNDS, played + MAX_LOOKED_AHEAD);
  const all = demandsOf(tournament, Math.max(1, planned - played));
  const whole = new Scheduler(all, []).find(HORIZON_STEPS);
  if (whole) return { demands: all, proof: whole };
  let longest = { demands: [] as Demand[], proof: [] as Pair[] };
  for (let count = 1; count < all.length; count++) {
    const demands = all.slice(0, count);
    const proof = new Scheduler(demands, []).find(HORIZON_STEPS);
    if (proof === undefined) break;
    longest = { demands, proof };
  }
  return longest;
}

/** The start of a round, in seats. */
interface Opening {
  pairs: Pair[];
  open: number[];
  cost: bigint;
  /** The cost of the best round that starts so, whatever comes after it. */
  bound: bigint;
  /** A letter for each pair: how far down the list of those wanted it is. */
  turns: string;
  /** In a schedule's places: a round that leaves the others playable, and has all of the pairs but perhaps the last. */
  proof: Pair[];
}

/** Gives the openings that have one more pair, and can be finished. */
function continuer(choice: Choice): (opening: Opening) => Opening[] {
  const costs = choice.seats.map((one) =>
    choice.seats.map((other) =>
      one < other && choice.mayMatch(one, other)
        ? choice.criteria.reduce((sum, criterion) => (sum << BITS_OF_A_SUM) + BigInt(criterion(one, other)), 0n)
        : undefined,
    ),
  );
  const known = new Map<number, bigint | undefined>([[0, 0n]]);
  const leastFor = (open: number): bigint | undefined => {
    if (known.has(open)) return known.get(open);
    const first = 31 - Math.clz32(open & -open);
    let least: bigint | undefined;
    at(costs, first).forEach((cost, other) => {
      if (cost === undefined || ((open >> other) & 1) === 0) return;
      const rest = leastFor(open ^ (1 << first) ^ (1 << other));
      if (rest !== undefined && (least === undefined || cost + rest < least)) least = cost + rest;
    });
    known.set(open, least);
    return least;
  };
  return (from) => {
    const [seat, wanted] = choice.nextToChoose(from.open);
    return wanted.flatMap((mate, turn): Opening | [] => {
      const open = from.open.filter((other) => other !== seat && other !== mate);
      const rest = leastFor(open.reduce((set, other) => set | (1 << other), 0));
      if (rest === undefined) return [];
      const cost = from.cost + (at(costs, Math.min(seat, mate))[Math.max(seat, mate)] as bigint);
      const turns = from.turns + String.fromCharCode(65 + turn);
      return { pairs: [...from.pairs, [seat, mate]], open, cost, bound: cost + rest, turns, proof: from.proof };
    });
  };
}

function bestLast(one: Opening, other: Opening): number {
  return (one.bound === other.bound ? one.turns < other.turns : one.bound < other.bound) ? 1 : -1;
}

/** In seats. A legal round must exist. */
export function bestWithFuture(choice: Choice, field: Field, tournament: Tournament): Pair[] {
  const { demands, proof } = horizonOf(tournament);
  if (demands.length <= 1) return choice.best();
  const remaining = remainingPlayers(tournament);
  const places = [...choice.ranks.map((rank) => remaining.indexOf(at(field.entrants, rank).player)), remaining.length];
  let stepsLeft = ALL_TRIALS_STEPS;
  const proofOf = (opening: Opening): Pair[] | undefined => {
    const fixed = opening.pairs.map(([one, other]): Pair => [at(places, one), at(places, other)]);
    const last = fixed.at(-1);
    const isShown = !last || opening.proof.some((pair) => pair.includes(last[0]) && pair.includes(last[1]));
    if (isShown) return opening.proof;
    if (stepsLeft <= 0) return undefined;
    const scheduler = new Scheduler(demands, fixed);
    const found = scheduler.find(TRIAL_STEPS);
    stepsLeft -= scheduler.steps;
    return found;
  };

  const continuations = continuer(choice);
  const queue: Opening[] = [{ pairs: [], open: choice.seats, cost: 0n, bound: 0n, turns: "", proof }];
  for (;;) {
    // An opening that has a proof leaves one in the queue that the same proof covers, so it is never empty.
    const opening = queue.pop() as Opening;
    const shown = proofOf(opening);
    if (shown === undefined) continue;
    if (opening.open.length === 0) return opening.pairs;
    queue.push(...continuations({ ...opening, proof: shown }));
    queue.sort(bestLast);
  }
}
