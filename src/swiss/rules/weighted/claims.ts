// Which side each player should have next, and how much that matters.
import { sum } from "../../../core/list.js";
import type { Turn } from "../cards.js";
import { type Entrant, isGame, winsToss } from "../field.js";

/** A claim's strength. To deny a `NEED` is to give a side three times running, or three more times than the other. */
export const [MILD, STRONG, NEED, GUEST] = [1, 2, 3, 4];

/** A strength: positive for home, negative for away, and 0 for neither. */
export type Claim = number;

export function claimOf({ canHost }: Entrant, card: readonly Turn[], sidesMatter: boolean): Claim {
  if (!canHost) return -GUEST;
  const sides = sidesMatter ? card.filter(isGame).map(({ side }) => (side === "home" ? 1 : -1)) : [];
  const [last, lead] = [sides.at(-1), sum(sides)];
  if (last === undefined) return 0;
  if (Math.abs(lead) >= 2) return -Math.sign(lead) * NEED;
  if (last === sides.at(-2)) return -last * NEED;
  return lead === 0 ? -last * MILD : -lead * STRONG;
}

/** The strength of the claim that a match of these two denies, or 0. */
export function denied(one: Claim, other: Claim): number {
  return one * other > 0 ? Math.min(Math.abs(one), Math.abs(other)) : 0;
}

/** Whether the higher-ranked of a pair is at home. */
export function claimsHome(higher: Entrant, lower: Entrant, ofHigher: Claim, ofLower: Claim): boolean {
  return ofHigher === ofLower ? winsToss(higher, lower) : ofHigher > ofLower;
}
