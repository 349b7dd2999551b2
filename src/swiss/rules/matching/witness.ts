import { at } from "../../../core/list.js";
import { byTraits, Census, type Graph, mayMeet, NOBODY, TRAIT_SETS } from "./graph.js";
import { Search } from "./search.js";

/** A largest matching of the players who are still to be paired. While it is perfect, it proves that they can be. */
export class Witness {
  /** In rank order. */
  readonly players: number[];
  private readonly mates: Int32Array;
  private readonly census = new Census();

  constructor(
    private readonly graph: Graph,
    players: readonly number[],
  ) {
    this.players = [...players];
    this.mates = new Int32Array(graph.traits.length).fill(NOBODY);
    for (const player of players) this.census.add(at(graph.traits, player), 1);
    this.matchGreedily();
    for (const player of this.unmatched()) if (this.mates[player] === NOBODY) this.searchFrom(player).augment();
  }

  unmatched(): number[] {
    return this.players.filter((player) => this.mates[player] === NOBODY);
  }

  searchFrom(root: number, players: readonly number[] = this.players): Search {
    return new Search(this.graph, this.mates, players, root);
  }

  /** The first of the top player's `candidates` who leaves the rest pairable. The two are then matched. */
  chooseForTop(candidates: Iterable<number>, top = at(this.players, 0)): number | undefined {
    const { mates } = this;
    const partner = at(mates, top);
    const isEnough = TRAIT_SETS.map((traits) => this.census.allowsPairing(this.graph.traits[top], traits));
    let search: Search | undefined;
    mates[partner] = NOBODY;
    for (const candidate of candidates) {
      if (candidate !== partner) {
        const displaced = mates[candidate] ?? NOBODY;
        if (displaced === NOBODY || !isEnough[this.graph.traits[candidate] ?? 0]) continue;
        if (mayMeet(this.graph, partner, displaced)) this.match(partner, displaced);
        else {
          // One search shows everybody whom the top player could have instead.
          search ??= this.searchFrom(partner, this.players.toSpliced(this.players.indexOf(top), 1));
          if (!search.canLeaveOver(candidate)) continue;
          search.leaveOver(candidate);
        }
      }
      this.match(top, candidate);
      return candidate;
    }
    this.match(top, partner);
    return undefined;
  }

  /** Takes out a matched pair, or a player who is unmatched. */
  remove(...players: number[]): void {
    for (const player of players) {
      this.players.splice(this.players.indexOf(player), 1);
      this.census.add(at(this.graph.traits, player), -1);
    }
  }

  private match(one: number, other: number): void {
    this.mates[one] = other;
    this.mates[other] = one;
  }

  /** Those with the fewest choices go first. Only rematches can keep this from being the largest matching. */
  private matchGreedily(): void {
    const free = byTraits(this.graph, this.players);
    const hardestFirst = TRAIT_SETS.toReversed();
    for (const traits of hardestFirst) {
      const options = hardestFirst.filter((others) => (others & traits) === 0).map((others) => at(free, others));
      const [own, leftOver] = [at(free, traits), [] as number[]];
      for (let player = own.pop(); player !== undefined; player = own.pop())
        if (!options.some((list) => this.matchWithOneOf(player, list))) leftOver.push(player);
      for (const player of leftOver) own.push(player);
    }
  }

  private matchWithOneOf(player: number, list: number[]): boolean {
    const index = list.findLastIndex((other) => mayMeet(this.graph, player, other));
    if (index !== -1) this.match(player, at(list.splice(index, 1), 0));
    return index !== -1;
  }
}
