import { keyOf } from "../../formats/draw/ids.js";
import { type Finding, Mismatch, Missing } from "../findings.js";
import type { CheckedDraw } from "./check.js";

/** Who the user believes was in these venues, in any order. */
export type ExpectedPlayers = (venues: readonly { venue: number; venueName: string }[]) => readonly bigint[];

/** Holds the locked rosters against the list that the user brought. */
export function checkExpectedPlayers(draws: readonly CheckedDraw[], playersOf: ExpectedPlayers): Finding {
  const expected = playersOf(draws.map(({ report }) => report));
  if (draws.some(({ roster }) => roster === undefined))
    throw new Missing("There is no locked roster to compare it with.");
  const locked = draws.flatMap(({ roster }) => roster?.ids ?? []);
  const firstNotIn = (ids: readonly bigint[], others: readonly bigint[]): bigint | undefined => {
    const keys = new Set(others.map(keyOf));
    return ids.find((id) => !keys.has(keyOf(id)));
  };
  const [absent, extra] = [firstNotIn(expected, locked), firstNotIn(locked, expected)];
  if (absent !== undefined) throw new Mismatch(`Player ${absent} is in your roster, and not in the locked one.`);
  if (extra !== undefined) throw new Mismatch(`Player ${extra} is in the locked roster, and not in yours.`);
  return { detail: `Your ${expected.length} players are the ones who were locked.` };
}
