/** A rule's name stands for one algorithm for good: a changed algorithm gets a new name. In the contract's order. */
export const RULES = ["uniform", "classic"] as const;
/** How a word becomes the rolls of a draw. */
export type Rule = (typeof RULES)[number];

export const MULTIPLIER = 0xd1342543de82ef95n;
const INCREMENT = 1442695040888963407n;
export const MODULUS = 2n ** 64n;

/** The generator's next state. The first state is the VRF word. */
export function nextRoll(x: bigint): bigint {
  return BigInt.asUintN(64, MULTIPLIER * x + INCREMENT);
}

/** Which of the `remaining` players the roll `x` picks. */
export function rollIndex(rule: Rule, x: bigint, remaining: number): number {
  return Number(rule === "classic" ? x % BigInt(remaining) : (x * BigInt(remaining)) >> 64n);
}

/** The word, and the state after each of `rolls` rolls. */
export function statesOf(word: bigint, rolls: number): bigint[] {
  const states = [word];
  for (let x = word; states.length <= rolls;) states.push((x = nextRoll(x)));
  return states;
}
