// A perfect matching of least cost, by Edmonds' primal-dual method, with one alternating tree at a time.
import { at, range } from "../../../core/list.js";
import { NOBODY } from "./graph.js";

/** Whole numbers from 0, the same both ways, and Infinity for two who may not be matched. */
export type Costs = readonly Float64Array[];

type Link = [from: number, to: number];

// Each is also the way in which a blossom's price moves.
const [OUTSIDE, EVEN, ODD] = [0, 1, -1];

/** One vertex, or an odd cycle of blossoms that is matched within itself but for its base. */
interface Blossom {
  vertices: number[];
  base: number;
  /** The cycle, from the one that holds the base. Each link leads from the part with its index to the next. */
  parts: Blossom[];
  links: Link[];
  price: number;
  label: number;
  /** From its parent in the tree. The root has none. */
  entry: Link | undefined;
}

function blossomOf(base: number, vertices: number[], parts: Blossom[], links: Link[]): Blossom {
  return { vertices, base, parts, links, price: 0, label: OUTSIDE, entry: undefined };
}

export class CheapestMatching {
  readonly mates: Int32Array;
  /** A vertex's price and those of the blossoms around it. Costs count double, so that prices stay whole. */
  private readonly paid: Float64Array;
  private readonly outermost: Blossom[];
  private evenVertices: number[] = [];

  /** A perfect matching must exist. */
  constructor(private readonly costs: Costs) {
    this.mates = new Int32Array(costs.length).fill(NOBODY);
    this.paid = new Float64Array(costs.length);
    this.outermost = range(costs.length).map((vertex) => blossomOf(vertex, [vertex], [], []));
    for (const root of costs.keys()) while (this.mates[root] === NOBODY) this.growTree(root);
  }

  /**
   * Small costs that have the same cheapest matchings. Those are the ones whose edges cost just what is paid for them,
   * and which leave each blossom that has a price only once. So an edge costs the number of those that it leaves.
   */
  equivalentCosts(): Costs {
    const around = this.outermost.map((): Blossom[] => []);
    const note = (blossom: Blossom): void => {
      if (blossom.parts.length > 0 && blossom.price > 0)
        for (const vertex of blossom.vertices) at(around, vertex).push(blossom);
      blossom.parts.forEach(note);
    };
    new Set(this.outermost).forEach(note);
    return this.costs.map((row, one) =>
      row.map((cost, other) => {
        if (cost === Infinity) return cost;
        const [own, others] = [at(around, one), at(around, other)];
        let [slack, shared] = [this.slack(one, other), 0];
        for (; shared < own.length && own[shared] === others[shared]; shared++) slack += 2 * at(own, shared).price;
        return slack === 0 ? own.length + others.length - 2 * shared : Infinity;
      }),
    );
  }

  /** Of an edge between two outermost blossoms. */
  private slack(one: number, other: number): number {
    return 2 * (this.costs[one]?.[other] ?? 0) - (this.paid[one] ?? 0) - (this.paid[other] ?? 0);
  }

  /** Until the root is matched, or a blossom is opened, after which a new tree is simpler than a mended one. */
  private growTree(root: number): void {
    for (const blossom of this.outermost) blossom.label = OUTSIDE;
    this.evenVertices = [];
    this.join(at(this.outermost, root), EVEN, undefined);
    while (!this.followTightEdges()) {
      const spent = this.movePrices();
      if (spent === undefined) continue;
      for (const part of spent.parts) this.expose(part);
      return;
    }
  }

  private expose(blossom: Blossom): void {
    for (const vertex of blossom.vertices) this.outermost[vertex] = blossom;
  }

  private join(blossom: Blossom, label: number, entry: Link | undefined): void {
    blossom.label = label;
    blossom.entry = entry;
    if (label === EVEN) this.evenVertices.push(...blossom.vertices);
  }

