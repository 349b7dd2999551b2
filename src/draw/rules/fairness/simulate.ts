import { range } from "../../../core/list.js";
import type { OnProgress } from "../../../core/progress.js";
import { hashWords } from "../../../core/words.js";
import type { Pairing } from "../draw.js";
import type { Rule } from "../rolls.js";
import { Tally } from "./tally.js";

/** The draw under test. */
export type Pair = (roster: readonly number[], word: bigint, rule: Rule) => Pairing<number>;

export interface Plan {
  rules: readonly Rule[];
  sizes: readonly number[];
  /** For each rule and size. */
  draws: number;
  seed: bigint;
}

export interface Field {
  rule: Rule;
  tally: Tally;
}

const DRAWS_BETWEEN_REPORTS = 100;

/** Every rule and size gets the same words, so a field's counts do not depend on what else is in the plan. */
export function simulate(pair: Pair, plan: Plan, onProgress?: OnProgress): Field[] {
  const fields = plan.sizes.flatMap((size) => {
    const roster = range(size);
    return plan.rules.map((rule) => ({ rule, roster, tally: new Tally(size) }));
  });
  for (const word of wordsOf(plan, onProgress))
    for (const { rule, roster, tally } of fields) tally.add(pair(roster, word, rule));
  return fields.map(({ rule, tally }) => ({ rule, tally }));
}

export function* wordsOf({ draws, seed }: Pick<Plan, "draws" | "seed">, onProgress?: OnProgress): Generator<bigint> {
  for (let index = 0; index < draws; index++) {
    if (index % DRAWS_BETWEEN_REPORTS === 0) onProgress?.({ stage: "Drawing", done: index, total: draws });
    yield hashWords(seed, index);
  }
  onProgress?.({ stage: "Drawing", done: draws, total: draws });
}
