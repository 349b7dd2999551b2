// A first choice of close matches, along the line of ratings. It need not be fair: serve.ts sees to that.
import { NO_MATCH, passedOver, plan } from "../balanced.js";
import type { QueueSettings } from "../settings.js";
import type { Ground } from "./search.js";
import { regionOf } from "./units.js";

/** Solo players times the size of a match. The best draft takes time in proportion to that. */
const MAX_PLANNED = 1_000_000;
/** For how many matches a sweep keeps units of one size. More seats more players, in wider matches. */
const BACKLOG = 6;

/** The most matches, then the longest waits, then the least spread. `line` has solo players in order of rating. */
function bestOfSolos({ units, patience }: Ground, line: Uint32Array, size: number): number[][] {
  const columns = { ratings: new Float64Array(line.length), claims: new Float64Array(line.length) };
  for (let place = 0; place < line.length; place++) {
    columns.ratings[place] = units.ratings[line[place] as number] as number;
    columns.claims[place] = units.claims[line[place] as number] as number;
  }
  const { lastMatchFrom } = plan(columns, size, (wait) => patience.spreadAfter(wait));
  const matches: number[][] = [];
  for (let end = line.length; end > 0; end--) {
    const first = lastMatchFrom[end] as number;
    if (first === NO_MATCH) continue;
    const skipped = end - first === size ? undefined : passedOver(columns, first, end, size);
    const match = new Array<number>(size);
    for (let place = first, count = 0; place < end; place++)
      if (!skipped?.includes(place)) match[count++] = line[place] as number;
    matches.push(match);
    end = first + 1;
  }
  return matches.reverse();
}

/** From the lowest rating up, a match as soon as there is one that all accept. For solo players that is `classic`. */
export function sweep({ units, patience, packing }: Ground, line: Uint32Array): number[][] {
  const { ratings, sizes, claims, waits, kinds, byClaim } = units;
  const level = patience.levelAfter(waits[byClaim.at(-1) ?? 0] ?? 0);
  const [widest, gap] = [patience.spreadAt(level), patience.gapAt(level)];
  /** Those passed and not yet matched, by size, in order of rating. */
  const passed = Array.from({ length: (kinds.at(-1) ?? 0) + 1 }, (): number[] => []);
  const takeBy = (rivals: number[], sign: number): number => {
    let best = 0;
    for (let index = 1; index < rivals.length; index++)
      if (sign * ((claims[rivals[index] as number] as number) - (claims[rivals[best] as number] as number)) > 0)
        best = index;
    const unit = rivals[best] as number;
    for (let index = best + 1; index < rivals.length; index++) rivals[index - 1] = rivals[index] as number;
    rivals.pop();
    return unit;
  };

  const matches: number[][] = [];
  packing.reset();
  for (let place = 0; place < line.length; place++) {
    const unit = line[place] as number;
    const size = sizes[unit] as number;
    for (const kind of kinds) {
      const rivals = passed[kind] as number[];
      while (rivals.length > 0 && (ratings[unit] as number) - (ratings[rivals[0] as number] as number) > widest) {
        rivals.shift();
        packing.remove(kind);
      }
    }
    const rivals = passed[size] as number[];
    rivals.push(unit);
    // Of a size that there are too many of, the longest waiting are kept.
    if (rivals.length > BACKLOG * packing.mostOf(size)) {
      takeBy(rivals, -1);
      continue;
    }
    packing.add(size);
    const layout = packing.solve(gap);
    if (layout === null) continue;
    for (const kind of layout) packing.remove(kind);
    const isAll = kinds.length === 1 && rivals.length === layout.length;
    matches.push(isAll ? rivals.splice(0) : layout.map((kind) => takeBy(passed[kind] as number[], 1)));
  }
  return matches;
}

/** A sweep leaves over the highest ratings. If it can leave over the latest instead, no match need be widened for them. */
function sweepOfSolos(ground: Ground, size: number): number[][] {
  const { byRating, byClaim } = ground.units;
  const isSpare = new Uint8Array(byRating.length);
  for (const unit of byClaim.subarray(byClaim.length - (byClaim.length % size))) isSpare[unit] = 1;
  const line = byRating.filter((unit) => isSpare[unit] === 0);
  const matches = sweep(ground, line);
  if (matches.length * size === line.length || line.length === byRating.length) return matches;
  const ofAll = sweep(ground, byRating);
  return ofAll.length > matches.length ? ofAll : matches;
}

export function draftOf(ground: Ground, { system, size }: QueueSettings): number[][] {
  const { units } = ground;
  const { byRating, starts } = units;
  const solos = starts[2] as number;
  const isPlanned = system === "balanced" && solos * size <= MAX_PLANNED;
  if (solos === byRating.length) return isPlanned ? bestOfSolos(ground, byRating, size) : sweepOfSolos(ground, size);
  if (!isPlanned || units.regions.size === 1) return sweep(ground, byRating);
  const hasParties = new Uint8Array(units.regions.size);
  for (let unit = solos; unit < byRating.length; unit++) hasParties[regionOf(units, unit)] = 1;
  const lineOf = (mark: number): Uint32Array => byRating.filter((unit) => hasParties[regionOf(units, unit)] === mark);
  return bestOfSolos(ground, lineOf(0), size).concat(sweep(ground, lineOf(1)));
}