  /** True if that matched the root. */
  private followTightEdges(): boolean {
    const { outermost, mates } = this;
    for (const from of this.evenVertices) {
      for (let to = 0; to < mates.length; to++) {
        if (this.slack(from, to) !== 0) continue;
        const reached = at(outermost, to);
        if (reached === outermost[from] || reached.label === ODD) continue;
        const mate = at(mates, reached.base);
        if (reached.label === EVEN) this.shrink(from, to);
        else if (mate === NOBODY) {
          this.augment([from, to]);
          return true;
        } else {
          this.join(reached, ODD, [from, to]);
          this.join(at(outermost, mate), EVEN, [reached.base, mate]);
        }
      }
    }
    return false;
  }

  /** As far as they can go. Gives the odd blossom whose price fell to nothing, if that is what stopped them. */
  private movePrices(): Blossom | undefined {
    const { outermost } = this;
    let step = Infinity;
    for (const from of this.evenVertices) {
      for (let to = 0; to < outermost.length; to++) {
        const reached = outermost[to] as Blossom;
        if (reached.label !== ODD && reached !== outermost[from])
          step = Math.min(step, this.slack(from, to) / (reached.label === EVEN ? 2 : 1));
      }
    }
    let spent: Blossom | undefined;
    for (const blossom of outermost)
      if (blossom.label === ODD && blossom.parts.length > 0 && blossom.price < step)
        [step, spent] = [blossom.price, blossom];
    if (step === Infinity) throw new Error("There is no perfect matching.");
    outermost.forEach((blossom, vertex) => {
      this.paid[vertex] = (this.paid[vertex] ?? 0) + blossom.label * step;
      if (blossom.base === vertex) blossom.price += blossom.label * step;
    });
    return spent;
  }

  private pathToRoot(vertex: number): Blossom[] {
    const path = [at(this.outermost, vertex)];
    for (const { entry } of path) if (entry) path.push(at(this.outermost, entry[0]));
    return path;
  }

  /** Makes a blossom of the cycle that this edge closes. */
  private shrink(from: number, to: number): void {
    const [near, far] = [this.pathToRoot(from), this.pathToRoot(to)];
    const fork = near.find((blossom) => far.includes(blossom)) as Blossom;
    const [down, up] = [near.slice(0, near.indexOf(fork)).reverse(), far.slice(0, far.indexOf(fork))];
    const parts = [fork, ...down, ...up];
    const links = [...down.map(({ entry }) => entry), [from, to], ...up.map(({ entry }) => entry?.toReversed())];
    const vertices = ([] as number[]).concat(...parts.map((part) => part.vertices));
    for (const part of parts) if (part.label === ODD) this.evenVertices.push(...part.vertices);
    this.expose({ ...blossomOf(fork.base, vertices, parts, links as Link[]), label: EVEN, entry: fork.entry });
  }

  private augment(last: Link): void {
    const odd = this.pathToRoot(last[0]).filter(({ label }) => label === ODD);
    for (const link of [last, ...odd.map(({ entry }) => entry as Link)])
      this.match(link, at(this.outermost, link[0]), at(this.outermost, link[1]));
  }

  private match([from, to]: Link, ofFrom: Blossom, ofTo: Blossom): void {
    this.mates[from] = to;
    this.mates[to] = from;
    this.moveBase(ofFrom, from);
    this.moveBase(ofTo, to);
  }

  /** Matches all of a blossom within itself, but for this vertex. */
  private moveBase(blossom: Blossom, base: number): void {
    if (blossom.base === base) return;
    const { parts, links } = blossom;
    const first = parts.findIndex(({ vertices }) => vertices.includes(base));
    parts.push(...parts.splice(0, first));
    links.push(...links.splice(0, first));
    blossom.base = base;
    this.moveBase(at(parts, 0), base);
    for (let index = 1; index < parts.length; index += 2)
      this.match(at(links, index), at(parts, index), at(parts, index + 1));
  }
}
