import * as z from "zod/mini";
import { type Finding, Mismatch, Missing, UNDER_WAY } from "../../core/checks.js";
import { InputError, type Problem, UnknownVersionError } from "../../core/errors.js";
import { isSameJson, jsonIfAny } from "../../core/json.js";
import type { AnchorPlace } from "../rules/operations.js";
import { isSignedBy, RECEIPT_FORMAT, RECEIPT_VERSION, receiptSchema, type TicketReceipt } from "../rules/receipt.js";
import type { QueueState } from "../rules/state.js";
import type { QueuedTicket } from "../rules/ticket.js";
import type { Step } from "./chunk.js";

/** What the replay has shown, for a receipt to be held against. */
export interface Stretch {
  firstChunk: number;
  lastChunk: number;
  /** Null if no anchor covers any of it. */
  anchoredThrough: number | null;
  end: QueueState;
}

export const NEXT_ANCHOR: Problem = { ...UNDER_WAY, hint: "Try again after the next anchor." };

const OTHER_TAPE: Problem = {
  code: "other-tape",
  advice: "Check the receipt against the service of the queue that gave it.",
};

const UNSIGNED: Problem = {
  code: "unsigned",
  advice: "Save the receipt from the game again, and change nothing in it.",
};

function isLeaving({ operation, effect: { refusal, result } }: Step, player: string): boolean {
  if (operation.op === "dequeue") return operation.player === player && refusal === undefined;
  const isAmong = (tickets: readonly QueuedTicket[]): boolean => tickets.some((ticket) => ticket.player === player);
  return result !== undefined && (isAmong(result.timedOut) || result.matches.some(({ tickets }) => isAmong(tickets)));
}

/** Picks a receipt's two steps out of a replay. */
export class TicketTrail {
  /** The operation at the receipt's position. */
  arrival: Step | undefined;
  /** The ticket's match, time-out or dequeue. */
  leaving: Step | undefined;

  constructor(readonly receipt: TicketReceipt) {}

  add(step: Step): void {
    const { position, ticket } = this.receipt;
    if (step.position === position) this.arrival = step;
    else if (this.arrival && !this.leaving && isLeaving(step, ticket.player)) this.leaving = step;
  }
}

/** Takes a receipt, or the whole answer that it came in. */
export function parseReceipt(json: string): TicketReceipt {
  const value = jsonIfAny(json);
  const inner = z.object({ receipt: z.object({}) }).safeParse(value).success
    ? (value as { receipt: unknown }).receipt
    : value;
  const version =
    z.object({ format: z.literal(RECEIPT_FORMAT), version: z.number() }).safeParse(inner).data?.version ?? 0;
  if (version > RECEIPT_VERSION) throw new UnknownVersionError(`The receipt is of version ${version}.`);
  const receipt = receiptSchema.safeParse(inner).data;
  if (receipt === undefined)
    throw new InputError("That is no receipt of a drawproof queue. Give the `receipt` that came with one ticket.");
  return receipt;
}

function describePlace(place: AnchorPlace | null): string {
  return place ? `event ${place.event} of the book ${place.book} on chain ${place.chainId}` : "no event";
}

/** A tape names its event once and for good, so one that has reached the ticket must name the receipt's. */
function checkAnchorPlace({ anchor, position }: TicketReceipt, end: QueueState): void {
  if (!anchor || (end.anchor === null && end.position < position)) return;
  const [signed, named] = [describePlace(anchor), describePlace(end.anchor)];
  if (signed !== named)
    throw new Mismatch(`The queue signed that its tape is anchored in ${signed}, and this tape names ${named}.`);
}

/** Or an operator could keep its book and event out of receipts, or promise a jump of the clock that never comes. */
function checkBinding({ anchor = null, setBack }: TicketReceipt, arrival: Step): void {
  const isBound = arrival.setBack === undefined || describePlace(anchor) === describePlace(arrival.anchor);
  if (!isBound || setBack !== arrival.setBack)
    throw new Mismatch("The queue signed for another anchor, clock or version than its tape has at that entry.");
}

/** The clock runs backwards only by a jump that the tape counts, so a tape past the receipt's time can never hold it. */
function hasPassed(end: QueueState, { position, at, setBack = 0 }: TicketReceipt): boolean {
  return end.position >= position || ((end.setBack ?? 0) - setBack || end.clock - at) > 0;
}

/** The match is what a player doubts, so a receipt holds only if an anchor covers the tape up to that. */
export function checkReceipt(
  { receipt, arrival: step, leaving }: TicketTrail,
  { firstChunk, lastChunk, anchoredThrough, end }: Stretch,
): Finding {
  const { chunk, position, at, ticket } = receipt;
  if (receipt.queue !== end.queue)
    throw new Missing(
      `The receipt is of the queue ${receipt.queue}, and the tape of ${end.queue}. Ask the operator for that tape.`,
      OTHER_TAPE,
    );
  if (!isSignedBy(receipt, end.signer))
    throw new Missing(
      "The receipt's signature is not this queue's, so it proves nothing. It may have been altered.",
      UNSIGNED,
    );
  checkAnchorPlace(receipt, end);
  const leftOff = new Mismatch(
    `The ticket was left off the tape: the queue signed that ${ticket.player} was queued at entry ${position} of chunk ${chunk}, and it is not there.`,
  ).at({ chunk });
  if (chunk < firstChunk) throw new Missing(`The receipt is of chunk ${chunk}, which is not among these.`, OTHER_TAPE);
  if (chunk > lastChunk)
    throw hasPassed(end, receipt)
      ? leftOff
      : new Missing(`Chunk ${chunk} is not published yet.`, { ...UNDER_WAY, hint: "Try again in a few minutes." });

  const tickets = step?.operation.op === "enqueue" && step.effect.refusal === undefined ? step.operation.tickets : [];
  if (step?.at !== at || step.chunk !== chunk || !tickets.some((each) => isSameJson(each, ticket))) throw leftOff;
  checkBinding(receipt, step);
  if (chunk > (anchoredThrough ?? 0))
    throw new Missing(`The ticket is on the tape, but no anchor was seen that covers chunk ${chunk}.`, NEXT_ANCHOR);
  if (leaving === undefined)
    throw new Missing(
      `The ticket is on the tape and still waits at the end of chunk ${lastChunk}, so its match is not among these chunks yet.`,
      UNDER_WAY,
    );
  if (leaving.chunk > (anchoredThrough ?? 0))
    throw new Missing(
      `The ticket leaves the queue in chunk ${leaving.chunk}, which is not anchored yet, so the operator could still tell its match otherwise.`,
      NEXT_ANCHOR,
    );
  return {
    detail: `The ticket of ${ticket.player} is entry ${position} of the tape, as the queue signed, and leaves the queue at entry ${leaving.position}, under an anchor.`,
  };
}
