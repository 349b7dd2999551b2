// A perfect matching of least cost, by Edmonds' primal-dual method, with one alternating tree at a time.
import { at, range } from "../../../core/list.js";
import { NOBODY } from "./graph.js";

/** Its cost is a whole number from 0. `one` is less than `other`. */
export interface Edge {
  one: number;
  other: number;
  cost: number;
}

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

function blossomOf(vertex: number): Blossom {
  return { vertices: [vertex], base: vertex, parts: [], links: [], price: 0, label: OUTSIDE, entry: undefined };
}

export class CheapestMatching {
  readonly mates: Int32Array;
  /** A vertex's price and those of the blossoms around it. Costs count double, so that prices stay whole. */
  private readonly paid: Float64Array;
  private readonly edgesAt: Edge[][];
  private readonly outermost: Blossom[];
  private evenVertices: number[] = [];

  /** Of the vertices that have an edge, which must have a perfect matching. */
  constructor(
    size: number,
    private readonly edges: readonly Edge[],
  ) {
    this.mates = new Int32Array(size).fill(NOBODY);
    this.paid = new Float64Array(size);
    this.outermost = range(size).map(blossomOf);
    this.edgesAt = range(size).map(() => []);
    for (const edge of edges) {
      this.edgesAt[edge.one]?.push(edge);
      this.edgesAt[edge.other]?.push(edge);
    }
    for (const [root, own] of this.edgesAt.entries())
      while (own.length > 0 && this.mates[root] === NOBODY) this.growTree(root);
  }

  /**
   * Some of the edges, with their costs changed to small ones that have the same cheapest matchings. Those are the ones
   * whose edges cost just what is paid for them, and which leave each blossom that has a price only once. So an edge
   * now costs the number of those that it leaves.
   */
  reduceEdges(): Edge[] {
    const around = this.outermost.map((): Blossom[] => []);
    const note = (blossom: Blossom): void => {
      if (blossom.parts.length > 0 && blossom.price > 0)
        for (const vertex of blossom.vertices) at(around, vertex).push(blossom);
      blossom.parts.forEach(note);
    };
    new Set(this.outermost).forEach(note);
    return this.edges.filter((edge) => {
      const own = around[edge.one] ?? [];
      const others = around[edge.other] ?? [];
      let slack = this.slackOf(edge);
      let shared = 0;
      for (; shared < own.length && own[shared] === others[shared]; shared++) slack += 2 * (own[shared]?.price ?? 0);
      edge.cost = own.length + others.length - 2 * shared;
      return slack === 0;
    });
  }

  /** Of an edge between two outermost blossoms. */
  private slackOf({ one, other, cost }: Edge): number {
    return 2 * cost - (this.paid[one] ?? 0) - (this.paid[other] ?? 0);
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
      for (const edge of at(this.edgesAt, from)) {
        if (this.slackOf(edge) !== 0) continue;
        const to = edge.one + edge.other - from;
        const reached = outermost[to] as Blossom;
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
      for (const edge of at(this.edgesAt, from)) {
        const reached = outermost[edge.one + edge.other - from] as Blossom;
        if (reached.label !== ODD && reached !== outermost[from])
          step = Math.min(step, this.slackOf(edge) / (reached.label === EVEN ? 2 : 1));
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
    this.expose({ vertices, base: fork.base, parts, links: links as Link[], price: 0, label: EVEN, entry: fork.entry });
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
