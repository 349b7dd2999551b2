import { at, sum } from "../../core/list.js";
import { marginOfMean } from "../../one-off/rules/odds.js";
import { Stream } from "../../one-off/rules/stream.js";
import { drawOne, urnOf } from "./draw.js";
import { countEligible, type Raffle } from "./input.js";

const [LEAST_DRAWS, MOST_DRAWS, TICKETS_TO_DRAW] = [10, 2_000, 100_000];

/** Below this share of the chance, a margin is hidden by the rounding. */
const UNSEEN = 0.0005;

export interface Odds {
  /** To be drawn first. It is exact. */
  first: number;
  /** To be among the winners, and how far that may be off. */
  winning: number;
  margin: number;
}

/**
 * An entrant who is missed leaves the raffle that the others would have had alone. So that one is simulated, and at each
 * of its steps the chance of a miss is known exactly. Even a chance of one in a billion comes out to a few digits.
 */
export function oddsOf(raffle: Raffle, entrant: number): Odds {
  const { winners } = raffle;
  const urn = urnOf(raffle);
  const own = Number(at(urn.tickets, entrant));
  const first = own / Number(urn.total);
  if (own === 0 || winners === countEligible(raffle)) return { first, winning: Math.sign(own), margin: 0 };

  urn.takeOut(entrant);
  const stream = new Stream(0n);
  const draws = Math.min(Math.max(Math.floor(TICKETS_TO_DRAW / winners), LEAST_DRAWS), MOST_DRAWS);
  const chances = Array.from({ length: draws }, () => {
    let logOfMissing = 0;
    const drawn = Array.from({ length: winners }, () => {
      logOfMissing -= Math.log1p(own / Number(urn.total));
      return drawOne(urn, stream);
    });
    for (const other of drawn) urn.putBack(other);
    return -Math.expm1(logOfMissing);
  });
  const [winning, margin] = [sum(chances) / draws, marginOfMean(chances)];
  return { first, winning, margin: margin < UNSEEN * winning ? 0 : margin };
}
