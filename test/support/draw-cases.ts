// Fields of players, who owns them, and ways to split a draw into calls.
import * as fc from "fast-check";
import { EVENT_LEVELS, ORDERS } from "../../src/draw/contracts.js";
import { RULES } from "../../src/draw/rules/rolls.js";
import { MAX_UINT, MIN_WORK, MUCH_WORK, range } from "./chain.js";

/** Each gives a roster, in the order of its handles. */
export const IDS = {
  fromZero: (size) => range(0, size),
  acrossTwoBytes: (size) => range(65_536 - Math.floor(size / 2), size),
  thin: (size) => range(3, size, 61n),
  large: (size) => range(0, size).map((id) => MAX_UINT - (id << 128n)),
  mixed: (size) =>
    range(131_072 - size + Math.min(size - 1, 110), size).map((id) => (id < 131_072n ? id : MAX_UINT - id + 131_072n)),
};

/** Each gives the owner at a position of the roster. Zero is none. */
export const OWNERS = {
  singles: (position) => 1 + position,
  ownerless: () => 0,
  clubs: (position) => position % 4,
  twoHalves: (position) => 1 + (position % 2),
  half: (position, size) => (position < Math.floor(size / 2) ? 1 : 1 + position),
  halfPlusOne: (position, size) => (position <= size / 2 ? 1 : position % 2 === 0 ? 0 : 2),
  overHalf: (position) => (position % 5 === 0 ? position % 3 : 7),
  oneOwner: () => 1,
};

/** How TestOwners answers. */
export const MANNERS = [
  "Plain",
  "Reverts",
  "SaysNothing",
  "SaysTooLittle",
  "SaysTooMuch",
  "BurnsAllGas",
  "NeedsMostGas",
  "Writes",
  "TellsItsGas",
];

/** A split is a list of legs, each a stage to reach and the amounts of work to offer in turn until then. */
export const HAS_REACHED = {
  loading: ({ loaded }) => loaded > 0,
  rolling: ({ rolled }) => rolled > 0,
  repairing: ({ checked, drawn }) => checked > 0 || drawn > 0,
  counting: ({ inside, drawn }) => inside > 0 || drawn > 0,
  settling: ({ drawn }) => drawn > 0,
  end: ({ complete }) => complete,
};

export const LEAST = [MIN_WORK];
export const MUCH = [MUCH_WORK];

/** Comes upon the least work that buys a replay, which then settles only part of the list. */
export const RISING = range(MIN_WORK, 40, 30_000n).map(Number);

const amounts = fc.array(fc.oneof(fc.constant(MIN_WORK), fc.integer({ min: MIN_WORK, max: 1_200_000 })), {
  minLength: 1,
  maxLength: 4,
});
const works = fc.oneof({ arbitrary: amounts, weight: 2 }, fc.constantFrom(LEAST, RISING));
const stages = fc.shuffledSubarray(["loading", "rolling", "repairing", "settling"], { maxLength: 2 });

/** Cases for `expectDrawOf`, with sizes from `size`. */
export function drawCases(size) {
  return fc.record(
    {
      size,
      ids: fc.constantFrom(...Object.keys(IDS)),
      owners: fc.option(fc.constantFrom(...Object.keys(OWNERS)), { freq: 3 }),
      word: fc.noBias(fc.bigInt({ min: 0n, max: MAX_UINT })),
      rule: fc.constantFrom(...RULES),
      level: fc.constantFrom(...EVENT_LEVELS),
      order: fc.constantFrom(...ORDERS),
      freezing: works,
      asking: works,
      split: stages.chain((names) => fc.tuple(...[...names, "end"].map((name) => fc.tuple(fc.constant(name), works)))),
    },
    { noNullPrototype: true },
  );
}
