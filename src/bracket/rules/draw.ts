import { numberGroups } from "../../core/groups.js";
import { at, range } from "../../core/list.js";
import type { Stream } from "../../one-off/rules/stream.js";
import { OpenMatches } from "./apart.js";
import { type Bracket, linesFor, type Slots } from "./input.js";
import { countPlaced, linesOfRanks } from "./seeding.js";

/** Over all the shuffles of one draw. Only if none of them will do is the last repaired, which is not quite uniform. */
const ENTRANTS_TO_SHUFFLE = 2 ** 21;

export function numberClubs({ clubs }: Bracket): Uint32Array | null {
  return clubs && numberGroups(clubs);
}

/** docs/one-off-draws.md has the algorithm. A simulation numbers the `clubs` once, for all its draws. */
export function drawBracket(bracket: Bracket, stream: Stream, clubs = numberClubs(bracket)): Slots {
  const { ids, seeds } = bracket;
  const [lines, placed] = [linesFor(ids.length), seeds.slice(0, countPlaced(bracket))];
  const ofRank = linesOfRanks(bracket, stream);
  const slots: Slots = range(lines).map(() => null);
  placed.forEach((entrant, rank) => (slots[at(ofRank, rank)] = entrant));

  const [byes, isPlaced] = [new Set(ofRank.slice(0, lines - ids.length).map((line) => line ^ 1)), new Set(placed)];
  const open = range(lines).filter((line) => slots[line] === null && !byes.has(line));
  const others = range(ids.length).filter((entrant) => !isPlaced.has(entrant));
  const deal = (): void => {
    stream.shuffle(others).forEach((entrant, place) => (slots[open[place] as number] = entrant));
  };
  deal();
  if (clubs === null) return slots;

  const matches = new OpenMatches(slots, open, clubs);
  const unavoidable = matches.countUnavoidable();
  for (let shuffles = 1; matches.countClashes() > unavoidable; shuffles++) {
    if (shuffles * ids.length < ENTRANTS_TO_SHUFFLE) deal();
    else matches.repair(stream);
  }
  return slots;
}
