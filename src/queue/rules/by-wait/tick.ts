// A tick under version 2 of the rules, which serves by time waited. docs/queue.md states them.
import type { Seated, Seating, Waiting } from "../seating.js";
import type { QueueSettings } from "../settings.js";
import type { PolicyEngine } from "../teams/policy.js";
import { draftOf, sweep } from "./draft.js";
import { fill } from "./fill.js";
import { sortOut } from "./holds.js";
import { Packing } from "./packing.js";
import { Patience } from "./patience.js";
import { scriptedTeams } from "./scripted.js";
import type { Ground } from "./search.js";
import { serve } from "./serve.js";
import { emptySide, Splitter } from "./sides.js";
import { regionOf, shortestWait, ticketsOf, type Units, unitsFrom } from "./units.js";

export { holdOn } from "./holds.js";

function matchesOf(ground: Ground, waiting: Waiting, engine?: PolicyEngine): ReturnType<typeof serve> {
  const { units } = ground;
  const { settings } = waiting;
  const { system, size } = settings;
  if (system === "classic") return { matches: sweep(ground, units.byRating), unopposed: [] };
  if (system === "teams" && units.starts[2] === units.sizes.length)
    return { matches: scriptedTeams(units, [], waiting, engine), unopposed: [] };
  const served = serve(ground, size, draftOf(ground, settings));
  if (system === "balanced") return served;
  const withParties = served.matches.filter(({ length }) => length < size);
  const teams = withParties.concat(scriptedTeams(units, withParties, waiting, engine));
  // A sort is stable, so each region keeps its policy's order.
  teams.sort((one, other) => regionOf(units, one[0] as number) - regionOf(units, other[0] as number));
  return { ...served, matches: teams };
}

/** Each of `matches` lists its units side after side. */
function seatingsOf({ units, patience }: Ground, matches: number[][], { size, sides }: QueueSettings): Seating[] {
  if (sides === 1) return matches.map((match) => ({ tickets: ticketsOf(units, match), sides: null }));
  const splitter = new Splitter(units);
  const empty = Array.from({ length: sides }, () => emptySide(size / sides));
  const split = new Array<number>(size).fill(0);
  return matches.map((match) => {
    for (let index = 0, players = 0; index < match.length; players += units.sizes[match[index++] as number] as number)
      split[index] = Math.floor((players * sides) / size);
    if (match.length > sides) splitter.even(match, split, empty, patience.gapAfter(shortestWait(units, match)));
    return { tickets: ticketsOf(units, match), sides: splitter.playersBySide(match, split, sides) };
  });
}

function unitsLeft({ sizes }: Units, matches: readonly number[][]): number[] {
  const isSeated = new Uint8Array(sizes.length);
  for (const match of matches) for (const unit of match) isSeated[unit] = 1;
  const left: number[] = [];
  for (let unit = isSeated.indexOf(0); unit >= 0; unit = isSeated.indexOf(0, unit + 1)) left.push(unit);
  return left;
}

export function seat(waiting: Waiting, engine?: PolicyEngine): Seated {
  const { tickets, backfills, settings, moment } = waiting;
  const patience = new Patience(settings);
  const { ready, held } = sortOut(tickets, settings);
  let units = unitsFrom(ready, settings, moment);
  const { fills = [], joined = [] } =
    backfills.length > 0 ? fill(units, patience, backfills, settings, moment.now) : {};
  if (joined.length > 0) {
    const hasJoined = new Uint8Array(units.entries.length);
    for (const unit of joined) hasJoined[units.arrivals[unit] as number] = 1;
    units = unitsFrom(
      units.entries.filter((_, arrival) => hasJoined[arrival] === 0),
      settings,
      moment,
    );
  }
  const ground = { units, patience, packing: new Packing(units.kinds, settings) };
  const { matches, unopposed } = matchesOf(ground, waiting, engine);
  return {
    matches: fills.concat(seatingsOf(ground, matches, settings)),
    unopposed: ticketsOf(units, unopposed),
    left: () => held.flat().concat(ticketsOf(units, unitsLeft(units, matches))),
  };
}
