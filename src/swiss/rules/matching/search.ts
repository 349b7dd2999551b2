// Edmonds' search for alternating paths. It never lists the edges, so it takes time in proportion to the players
// and the matches that they have played, not to the pairs.
import { at } from "../../../core/list.js";
import { byTraits, type Graph, NOBODY, TRAIT_SETS } from "./graph.js";

const UNREACHED = 0;
/** An alternating path of even length leads here from the root: the root can be matched, and this player left over. */
const EVEN = 1;
const ODD = 2;

export class Search {
  private readonly label: Uint8Array;
  /** The step before a player on the path from the root, where that step is no match. */
  private readonly before: Int32Array;
  /** Union-find over blossoms, as a parent plus one. Zero marks a blossom's base. */
  private readonly inside: Int32Array;
  private readonly visitedBy: Int32Array;
  private readonly unreached: number[][];
  /** For each set of traits, the scanned players in groups that each lie within one blossom. */
  private readonly scanned = TRAIT_SETS.map((): number[][] => []);
  private readonly queue: number[];
  private next = 0;
  private walks = 0;
  private unmatched = NOBODY;

  /** `root` is unmatched. `mates` is changed only by `augment` and `leaveOver`, each of which ends the search. */
  constructor(
    private readonly graph: Graph,
    private readonly mates: Int32Array,
    private readonly players: readonly number[],
    root: number,
  ) {
    this.label = new Uint8Array(mates.length);
    this.before = new Int32Array(mates.length);
    this.inside = new Int32Array(mates.length);
    this.visitedBy = new Int32Array(mates.length);
    this.unreached = byTraits(graph, players);
    this.label[root] = EVEN;
    this.queue = [root];
  }

  /** Searches only as far as it takes to tell. */
  canLeaveOver(player: number): boolean {
    while (this.label[player] !== EVEN && this.step());
    return this.label[player] === EVEN;
  }

  /** Matches the root, and unmatches a player for whom `canLeaveOver` holds. */
  leaveOver(player: number): void {
    const mate = at(this.mates, player);
    this.mates[player] = NOBODY;
    this.flipFrom(mate);
  }

  /** Matches the root and another unmatched player, if there is a path between them. */
  augment(): void {
    while (this.unmatched === NOBODY && this.step());
    this.flipFrom(this.unmatched);
  }

  /** Where the root cannot be matched: players of whom one must be left over, and the only others that they may meet. */
  obstacle(): { stranded: number[]; opponents: number[] } {
    while (this.step());
    const labelled = (label: number): number[] => this.players.filter((player) => this.label[player] === label);
    return { stranded: labelled(EVEN), opponents: labelled(ODD) };
  }

  private flipFrom(end: number): void {
    for (let player = end; player !== NOBODY;) {
      const partner = at(this.before, player);
      const displaced = at(this.mates, partner);
      this.mates[player] = partner;
      this.mates[partner] = player;
      player = displaced;
    }
  }

  private step(): boolean {
    const player = this.queue[this.next];
    if (player === undefined) return false;
    this.next++;
    const traits = at(this.graph.traits, player);
    for (const others of TRAIT_SETS) {
      if ((others & traits) !== 0) continue;
      this.grow(player, at(this.unreached, others));
      this.closeCycles(player, at(this.scanned, others));
    }
    at(this.scanned, traits).push([player]);
    return true;
  }

  /** Only those who are barred from `player` stay on the list, so it is short from then on. */
  private grow(player: number, unreached: number[]): void {
    const barred = at(this.graph.barred, player);
    let kept = 0;
    for (const other of unreached) {
      if (this.label[other] !== UNREACHED) continue;
      if (barred.has(other)) {
        unreached[kept++] = other;
        continue;
      }
      this.label[other] = ODD;
      this.before[other] = player;
      const mate = at(this.mates, other);
      if (mate === NOBODY) this.unmatched = other;
      else this.reach(mate);
    }
    if (kept < unreached.length) unreached.length = kept;
  }

  private reach(player: number): void {
    this.label[player] = EVEN;
    this.queue.push(player);
  }

  /** Every group joins the player's blossom, unless all of it is barred from the player. */
  private closeCycles(player: number, groups: number[][]): void {
    if (groups.length === 0) return;
    const barred = at(this.graph.barred, player);
    let joined: number[] = [];
    for (const group of groups.splice(0)) {
      const other = group.find((member) => !barred.has(member));
      if (other === undefined) {
        groups.push(group);
        continue;
      }
      if (this.baseOf(other) !== this.baseOf(player)) {
        const base = this.commonBase(player, other);
        this.shrink(player, other, base);
        this.shrink(other, player, base);
      }
      const [larger, smaller] = group.length > joined.length ? [group, joined] : [joined, group];
      for (const member of smaller) larger.push(member);
      joined = larger;
    }
    if (joined.length > 0) groups.push(joined);
  }

  private baseOf(player: number): number {
    let base = player;
    while (this.inside[base] !== 0) base = at(this.inside, base) - 1;
    if (base !== player) this.inside[player] = base + 1;
    return base;
  }

  /** Climbs from both in turn, so that it goes no further than the cycle is long. */
  private commonBase(one: number, other: number): number {
    const walk = ++this.walks;
    for (let [climber, waiting] = [one, other]; ; [climber, waiting] = [waiting, climber]) {
      if (climber === NOBODY) continue;
      const base = this.baseOf(climber);
      if (this.visitedBy[base] === walk) return base;
      this.visitedBy[base] = walk;
      const mate = at(this.mates, base);
      climber = mate === NOBODY ? NOBODY : at(this.before, mate);
    }
  }

  /** Takes one side of a cycle into the blossom at `base`, and notes the way round by the other side. */
  private shrink(start: number, across: number, base: number): void {
    for (let [player, from] = [start, across]; this.baseOf(player) !== base; player = at(this.before, from)) {
      this.before[player] = from;
      from = at(this.mates, player);
      if (this.label[from] === ODD) this.reach(from);
      if (this.inside[player] === 0) this.inside[player] = base + 1;
      if (this.inside[from] === 0) this.inside[from] = base + 1;
    }
  }
}
