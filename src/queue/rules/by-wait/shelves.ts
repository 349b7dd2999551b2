import { NONE, type Units } from "./units.js";

/** A set of units, in which the nearest or the oldest of a size is found quickly. A tree of the greatest claims. */
export class Shelves {
  private readonly leaves: number;
  private readonly tree: Float64Array;

  constructor(
    private readonly units: Units,
    has: (unit: number) => boolean = () => true,
  ) {
    const { claims } = units;
    this.leaves = 1 << (32 - Math.clz32(claims.length));
    const tree = (this.tree = new Float64Array(2 * this.leaves).fill(NONE));
    for (let unit = 0; unit < claims.length; unit++) if (has(unit)) tree[this.leaves + unit] = claims[unit] as number;
    for (let node = this.leaves - 1; node > 0; node--)
      tree[node] = Math.max(tree[2 * node] as number, tree[2 * node + 1] as number);
  }

  add(unit: number): void {
    this.set(unit, this.units.claims[unit] as number);
  }

  remove(unit: number): void {
    this.set(unit, NONE);
  }

  /** Where units of this size reach the rating, whether they are in the set or not. */
  startOf(size: number, rating: number): number {
    const { starts, ratings } = this.units;
    let least = starts[size] as number;
    for (let most = starts[size + 1] as number; least < most;) {
      const middle = (least + most) >> 1;
      if ((ratings[middle] as number) < rating) least = middle + 1;
      else most = middle;
    }
    return least;
  }

  /** The first from `from` on, going that way, with at least this claim. It may be of another size. */
  next(from: number, way: number, claim: number): number {
    const { tree, leaves } = this;
    if (from < 0) return NONE;
    const far = way > 0 ? 1 : 0;
    let node = leaves + from;
    while ((tree[node] as number) < claim) {
      while (node > 1 && (node & 1) === far) node >>= 1;
      if (node === 1) return NONE;
      node += way;
    }
    while (node < leaves) {
      node = 2 * node + 1 - far;
      if ((tree[node] as number) < claim) node += way;
    }
    return node - leaves;
  }

  oldest(size: number, lowest: number, highest: number): number {
    const { tree, leaves } = this;
    const first = this.startOf(size, lowest);
    let claim = NONE;
    for (let from = leaves + first, to = leaves + this.startOf(size, highest + 1); from < to; from >>= 1, to >>= 1) {
      if (from & 1) claim = Math.max(claim, tree[from++] as number);
      if (to & 1) claim = Math.max(claim, tree[--to] as number);
    }
    return claim === NONE ? NONE : this.next(first, 1, claim);
  }

  private set(unit: number, claim: number): void {
    const { tree } = this;
    for (let node = this.leaves + unit, most = claim; node > 0 && tree[node] !== most; node >>= 1) {
      tree[node] = most;
      most = Math.max(most, tree[node ^ 1] as number);
    }
  }
}
