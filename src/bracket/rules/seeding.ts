// Where the seeds stand, and the byes. Ranks come in tiers: 1, 2, 3 to 4, 5 to 8, and so on.
import { at } from "../../core/list.js";
import type { Stream } from "../../one-off/rules/stream.js";
import { type Bracket, linesFor } from "./input.js";

/** The line of the next tier in the section that `line` leads, which is one of `sections`. These are tennis's lines. */
function challengerOf(line: number, sections: number, lines: number): number {
  const length = lines / sections;
  if (sections === 2) return line === 0 ? lines / 4 : (3 * lines) / 4 - 1;
  return line % length === 0 ? line + length - 1 : line - length + 1;
}

/** A random order in which any first few are spread as evenly as can be over the halves, the quarters and so on. */
function interleaved(lines: readonly number[], stream: Stream): number[] {
  if (lines.length === 1) return [...lines];
  const upper = interleaved(lines.slice(0, lines.length / 2), stream);
  const lower = interleaved(lines.slice(lines.length / 2), stream);
  const [first, second] = stream.below(2) === 0 ? [upper, lower] : [lower, upper];
  return first.flatMap((line, place) => [line, at(second, place)]);
}

/** Those of a tier who have a bye, or are seeds, must stay evenly spread. So only like ranks are shuffled together. */
function drawTier(lines: readonly number[], cuts: readonly number[], stream: Stream): number[] {
  const order = interleaved(
    lines.toSorted((one, other) => one - other),
    stream,
  );
  const ends = [...cuts.filter((cut) => cut > 0 && cut < order.length).sort((one, other) => one - other), order.length];
  return ends.flatMap((end, part) => stream.shuffle(order.slice(ends[part - 1] ?? 0, end)));
}

/** How many seeds have a line of their own rank. Those of a last tier that meets the others are drawn with the unseeded. */
export function countPlaced({ ids, seeds, ranked }: Bracket): number {
  return ranked ? seeds.length : Math.min(seeds.length, linesFor(ids.length) / 2);
}

/** The line of each rank from the first, for as many as are placed seeds or have a bye. */
export function linesOfRanks(bracket: Bracket, stream: Stream): number[] {
  const lines = linesFor(bracket.ids.length);
  const [byes, placed] = [lines - bracket.ids.length, countPlaced(bracket)];
  let ofRank = [0];
  for (let ahead = 1; ahead < Math.max(byes, placed); ahead *= 2) {
    const tier = ofRank.map((line) => challengerOf(line, ahead, lines));
    ofRank = ofRank.concat(bracket.ranked ? tier.reverse() : drawTier(tier, [byes - ahead, placed - ahead], stream));
  }
  return ofRank;
}
