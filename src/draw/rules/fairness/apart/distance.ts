// How far the draw is from picking one of the valid pairings uniformly. Members of a group are alike, and so are groups
// of one size, so a pair's chance to meet depends only on its kind.
import type { Pairing } from "../../draw.js";
import { countPairings } from "./count.js";
import type { GroupedField, Tier } from "./field.js";

/** The matches between groups of two sizes, those inside the groups of a size, or those groups' byes. */
export interface Kind {
  size: number;
  against: number | "itself" | "bye";
  /** How many a draw has on average, if every valid pairing is equally likely. It is counted, and not simulated. */
  uniform: number;
  /** The same in the simulated draws. */
  drawn: number;
  /** Of `drawn`. */
  standardError: number;
}

export interface Distance {
  pairings: bigint;
  kinds: Kind[];
  /** The share of all matches and byes that would have to be of another kind for `drawn` to equal `uniform`. */
  distance: number;
}

/** Counts each kind, draw by draw. A row for each tier has a cell for each tier, and then for itself and the bye. */
export class KindTally {
  private draws = 0;
  private readonly width: number;
  private readonly sums: Float64Array;
  private readonly squares: Float64Array;

  constructor(private readonly field: GroupedField) {
    this.width = field.tiers.length + 2;
    this.sums = new Float64Array(field.tiers.length * this.width);
    this.squares = this.sums.slice();
  }

  /** Returns how many of the matches are inside a group. */
  add({ matches, bye }: Pairing<number>): number {
    const { groups, tierOf } = this.field;
    const counts = new Uint16Array(this.sums.length);
    const count = (tier: number, column: number): void => {
      counts[tier * this.width + column] = (counts[tier * this.width + column] as number) + 1;
    };
    let inside = 0;
    for (const [one, two] of matches) {
      const [tier, other] = [tierOf[one] as number, tierOf[two] as number];
      if (groups[one] === groups[two]) inside++;
      count(Math.min(tier, other), groups[one] === groups[two] ? this.width - 2 : Math.max(tier, other));
    }
    if (bye !== null) count(tierOf[bye] as number, this.width - 1);
    counts.forEach((found, cell) => {
      this.sums[cell] = (this.sums[cell] as number) + found;
      this.squares[cell] = (this.squares[cell] as number) + found ** 2;
    });
    this.draws++;
    return inside;
  }

  /** Kinds that neither can nor did occur are left out. */
  distance(): Distance {
    const { tiers, groups } = this.field;
    const exact = countPairings(tiers.flatMap((tier) => tier.groups.map(() => tier.size)));
    const playersIn = (tier: Tier): number => tier.size * tier.groups.length;
    const kinds = tiers.flatMap((tier, row) => {
      const [{ size }, players] = [tier, playersIn(tier)];
      const kind = (against: Kind["against"], column: number, pairs: number, pairings: () => bigint): Kind => ({
        size,
        against,
        uniform: pairs === 0 ? 0 : ratio(BigInt(pairs) * pairings(), exact.pairings),
        ...this.average(row * this.width + column),
      });
      return [
        kind("itself", this.width - 2, (players * (size - 1)) / 2, () => exact.within(size)),
        ...tiers.slice(row).map((other, step) => {
          const pairs = other === tier ? (players * (players - size)) / 2 : players * playersIn(other);
          return kind(other.size, row + step, pairs, () => exact.between(size, other.size));
        }),
        kind("bye", this.width - 1, players * (groups.length % 2), () => exact.between(size, 1)),
      ];
    });
    const misplaced = kinds.reduce((sum, { uniform, drawn }) => sum + Math.abs(drawn - uniform), 0) / 2;
    return {
      pairings: exact.pairings,
      kinds: kinds.filter(({ uniform, drawn }) => uniform > 0 || drawn > 0),
      distance: misplaced / Math.ceil(groups.length / 2),
    };
  }

  private average(cell: number): Pick<Kind, "drawn" | "standardError"> {
    const drawn = (this.sums[cell] as number) / this.draws;
    const variance = (this.squares[cell] as number) / this.draws - drawn ** 2;
    return { drawn, standardError: Math.sqrt(Math.max(0, variance) / (this.draws - 1)) };
  }
}

/** Either may be far above the largest float. */
function ratio(numerator: bigint, denominator: bigint): number {
  return Number((numerator << 128n) / denominator) / 2 ** 128;
}
