// The rules of a match, stated plainly and checked by trying everything. Ratings are multiples of 60, so means are whole.
import { seeded } from "../../../scripts/support/seeded.js";
import { seedOf } from "../../../src/queue/rules/line.js";
import { DEFAULT_QUEUE_SETTINGS } from "../../../src/queue/rules/settings.js";
import { queueRules } from "../../../src/queue/rules/versions.js";

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const rangeOf = (values) => Math.max(...values) - Math.min(...values);

export function dice(seed) {
  const random = seeded(seed);
  const below = (limit) => Math.floor(random() * limit);
  return Object.assign(below, { pick: (...items) => items[below(items.length)] });
}

/** A unit is `{ratings, wait, region}`, with the wait in seconds. Its players are named after its index. */
export function ticketsOf(units) {
  return units
    .flatMap(({ ratings, wait = 0, region }, unit) =>
      ratings.map((rating, member) => ({
        player: `${unit}.${member}`,
        rating,
        region,
        party: ratings.length > 1 ? `party ${unit}` : undefined,
        since: 0 - 1_000 * wait,
      })),
    )
    .sort((one, other) => one.since - other.since);
}

/** One tick, with units in place of tickets. What it is given is frozen. */
export function tick(units, given, { backfills = [], word = 0n, version = 2, engine = undefined } = {}) {
  const tickets = Object.freeze(ticketsOf(units).map(Object.freeze));
  const settings = { ...DEFAULT_QUEUE_SETTINGS, ...given };
  const seated = queueRules(version).seat(
    { tickets, backfills, settings, moment: { now: 0, seed: seedOf(word, 1) } },
    engine,
  );
  const unitsOf = (players) => [...new Set(players.map((player) => units[parseInt(player)]))];
  const playersOf = (some) => some.map(({ player }) => player);
  const matches = seated.matches.map((match) => ({
    joins: match.joins,
    players: match.tickets.length,
    units: unitsOf(playersOf(match.tickets)),
    sides: (match.sides ?? [playersOf(match.tickets)]).map(unitsOf),
  }));
  const placed = new Set(matches.flatMap((match) => match.units));
  return {
    matches,
    waiting: units.filter((unit) => !placed.has(unit)),
    unopposed: unitsOf(playersOf(seated.unopposed)),
  };
}

export const playersIn = (units) => sum(units.map(({ ratings }) => ratings.length));
export const gapOf = (sides) => rangeOf(sides.map((side) => Math.max(1, ...side.map(({ ratings }) => ratings.length))));

export function rulesOf(given) {
  const { system, size, sides, tolerance, widenBy, widenEvery, bestWeight, partySizeGap } = {
    ...DEFAULT_QUEUE_SETTINGS,
    ...given,
  };
  const level = (units) => Math.floor(Math.min(...units.map(({ wait }) => wait)) / widenEvery);
  const ratingOf = ({ ratings }) => {
    const mean = sum(ratings) / ratings.length;
    return mean + bestWeight * (Math.max(...ratings) - mean);
  };
  const spreadOf = (units) => rangeOf(units.map(ratingOf));
  const toleranceOf = (units) =>
    system === "teams" ? Infinity : tolerance + (system === "classic" ? 0 : widenBy * level(units));
  const allowanceOf = (units) => (partySizeGap ?? Infinity) + level(units);
  const strengthOf = (side) => sum(side.map((unit) => unit.ratings.length * ratingOf(unit)));

  function* splits([unit, ...rest], split = Array.from({ length: sides }, () => [])) {
    if (unit === undefined) yield split;
    else
      for (const [number, side] of split.entries()) {
        if (playersIn([unit, ...side]) <= size / sides) yield* splits(rest, split.with(number, [unit, ...side]));
        if (side.length === 0) break;
      }
  }
  const legalSplits = (units) =>
    playersIn(units) === size &&
    units.every(({ region }) => region === units[0].region) &&
    spreadOf(units) <= toleranceOf(units)
      ? [...splits(units)].filter((split) => gapOf(split) <= allowanceOf(units))
      : [];
  /** Whether some of `others` make a legal match with all of `chosen`. */
  const canComplete = (chosen, others) =>
    playersIn(chosen) >= size
      ? legalSplits(chosen).length > 0
      : spreadOf(chosen) <= toleranceOf(chosen) &&
        others.some((other, index) => canComplete([...chosen, other], others.slice(index + 1)));
  return { spreadOf, toleranceOf, allowanceOf, strengthOf, legalSplits, canComplete };
}

/** Settings and up to 12 units, such that some are matched and some are not. */
export function smallQueue(below) {
  const [sides, seats] = below.pick([1, 2], [1, 3], [1, 5], [2, 1], [2, 2], [2, 2], [2, 3], [2, 4], [3, 2]);
  const settings = {
    size: sides * seats,
    sides,
    tolerance: below.pick(0, 120, 300, 900),
    widenBy: below.pick(0, 60, 180),
    bestWeight: below.pick(0, 0, 0.5, 1),
    partySizeGap: sides > 1 ? below.pick(null, 0, 0, 1) : null,
  };
  const [largest, waits, regions] = [below.pick(1, seats, seats, seats), below.pick(2, 15, 50), below.pick(1, 1, 1, 2)];
  const unit = () => ({
    ratings: Array.from({ length: 1 + below(largest) * below(2) }, () => 60 * below(10)),
    wait: below(waits),
    region: [undefined, "eu"][below(regions)],
  });
  return { settings, unit, units: Array.from({ length: below(13) }, unit) };
}
