import { at } from "../../core/list.js";
import { canBeBroken, type GroupRules, type Quota, quotaOf, quotasByEntrant } from "./model.js";

/** An assignment in the making, held against the limits. */
export class Board {
  /** By entrant. */
  readonly groupOf: number[];
  private readonly quotas: Quota[];
  private readonly own: number[][];
  /** By quota and group. Sparse, since there can be many of both. */
  private readonly held: (number | undefined)[][];
  private readonly placed: number[] = [];

  constructor(
    size: number,
    private readonly rules: GroupRules,
  ) {
    this.groupOf = new Array<number>(size).fill(0);
    this.quotas = rules.limits.map(quotaOf).filter(canBeBroken);
    this.own = quotasByEntrant(size, this.quotas);
    this.held = this.quotas.map(() => []);
    for (const [entrant, group] of rules.fixed) this.place(entrant, group);
    this.placed.length = 0;
  }

  get placedCount(): number {
    return this.placed.length;
  }

  /** False if the group now has too many of some value. */
  readonly place = (entrant: number, group: number): boolean => {
    this.groupOf[entrant] = group;
    this.placed.push(entrant);
    let fits = true;
    for (const quota of this.own[entrant] as number[]) {
      const held = this.held[quota] as (number | undefined)[];
      if ((held[group] = (held[group] ?? 0) + 1) > (this.quotas[quota] as Quota).most) fits = false;
    }
    return fits;
  };

  hasAllItNeeds(): boolean {
    return this.quotas.every(({ least }, quota) => {
      for (let group = 0; least > 0 && group < this.rules.groups; group++)
        if ((at(this.held, quota)[group] ?? 0) < least) return false;
      return true;
    });
  }

  /** Leaves those who are fixed. */
  clear(): void {
    for (let entrant = this.placed.pop(); entrant !== undefined; entrant = this.placed.pop())
      for (const quota of this.own[entrant] as number[]) {
        const held = this.held[quota] as number[];
        (held[this.groupOf[entrant] as number] as number)--;
      }
  }
}
