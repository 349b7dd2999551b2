// The system `weighted`: the best legal round by an order of criteria, and among equals the one that `grouped` prefers.
import { at } from "../../../core/list.js";
import type { Field, Seating } from "../field.js";
import type { Tournament } from "../tournament.js";
import { Choice, type Pair } from "./choice.js";
import { claimOf, claimsHome } from "./claims.js";
import { standingOf } from "./criteria.js";
import { MAX_WEIGHED, thinOut } from "./large-field.js";
import { bestWithFuture, MAX_LOOKED_AHEAD, remainingPlayers } from "./look-ahead.js";

/** Rounds that nobody has planned are kept possible only where that denies no need of a side. */
function bestInSmallField(choice: Choice, field: Field, tournament: Tournament): Pair[] {
  const withFuture = bestWithFuture(choice, field, tournament);
  if (tournament.terms.plannedRounds !== null) return withFuture;
  const needsDenied = (pairs: readonly Pair[]): number =>
    pairs.reduce((sum, pair) => sum + at(choice.criteria, 0)(Math.min(...pair), Math.max(...pair)), 0);
  const best = needsDenied(withFuture) === 0 ? withFuture : choice.best();
  return needsDenied(best) < needsDenied(withFuture) ? best : withFuture;
}

/** Each pair has its home player first. A legal round must exist. */
export function pairWeighted(field: Field, tournament: Tournament): Seating {
  const { entrants, cards } = field;
  const { points, sides = true } = tournament.terms;
  const claims = entrants.map((entrant) => claimOf(entrant, at(cards, entrant.player), sides));
  const { left, ...seating }: Seating & { left: number[] } =
    entrants.length > MAX_WEIGHED ? thinOut(field, claims) : { pairs: [], bye: null, left: [...entrants.keys()] };

  const standings = left.map((rank) => standingOf(field, points, rank, at(claims, rank)));
  const choice = new Choice(field, left, standings);
  const isSmall = remainingPlayers(tournament).length <= MAX_LOOKED_AHEAD;
  for (const [seat, mate] of isSmall ? bestInSmallField(choice, field, tournament) : choice.best()) {
    if (seat === left.length) seating.bye = at(left, mate);
    else seating.pairs.push([at(left, seat), at(left, mate)]);
  }

  for (const pair of seating.pairs) {
    const [higher, lower] = pair.sort((a, b) => a - b);
    if (!claimsHome(at(entrants, higher), at(entrants, lower), at(claims, higher), at(claims, lower))) pair.reverse();
  }
  seating.pairs.sort((one, other) => Math.min(...one) - Math.min(...other));
  return seating;
}
