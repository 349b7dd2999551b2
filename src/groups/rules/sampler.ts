// Proposes assignments, all equally likely, until one keeps every limit. So all that do are equally likely too.
// docs/one-off-draws.md has the algorithm.
import { InputError } from "../../core/errors.js";
import { hashText } from "../../core/words.js";
import { Stream } from "../../one-off/rules/stream.js";
import { Board } from "./board.js";
import { takeCensus } from "./census.js";
import { dealer, type Proposal } from "./deal.js";
import type { GroupDraw } from "./model.js";

// These decide which inputs are valid, so within a version they may rise and never fall. Each is about a second's work.
export const STEPS_TO_COUNT = 10_000_000;
export const STEPS_A_DRAW = 4_000_000;
const TRIAL_DRAWS = 8;

/** All that decides a draw but its word. */
function spellRules({ ids, groups, pots, limits, fixed, counted }: GroupDraw): string {
  return JSON.stringify([ids.length, groups, pots, limits, fixed, counted]);
}

export class Sampler {
  /** About as long each as dealing one entrant. */
  private steps = 0;
  private readonly board: Board;

  private constructor(
    readonly input: GroupDraw,
    private readonly propose: Proposal,
    private readonly cost: { ofTry: number; ofEntrant: number },
  ) {
    this.board = new Board(input.ids.length, input);
  }

  /** "impossible" if counting finds no assignment, and undefined if there is too much to count. */
  static of(input: GroupDraw, budget = { steps: STEPS_TO_COUNT }): Sampler | "impossible" | undefined {
    const { ids, groups, limits, counted } = input;
    if (counted === null) {
      const dealing = dealer(ids.length, input, budget);
      return dealing && new Sampler(input, dealing.propose, { ofTry: dealing.steps, ofEntrant: 1 });
    }
    const census = takeCensus(ids.length, { ...input, limits: limits.slice(0, counted) }, budget);
    if (census?.count === 0n) return "impossible";
    const propose: Proposal | undefined =
      census && ((stream, place) => census.walk(stream.bigBelow(census.count), place));
    return propose && new Sampler(input, propose, { ofTry: ids.length, ofEntrant: groups / 2 });
  }

  /** Each entrant's group. */
  draw(stream: Stream): number[] {
    while (!this.attempt(stream));
    return [...this.board.groupOf];
  }

  /**
   * Whether trial draws take about `allowance` steps each, or fewer, beyond placing everybody a few times. Their word
   * comes from the rules, so that no rules can be made to suit it.
   */
  isWithin(allowance: number): boolean {
    const stream = new Stream(hashText(spellRules(this.input)));
    const each = allowance + 4 * (this.cost.ofTry + this.cost.ofEntrant * this.input.ids.length);
    this.steps = 0;
    for (let drawn = 0; drawn < TRIAL_DRAWS; drawn += Number(this.attempt(stream)))
      if (this.steps > (drawn + 2) * each) return false;
    return true;
  }

  private attempt(stream: Stream): boolean {
    const { board, cost } = this;
    board.clear();
    const isKept = this.propose(stream, board.place) && board.hasAllItNeeds();
    this.steps += cost.ofTry + cost.ofEntrant * board.placedCount;
    return isKept;
  }
}

/** One command reads, commits, computes and checks the same rules, and counting them can take a second. */
let latest: { rules: string; sampler: Sampler } | undefined;

/** For a sampler that has passed its trial. */
export function remember(sampler: Sampler): void {
  latest = { rules: spellRules(sampler.input), sampler };
}

/** Refuses an input whose draw might not end. */
export function samplerOf(input: GroupDraw): Sampler {
  if (latest?.rules === spellRules(input)) return latest.sampler;
  const sampler = Sampler.of(input);
  if (!(sampler instanceof Sampler) || !sampler.isWithin(STEPS_A_DRAW))
    throw new InputError("The groups cannot be drawn by the method that the input names.");
  remember(sampler);
  return sampler;
}
