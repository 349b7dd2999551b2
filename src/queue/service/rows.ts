// An operation as a row of the store's log, with what a replica needs to apply it alike everywhere.
import { at } from "../../core/list.js";
import { jumpOf } from "../rules/jumps.js";
import type { Circumstances, Plan, QueueMachine } from "../rules/machine.js";
import type { Operation } from "../rules/operations.js";
import type { Waiting } from "../rules/seating.js";
import type { QueuedTicket } from "../rules/ticket.js";
import { UPGRADE_ROWS } from "./first-release.js";
import type { Row } from "./store/store.js";

/** A plan by places in the tick's lists. A side has places in its match. */
type PlanByPlaces =
  | { matches: [tickets: number[], sides?: number[][] | null, joins?: number][]; unopposed: number[] }
  | { policyError: string };

/** The last row that the writer had applied, and how many milliseconds before. Null if it read that row at its start. */
export type Seen = [position: number, elapsed: number | null];

function placesIn<Item>(items: readonly Item[]): (item: Item) => number {
  const places = new Map(items.map((item, place) => [item, place]));
  return (item) => places.get(item) as number;
}

function byPlaces(plan: Plan, waiting: Waiting): PlanByPlaces {
  if ("policyError" in plan) return plan;
  const [ticketPlace, backfillPlace] = [placesIn(waiting.tickets), placesIn(waiting.backfills)];
  return {
    matches: plan.matches.map(({ tickets, sides, joins }) => {
      const places = tickets.map(ticketPlace);
      const seats = sides && sides.map((side) => side.map((id) => tickets.findIndex(({ player }) => player === id)));
      return joins ? [places, seats, backfillPlace(joins)] : seats ? [places, seats] : [places];
    }),
    unopposed: plan.unopposed.map(ticketPlace),
  };
}

function fromPlaces(plan: PlanByPlaces, waiting: Waiting): Plan {
  if ("policyError" in plan) return plan;
  const ticketAt = (place: number): QueuedTicket => at(waiting.tickets, place);
  return {
    matches: plan.matches.map(([places, seats, backfill]) => {
      const tickets = places.map(ticketAt);
      const sides = seats?.map((side) => side.map((seat) => at(tickets, seat).player)) ?? null;
      return { tickets, sides, joins: backfill === undefined ? undefined : at(waiting.backfills, backfill) };
    }),
    unopposed: plan.unopposed.map(ticketAt),
  };
}

/** The row that ends the running tick. It carries the result, so that no replica and no restart works it out again. */
export function endOfTick(machine: QueueMachine): string | undefined {
  const { running } = machine;
  if (running === undefined) return undefined;
  const { begun, waiting } = running;
  return JSON.stringify({ op: "tick", begun, of: waiting.moment.now, plan: byPlaces(machine.plan(running), waiting) });
}

export function withSeen(text: string, seen: Seen): string {
  return `${text.slice(0, -1)},"seen":${JSON.stringify(seen)}}`;
}

/** The store's clock against the writer's own timer. While no replica runs, nobody is taken to wait. */
function jumpAt({ at: time }: Row, [position, elapsed]: Seen, { head, isEmpty }: QueueMachine): number {
  if (elapsed === null && isEmpty && time > head.clock) return 0;
  return jumpOf(time - head.clock, position === head.position ? (elapsed ?? 0) : 0);
}

/** `machine` stands just before the row. */
export function readRow(row: Row, machine: QueueMachine): { operation: Operation } & Circumstances {
  const written = UPGRADE_ROWS.get(row.text) ?? (JSON.parse(row.text) as Operation);
  const { plan, of, seen, ...operation } = written as Operation & { plan?: PlanByPlaces; of?: number; seen?: Seen };
  if (machine.rules.version === 1) return { operation };
  const jump = seen && jumpAt(row, seen, machine);
  if (operation.op !== "tick") return { operation, jump };
  const { running } = machine;
  if (plan && running && running.begun === operation.begun && running.waiting.moment.now === of)
    return { operation, jump, plan: fromPlaces(plan, running.waiting) };
  // Another replica was quicker, a failover has put another tick at that position, or release 0.2.0 wrote it.
  return { operation: { op: "tick", begun: 0 }, jump };
}
