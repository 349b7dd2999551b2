import { expectSame, within } from "../../core/checks.js";
import type { Replay } from "./replay.js";
import type { DrawState } from "./schema.js";

export type StoredResult = NonNullable<DrawState["result"]>;

const FIELDS = ["playerOne", "playerTwo", "battleId"];

export function resultOf({ matches, battleIds, bye }: Replay): StoredResult {
  return {
    matches: matches.map(([one, two], match) => [String(one), String(two), battleIds[match] ?? ""]),
    bye: bye?.toString() ?? null,
  };
}

/** Names the first difference between two results, each given with the name of its source. */
export function expectSameResult([one, byOne]: [StoredResult, string], [other, byOther]: [StoredResult, string]): void {
  expectSame("The number of matches", [one.matches.length, byOne], [other.matches.length, byOther]);
  for (const [match, fields] of one.matches.entries()) {
    const others = other.matches[match] ?? [];
    const at = fields.findIndex((field, index) => field !== others[index]);
    if (at === -1) continue;
    within({ match }, () => {
      expectSame(`In match ${match}, ${FIELDS[at] ?? ""}`, [fields[at], byOne], [others[at], byOther]);
    });
  }
  expectSame("The bye", [one.bye ?? "nobody's", byOne], [other.bye ?? "nobody's", byOther]);
}
