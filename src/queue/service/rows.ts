// An operation as a row of the store's log, with what a replica needs to apply it alike everywhere.
import { at } from "../../core/list.js";
import { jumpOf } from "../rules/jumps.js";
import type { Circumstances, Plan, QueueMachine } from "../rules/machine.js";
import type { Operation } from "../rules/operations.js";
import type { RunningTick } from "../rules/running-tick.js";
import type { Seating, Waiting } from "../rules/seating.js";
import type { QueuedTicket } from "../rules/ticket.js";
import { UPGRADE_ROWS } from "./first-release.js";
import type { Row } from "./store/store.js";

/** By places in the tick's lists. A side has places in its match. */
type SeatingByPlaces = [tickets: number[], sides?: number[][] | null, joins?: number];
/** `matches` has the JSON of each with a space between, so that a large tick is parsed a part at a time. */
type PlanByPlaces = { matches: string; unopposed: number[] } | { policyError: string };

/** The last row that the writer had applied, and how many milliseconds old that is by its timer: at least, and at most. */
export type Seen = [position: number, least: number, most?: number];

function placesIn<Item>(items: readonly Item[]): (item: Item) => number {
  const places = new Map(items.map((item, place) => [item, place]));
  return (item) => places.get(item) as number;
}

function byPlaces(plan: Plan, waiting: Waiting): PlanByPlaces {
  if ("policyError" in plan) return plan;
  const [ticketPlace, backfillPlace] = [placesIn(waiting.tickets), placesIn(waiting.backfills)];
  return {
    matches: Array.from(plan.matches, ({ tickets, sides, joins }) => {
      const places = tickets.map(ticketPlace);
      const seats = sides && sides.map((side) => side.map((id) => tickets.findIndex(({ player }) => player === id)));
      return JSON.stringify(joins ? [places, seats, backfillPlace(joins)] : seats ? [places, seats] : [places]);
    }).join(" "),
    unopposed: plan.unopposed.map(ticketPlace),
  };
}

/** Its matches are made as they are given out. */
function fromPlaces(plan: PlanByPlaces, waiting: Waiting): Plan {
  if ("policyError" in plan) return plan;
  const ticketAt = (place: number): QueuedTicket => at(waiting.tickets, place);
  function* seatings(matches: string): Generator<Seating> {
    for (const [text] of matches.matchAll(/\S+/g)) {
      const [places, seats, backfill] = JSON.parse(text) as SeatingByPlaces;
      const tickets = places.map(ticketAt);
      const sides = seats?.map((side) => side.map((seat) => at(tickets, seat).player)) ?? null;
      yield { tickets, sides, joins: backfill === undefined ? undefined : at(waiting.backfills, backfill) };
    }
  }
  return { matches: seatings(plan.matches), unopposed: plan.unopposed.map(ticketAt) };
}

/** The first row of a tick's end carries its plan, so that no replica and no restart works that out again. */
export function endOfTick({ begun, waiting }: RunningTick, plan?: Plan): string {
  return JSON.stringify({ op: "tick", begun, of: waiting.moment.now, plan: plan && byPlaces(plan, waiting) });
}

export function withSeen(text: string, seen: Seen): string {
  return `${text.slice(0, -1)},"seen":${JSON.stringify(seen)}}`;
}

/** The store's clock against the writer's own timer. While no replica runs, nobody is taken to wait. */
function jumpAt({ at: time }: Row, [position, least, most = least]: Seen, { head }: QueueMachine): number {
  const shown = time - head.clock;
  if (position !== head.position) return jumpOf(shown, 0);
  return jumpOf(shown, Math.min(Math.max(shown, least), most)) === 0 ? 0 : shown - least;
}

/** `machine` stands just before the row. */
export function readRow(row: Row, machine: QueueMachine): { operation: Operation } & Circumstances {
  const written = UPGRADE_ROWS.get(row.text) ?? (JSON.parse(row.text) as Operation);
  const { plan, of, seen, ...operation } = written as Operation & { plan?: PlanByPlaces; of?: number; seen?: Seen };
  if (machine.rules.version === 1) return { operation };
  const jump = seen && jumpAt(row, seen, machine);
  if (operation.op !== "tick") return { operation, jump };
  const { running } = machine;
  if (running && running.begun === operation.begun && running.waiting.moment.now === of) {
    if (running.isSettling) return { operation, jump };
    if (plan) return { operation, jump, plan: fromPlaces(plan, running.waiting) };
  }
  // Another replica was quicker, a failover has put another tick at that position, or release 0.2.0 wrote it.
  return { operation: { op: "tick", begun: 0 }, jump };
}
