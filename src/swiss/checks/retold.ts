import type { Site } from "../../core/checks.js";
import { at } from "../../core/list.js";
import { isFirstKind } from "../rules/schema.js";
import { nameOf, type Tournament } from "../rules/tournament.js";

/** The first match that a record tells otherwise than the one before it, with no amendment to say so. */
export function retoldMatch(before: Tournament, after: Tournament): Site | undefined {
  const amendments = after.amendments.slice(before.amendments.length);
  // The later kinds may rightly change any match.
  if (!amendments.every(isFirstKind)) return undefined;
  const amended = new Set(amendments.map((each) => each.kind === "result" && `${each.round} ${each.match}`));
  for (const [index, { matches }] of before.rounds.entries())
    for (const [place, { home, away, result }] of matches.entries()) {
      const [round, match, told] = [index + 1, place + 1, after.rounds[index]?.matches[place]];
      if (told === undefined) continue;
      const hasOtherResult = result !== null && told.result !== result && !amended.has(`${round} ${match}`);
      if (told.home !== home || told.away !== away || hasOtherResult)
        return {
          round,
          match,
          pair: [told.home, told.away].map((each) => nameOf(at(after.players, each))).join(" v "),
        };
    }
  return undefined;
}
