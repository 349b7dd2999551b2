// Chooses how some rules are drawn, before they are committed. The choice is part of the input, so this may improve.
import { ImpossibleRulesError, InputError } from "../../core/errors.js";
import { isPossible } from "./census.js";
import { plainConflict, smallestConflict } from "./conflicts.js";
import { checkSizes } from "./input.js";
import { canBeBroken, type GroupDraw, type Limit, quotaOf } from "./model.js";
import { remember, Sampler, STEPS_A_DRAW, STEPS_TO_COUNT } from "./sampler.js";

/** About a millisecond, so that the odds can be simulated. */
const QUICK_DRAW = 15_000;

function impossible(conflict: string): ImpossibleRulesError {
  return new ImpossibleRulesError(`No draw can keep these rules together: ${conflict}. Loosen one of them.`);
}

/** The large limits first, since those fail most tries. Within one, a pot's members stand together, which is less to count. */
function tightestFirst({ pots, limits }: Omit<GroupDraw, "counted">): Limit[] {
  const potOf = new Map(pots.flatMap(([, members], pot) => members.map((entrant) => [entrant, pot])));
  const byPot = (one: number, other: number): number => (potOf.get(one) ?? 0) - (potOf.get(other) ?? 0);
  const tightness = (limit: Limit): number => (canBeBroken(quotaOf(limit)) ? 1 + limit[4].length : 0);
  return limits
    .map(([column, value, least, most, members]): Limit => [column, value, least, most, members.toSorted(byPot)])
    .sort((one, other) => tightness(other) - tightness(one));
}

/** Dealing, and then counting ever more of the limits, for as long as they can be counted. */
function* samplersOf(draw: GroupDraw): Generator<Sampler> {
  const dealing = Sampler.of(draw);
  if (dealing instanceof Sampler) yield dealing;
  const binding = draw.limits.map(quotaOf).filter(canBeBroken).length;
  for (let counted = Math.min(1, binding); ; counted = Math.min(Math.ceil(1.5 * counted), binding)) {
    const counting = Sampler.of({ ...draw, counted });
    if (counting === undefined) return;
    if (counting === "impossible")
      throw impossible(smallestConflict({ ...draw, limits: draw.limits.slice(0, counted) }));
    yield counting;
    if (counted === binding) return;
  }
}

function chooseSampler(draw: GroupDraw): Sampler | undefined {
  let slow: Sampler[] = [];
  for (const sampler of samplersOf(draw)) {
    if (sampler.isWithin(QUICK_DRAW)) return sampler;
    slow = [sampler, ...slow.filter(({ input }) => input.counted === null)];
  }
  return slow.find((sampler) => sampler.isWithin(STEPS_A_DRAW));
}

function tooTight(draw: GroupDraw, canBeKept: boolean | undefined): InputError {
  const { groups, pots, limits } = draw;
  const uneven = pots.filter(([, members]) => members.length % groups > 0).length;
  const columns = new Set(limits.filter((limit) => canBeBroken(quotaOf(limit))).map(([column]) => `“${column}”`));
  const why =
    columns.size === 0 || Sampler.of(draw) === undefined
      ? `${uneven} pots do not divide evenly among ${groups} groups, and the ways to even them out are too varied to count. Make each pot but one a multiple of ${groups}`
      : `the assignments that keep the limits under ${[...columns].join(" and ")}${canBeKept ? "" : ", if there are any,"} are too rare to hit by chance and too varied to count. Loosen a limit, make more groups`;
  return new InputError(
    `These rules are too tight to sample, so no draw could be both uniform and sure to end: ${why}, or draw the field in parts.`,
  );
}

/** The input for these rules. Throws if they are impossible, or too tight to be drawn uniformly. */
export function planDraw(rules: Omit<GroupDraw, "counted">): GroupDraw {
  const draw = { ...rules, limits: tightestFirst(rules), counted: null };
  checkSizes(draw);
  const conflict = plainConflict(draw);
  if (conflict !== undefined) throw impossible(conflict);
  const sampler = chooseSampler(draw);
  if (sampler) {
    remember(sampler);
    return sampler.input;
  }
  const canBeKept = isPossible(draw.ids.length, draw, { steps: STEPS_TO_COUNT / 4 });
  if (canBeKept === false) throw impossible(smallestConflict(draw));
  throw tooTight(draw, canBeKept);
}
