// Who may meet whom. Nearly everybody may, so only the exceptions are stored. Players are their ranks, from 0.
import { at } from "../../../core/list.js";

/** Two players who share a trait may not meet. */
export const CANNOT_HOST = 1;
export const BELOW_THE_BYE = 2;
/** The same two traits, for a round in which everybody gets the side that they need. */
export const [NEEDS_AWAY, NEEDS_HOME] = [CANNOT_HOST, BELOW_THE_BYE];
export const TRAIT_SETS = [0, CANNOT_HOST, BELOW_THE_BYE, CANNOT_HOST | BELOW_THE_BYE] as const;

export const NOBODY = -1;

export interface Graph {
  traits: Uint8Array;
  /** For each player, those whom they have met or are kept apart from. */
  barred: readonly ReadonlySet<number>[];
}

export function mayMeet({ traits, barred }: Graph, one: number, other: number): boolean {
  return (at(traits, one) & at(traits, other)) === 0 && !at(barred, one).has(other);
}

/** The players, in a list for each set of traits. */
export function byTraits({ traits }: Graph, players: readonly number[]): number[][] {
  const lists = TRAIT_SETS.map((): number[] => []);
  for (const player of players) at(lists, traits[player] ?? 0).push(player);
  return lists;
}

/** How many players have each set of traits. */
export class Census {
  private readonly counts = new Int32Array(TRAIT_SETS.length);

  add(traits: number, count: number): void {
    this.counts[traits] = (this.counts[traits] ?? 0) + count;
  }

  /** False if mere numbers keep the players from being paired, once two with these traits have left. */
  allowsPairing(gone = NOBODY, alsoGone = NOBODY): boolean {
    const left = (traits: number): number =>
      (this.counts[traits] ?? 0) - Number(traits === gone) - Number(traits === alsoGone);
    const hostsAbove = left(0);
    const hostsBelow = left(BELOW_THE_BYE);
    const guestsAbove = left(CANNOT_HOST);
    const guestsBelow = left(CANNOT_HOST | BELOW_THE_BYE);
    // Guests below the bye need hosts above it. The other guests and the other players below can serve each other.
    return guestsBelow + Math.abs(guestsAbove - hostsBelow) <= hostsAbove;
  }
}
