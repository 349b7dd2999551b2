// Matches and time-outs for clients: a page at a time, or pushed.
import type { FastifyReply } from "fastify";
import { InputError, UnavailableError } from "../../../core/errors.js";
import { type History, type Outcome, ticketsOf } from "../history.js";
import type { Service } from "../service.js";

const PAGE = 1_000;
const STREAM_PAGE = 100;
const MAX_STREAMS = 1_000;
const HEARTBEAT_MS = 15_000;

export function outcomesAfter(
  history: History,
  after: number,
  player: string | undefined,
  mostRead = Infinity,
): { outcomes: Outcome[]; next: number; missed: number } {
  if (after > history.last)
    throw new InputError(
      `The latest outcome is number ${history.last}, so ${after} is of another queue. Start again without it.`,
    );
  const missed = Math.max(history.firstKept - 1 - after, 0);
  const outcomes: Outcome[] = [];
  let next = after + missed;
  const end = Math.min(history.last, next + mostRead);
  while (next < end && outcomes.length < PAGE) {
    const outcome = history.get(++next) as Outcome;
    if (player === undefined || ticketsOf(outcome).some((ticket) => ticket.player === player)) outcomes.push(outcome);
  }
  return { outcomes, next, missed };
}

/** Each stream has only a cursor into the history, so a client that reads slowly costs no memory. */
export function streamOutcomes(
  { replica, signal }: Service,
  reply: FastifyReply,
  after: number | undefined,
  player: string | undefined,
): void {
  if (replica.listenerCount("outcomes") >= MAX_STREAMS)
    throw new UnavailableError(`This replica has its limit of ${MAX_STREAMS} streams.`);
  let cursor = after ?? replica.journal.history.last;
  // Throws for a cursor of another queue, while there can still be an answer that says so.
  outcomesAfter(replica.journal.history, cursor, "");

  const stream = reply.hijack().raw;
  if (stream.destroyed) return;
  let isPumping = false;
  // A page at a time, so that requests are answered in between.
  const pumpPage = (): void => {
    isPumping =
      cursor < replica.journal.history.last && !stream.writableNeedDrain && !stream.writableEnded && !stream.destroyed;
    if (!isPumping) return;
    const { outcomes, next, missed } = outcomesAfter(replica.journal.history, cursor, player, STREAM_PAGE);
    const events = outcomes.map(
      (outcome) => `id: ${outcome.number}\nevent: ${outcome.type}\ndata: ${JSON.stringify(outcome)}\n\n`,
    );
    if (missed > 0) events.unshift(`event: gap\ndata: ${JSON.stringify({ missed })}\n\n`);
    if (events.length > 0) stream.write(events.join(""));
    cursor = next;
    setImmediate(pumpPage);
  };
  const pump = (): void => {
    if (!isPumping) pumpPage();
  };
  // It carries the cursor, so a client that has had no event yet still resumes from the right place.
  const beat = (): void => {
    if (!stream.writableNeedDrain && !stream.writableEnded) stream.write(`id: ${cursor}\n\n`);
  };
  const end = (): void => {
    stream.end();
  };
  const heartbeat = setInterval(beat, HEARTBEAT_MS);
  replica.on("outcomes", pump).on("reloaded", pump);
  signal.addEventListener("abort", end);
  stream.on("drain", pump).on("close", () => {
    clearInterval(heartbeat);
    replica.off("outcomes", pump).off("reloaded", pump);
    signal.removeEventListener("abort", end);
  });
  stream.writeHead(200, {
    "content-type": "text/event-stream",
    "cache-control": "no-store",
    "x-accel-buffering": "no",
  });
  beat();
  pump();
}
