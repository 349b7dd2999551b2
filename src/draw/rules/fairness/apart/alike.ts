// Tests that the draw tells neither the members of a group apart, nor the groups of one size. None of them assumes that
// it is uniform.
import type { Pairing } from "../../draw.js";
import { type ChiSquared, chiSquared, equalBinsTest, LEAST_EXPECTED_COUNT, pooled } from "../chi-squared.js";
import type { Tally } from "../tally.js";
import type { GroupedField } from "./field.js";

/** Cochran's Q, for any score: whether some of the peers score more than others, draw after draw. */
class Peers {
  private readonly totals: Float64Array;
  /** The squares about each draw's own mean, which say how far chance spreads the totals. */
  private spread = 0;

  /** A peer is one player, or a group with the sum of its members' scores. */
  constructor(private readonly peers: readonly (readonly number[])[]) {
    this.totals = new Float64Array(peers.length);
  }

  add(scores: Uint32Array): void {
    let [sum, squares] = [0, 0];
    this.peers.forEach((players, peer) => {
      let score = 0;
      for (const player of players) score += scores[player] as number;
      this.totals[peer] = (this.totals[peer] as number) + score;
      sum += score;
      squares += score ** 2;
    });
    this.spread += squares - sum ** 2 / this.peers.length;
  }

  /** None if the peers always scored the same. */
  tests(): ChiSquared[] {
    if (this.spread === 0) return [];
    const mean = this.totals.reduce((sum, total) => sum + total) / this.totals.length;
    const squares = this.totals.reduce((sum, total) => sum + (total - mean) ** 2, 0);
    return [chiSquared((squares * (this.totals.length - 1)) / this.spread, this.totals.length - 1)];
  }
}

/** Scores a player by the size of the opponent's group, which is what the repair changes. A bye scores 0. */
export class PeerTally {
  private readonly members: Peers[];
  private readonly groups: Peers[];

  constructor(private readonly field: GroupedField) {
    const shared = field.tiers.flatMap(({ size, groups }) => (size > 1 ? groups : []));
    this.members = shared.map((group) => new Peers(group.map((player) => [player])));
    this.groups = field.tiers.map(({ groups }) => new Peers(groups));
  }

  add({ matches }: Pairing<number>): void {
    const { tiers, tierOf } = this.field;
    const scores = new Uint32Array(tierOf.length);
    for (const [one, two] of matches) {
      scores[one] = tiers[tierOf[two] as number]?.size ?? 0;
      scores[two] = tiers[tierOf[one] as number]?.size ?? 0;
    }
    for (const peers of this.members) peers.add(scores);
    for (const peers of this.groups) peers.add(scores);
  }

  membersTest(): ChiSquared | undefined {
    return pooledIfAny(this.members.flatMap((peers) => peers.tests()));
  }

  groupsTest(): ChiSquared | undefined {
    return pooledIfAny(this.groups.flatMap((peers) => peers.tests()));
  }
}

/** The worst player's test. One match is in two players' tests, so they are joined by Bonferroni's bound. */
export function opponentsTest({ groups, tiers }: GroupedField, tally: Tally): ChiSquared | undefined {
  const tests = [...groups].flatMap((group, player) => {
    const others = tiers.flatMap((tier) => {
      const candidates = tier.groups.flat().filter((other) => other !== player);
      return [true, false].map((isOwn) => candidates.filter((other) => (groups[other] === group) === isOwn));
    });
    return evenWithin(others, (other) => tally.meetings(player, other)) ?? [];
  });
  const [worst] = tests.sort((a, b) => a.p - b.p);
  return worst && { ...worst, p: Math.min(1, worst.p * tests.length) };
}

export function byeTest({ tiers }: GroupedField, { byes }: Tally): ChiSquared | undefined {
  return evenWithin(
    tiers.map(({ groups }) => groups.flat()),
    (player) => byes[player] as number,
  );
}

/** For something that falls to one player a draw: within each set, all should have had it equally often. */
function evenWithin(sets: readonly number[][], countOf: (player: number) => number): ChiSquared | undefined {
  const testable = sets
    .map((players) => Uint32Array.from(players, countOf))
    .filter((counts) => counts.length > 1 && counts.reduce((a, b) => a + b) >= LEAST_EXPECTED_COUNT * counts.length);
  return pooledIfAny(testable.map(equalBinsTest));
}

function pooledIfAny(tests: readonly ChiSquared[]): ChiSquared | undefined {
  return tests.length === 0 ? undefined : pooled(tests);
}
