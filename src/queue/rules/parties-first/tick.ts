// A tick under version 1 of the rules, in which parties go first. Released tapes replay by it, so it never changes.
import { at } from "../../../core/list.js";
import { matchSolos, type Tolerance } from "../balanced.js";
import { matchClassic } from "../classic.js";
import { inUnits, lineUp, type Moment } from "../line.js";
import { matchParties } from "./parties.js";
import { type Hold, NeedsEngineError, type Seated, type Waiting } from "../seating.js";
import type { QueueSettings } from "../settings.js";
import { splitIntoSides } from "./sides.js";
import type { Policy, PolicyEngine } from "../teams/policy.js";
import type { QueuedTicket } from "../ticket.js";
import { unitsOf } from "../units.js";

/** A script runs once a region. Those whose tickets have waited longest come first, so none starves. */
const MAX_SCRIPTED_REGIONS = 256;

/** `members` are one party's queued tickets, or one solo ticket. */
export function holdOn(
  members: readonly QueuedTicket[],
  { system, size, sides, maxLatency }: QueueSettings,
): Hold | undefined {
  const expected = Math.max(members.length, ...members.map(({ partySize = 0 }) => partySize));
  if (system === "classic") return expected > 1 ? "solo tickets only" : undefined;
  if (expected > size / sides) return "party too large";
  if (members.some(({ region }) => region !== members[0]?.region)) return "party in two regions";
  if (members.some(({ latency = 0 }) => latency > (maxLatency ?? Infinity))) return "latency";
  return members.length < expected ? "party incomplete" : undefined;
}

function withoutHeld(tickets: QueuedTicket[], settings: QueueSettings): QueuedTicket[] {
  const limit = settings.system === "classic" ? null : settings.maxLatency;
  const inParties = tickets.filter(({ party }) => party !== undefined);
  if (limit === null && inParties.length === 0) return tickets;
  const held = new Set(unitsOf(inParties).flatMap((unit) => (holdOn(unit.tickets, settings) ? unit.tickets : [])));
  return tickets.filter((ticket) =>
    ticket.party === undefined ? (ticket.latency ?? 0) <= (limit ?? Infinity) : !held.has(ticket),
  );
}

function byRegion(tickets: QueuedTicket[]): QueuedTicket[][] {
  if (tickets.every(({ region }) => region === tickets[0]?.region)) return [tickets];
  const regions = new Map<string | undefined, QueuedTicket[]>();
  for (const ticket of tickets) {
    const pool = regions.get(ticket.region);
    if (pool === undefined) regions.set(ticket.region, [ticket]);
    else pool.push(ticket);
  }
  return [...regions.values()];
}

function toleranceOf({ system, tolerance, widenBy, widenEvery }: QueueSettings): Tolerance {
  const [base, step] = [inUnits(tolerance), inUnits(widenBy)];
  return system === "teams" ? () => Infinity : (wait) => base + step * Math.floor(wait / (1_000 * widenEvery));
}

function runPolicy(
  tickets: QueuedTicket[],
  { policy, size }: QueueSettings,
  { now, seed }: Moment,
  engine: PolicyEngine | undefined,
): QueuedTicket[][] {
  if (engine === undefined)
    throw new NeedsEngineError("The system teams needs the engine that loadPolicyEngine gives.");
  const users = tickets.map(({ player, rating, latency = 0, since }) => ({
    name: player,
    skill: rating,
    latency,
    time: (now - since) / 1_000,
  }));
  return engine.run(policy as Policy, users, size, seed).map((group) => group.map((user) => at(tickets, user)));
}

/** `tickets` are in order of arrival. Throws PolicyError if the script fails. */
function formMatches(
  tickets: QueuedTicket[],
  settings: QueueSettings,
  moment: Moment,
  engine?: PolicyEngine,
): QueuedTicket[][] {
  const { system, size } = settings;
  const ready = withoutHeld(tickets, settings);
  if (system === "classic") return matchClassic(lineUp(ready, moment), settings);

  const tolerance = toleranceOf(settings);
  const pools = byRegion(ready).filter(({ length }) => length >= size);
  return pools.slice(0, system === "teams" ? MAX_SCRIPTED_REGIONS : undefined).flatMap((pool) => {
    const hasParties = pool.some(({ party }) => party !== undefined);
    const { matches, solos } = hasParties
      ? matchParties(pool, settings, tolerance, moment)
      : { matches: [], solos: pool };
    if (solos.length < size) return matches;
    return matches.concat(
      system === "teams"
        ? runPolicy(solos, settings, moment, engine)
        : matchSolos(lineUp(solos, moment), size, tolerance),
    );
  });
}

/** The players of each side, or null if matches are not split. */
function sidesOf(match: readonly QueuedTicket[], { size, sides }: QueueSettings): string[][] | null {
  if (sides === 1) return null;
  // A match with parties was made only if they fit.
  const split = splitIntoSides(unitsOf(match), sides, size / sides) ?? [];
  return split.map((units) => units.flatMap(({ tickets }) => tickets.map(({ player }) => player)));
}

export function seat({ tickets, settings, moment }: Waiting, engine?: PolicyEngine): Seated {
  const groups = formMatches(tickets, settings, moment, engine);
  return { matches: groups.map((group) => ({ tickets: group, sides: sidesOf(group, settings) })), unopposed: [] };
}
