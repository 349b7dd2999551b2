// A field too large to weigh every pair: plain matches are made from the top down, until a few of each score are left.
import { at } from "../../../core/list.js";
import type { Field, Seating } from "../field.js";
import { byeCandidates, candidates, openRound, placeAtTurn, sizeOfTopGroup } from "../grouped.js";
import type { Layout } from "../classic-byes.js";
import { type Graph, mayMeet, NEEDS_AWAY, NEEDS_HOME } from "../matching/graph.js";
import { type Claim, GUEST, MILD, NEED } from "./claims.js";
import { wonByForfeit } from "./criteria.js";

export const MAX_WEIGHED = 128;

const CLAIMS = [-4, -3, -2, -1, 0, 1, 2, 3];

/** Whether a claim is on the side of `level`, and at least as strong. */
function reaches(claim: Claim, level: Claim): boolean {
  return claim * level >= level * level;
}

/** How many of some players have each claim. Only half of them can have a side, so that tells how many are denied. */
class Tally {
  private readonly counts = CLAIMS.map(() => 0);

  constructor(claims: readonly Claim[]) {
    for (const claim of claims) this.add(claim, 1);
  }

  add(claim: Claim, count: number): void {
    this.counts[claim + GUEST] = at(this.counts, claim + GUEST) + count;
  }

  /** Of the claims that are true in a list like that of `thriftyWith`. */
  hasAny(wanted: readonly boolean[]): boolean {
    return this.counts.some((count, index) => count > 0 && wanted[index]);
  }

  /** By how many those who reach a level outnumber the others. */
  surplus(level: Claim): number {
    return CLAIMS.reduce((sum, claim) => sum + (reaches(claim, level) ? 1 : -1) * at(this.counts, claim + GUEST), 0);
  }

  /** For each claim, whether a match of it and `own` denies no more claims of strength `from` or more than must be. */
  thriftyWith(own: Claim, from: number): boolean[] {
    const levels = CLAIMS.filter((level) => Math.abs(level) >= from).map((level) => [level, this.surplus(level)]);
    return CLAIMS.map((other) =>
      levels.every(([level = 0, surplus = 0]) => {
        if (reaches(own, level) !== reaches(other, level)) return true;
        return reaches(own, level) ? surplus >= 2 : surplus <= -2;
      }),
    );
  }
}

/** The most that each score group can keep, if no more than MAX_WEIGHED are to be left. */
function reserveOf({ entrants }: Field, players: readonly number[]): number {
  const seen = new Map<number, number>();
  const placesInGroup = players.map((rank) => {
    const { points } = at(entrants, rank);
    const place = seen.get(points) ?? 0;
    seen.set(points, place + 1);
    return place;
  });
  return Int32Array.from(placesInGroup).sort()[MAX_WEIGHED] ?? MAX_WEIGHED;
}

/** The graph is one in which no need is denied, if that has a round. */
function openLargeRound(field: Field, claims: readonly Claim[]): Layout & { graph: Graph } {
  const forfeitWins = (rank: number): number => Number(wonByForfeit(at(field.cards, at(field.entrants, rank).player)));
  const byes = claims.length % 2 === 0 ? [] : byeCandidates(field).sort((a, b) => forfeitWins(a) - forfeitWins(b));
  const traits = Uint8Array.from(claims, (claim) => (claim <= -NEED ? NEEDS_AWAY : claim >= NEED ? NEEDS_HOME : 0));
  const strict = { barred: field.barred, traits };
  const tally = new Tally(claims);
  const layout = tally.surplus(NEED) > 1 || tally.surplus(-NEED) > 1 ? undefined : openRound(strict, byes);
  return layout ? { ...layout, graph: strict } : { ...(openRound(field, byes) as Layout), graph: field };
}

/** The bye and some matches, and the players who are left to be weighed. A legal round must exist. */
export function thinOut(field: Field, claims: readonly Claim[]): Seating & { left: number[] } {
  const { witness, bye, graph } = openLargeRound(field, claims);
  const claimsOf = (ranks: readonly number[]): Claim[] => ranks.map((rank) => at(claims, rank));
  const [reserve, all] = [reserveOf(field, witness.players), new Tally(claimsOf(witness.players))];
  const [waiting, pairs] = [[...witness.players], [] as Seating["pairs"]];

  function* opponents(top: number, group: Tally, size: number): Generator<number> {
    const inAll = all.thriftyWith(at(claims, top), NEED);
    const allows = (thrifty: boolean[], rank: number): boolean =>
      thrifty[(claims[rank] ?? 0) + GUEST] === true && mayMeet(graph, top, rank);
    for (const from of [MILD, NEED, GUEST]) {
      const inBoth = group.thriftyWith(at(claims, top), from).map((thrifty, index) => thrifty && at(inAll, index));
      if (!group.hasAny(inBoth)) continue;
      for (let turn = 1; turn < size; turn++) {
        const rank = waiting[placeAtTurn(turn, size)] ?? 0;
        if (allows(inBoth, rank)) yield rank;
      }
    }
    for (let place = size; place < waiting.length; place++)
      if (allows(inAll, waiting[place] ?? 0)) yield waiting[place] ?? 0;
    for (const rank of candidates(field, waiting)) if (mayMeet(graph, top, rank)) yield rank;
    yield* witness.players.filter((rank) => rank < top && mayMeet(graph, top, rank)).reverse();
  }

  while (waiting.length > 0) {
    let size = sizeOfTopGroup(field, waiting);
    const group = new Tally(claimsOf(waiting.slice(0, size)));
    // Guests who outnumber a large group's hosts get the nearest hosts now, before those are paired with each other.
    const isLarge = size > reserve;
    while (size > reserve || (isLarge && group.surplus(-GUEST) >= 2)) {
      const top = at(waiting, 0);
      // The last lists hold every legal opponent, and so the top player's partner in the witness.
      const opponent = witness.chooseForTop(opponents(top, group, size), top) as number;
      pairs.push([top, opponent]);
      witness.remove(top, opponent);
      for (const rank of [top, opponent]) {
        all.add(at(claims, rank), -1);
        if (rank < top) continue;
        const place = waiting.indexOf(rank);
        waiting.splice(place, 1);
        if (place >= size) continue;
        group.add(at(claims, rank), -1);
        size--;
      }
    }
    waiting.splice(0, size);
  }
  return { pairs, bye, left: witness.players };
}
