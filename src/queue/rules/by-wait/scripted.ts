// The part of `teams` that a Lua policy decides: the teams that have no party.
import { at } from "../../../core/list.js";
import { NeedsEngineError, type Waiting } from "../seating.js";
import type { Policy, PolicyEngine } from "../teams/policy.js";
import { regionOf, ticketsOf, type Units } from "./units.js";

/** A script runs once a region. Those whose tickets have waited longest come first, so none starves. */
const MAX_SCRIPTED_REGIONS = 256;

/** Teams of the solo players who are not in `withParties`. Throws PolicyError if the script fails. */
export function scriptedTeams(
  units: Units,
  withParties: readonly number[][],
  { settings: { policy, size }, moment: { now, seed } }: Waiting,
  engine: PolicyEngine | undefined,
): number[][] {
  const taken = new Set(withParties.flat());
  const byArrival = units.arrivals.slice();
  for (const [unit, arrival] of units.arrivals.entries()) byArrival[arrival] = unit;
  const regions = new Map<number, number[]>();
  for (const unit of byArrival) {
    if (units.sizes[unit] !== 1 || taken.has(unit)) continue;
    const solos = regions.get(regionOf(units, unit));
    if (solos) solos.push(unit);
    else regions.set(regionOf(units, unit), [unit]);
  }
  return [...regions.values()]
    .filter(({ length }) => length >= size)
    .slice(0, MAX_SCRIPTED_REGIONS)
    .flatMap((solos) => {
      if (engine === undefined)
        throw new NeedsEngineError("The system teams needs the engine that loadPolicyEngine gives.");
      const users = ticketsOf(units, solos).map(({ player, rating, latency = 0, since }) => ({
        name: player,
        skill: rating,
        latency,
        time: (now - since) / 1_000,
      }));
      return engine.run(policy as Policy, users, size, seed).map((team) => team.map((user) => at(solos, user)));
    });
}
