// Every route, once. The server and the OpenAPI description are both made from this list.
import type { FastifyReply, FastifyRequest } from "fastify";
import { createGunzip } from "node:zlib";
import type * as z from "zod/mini";
import { InputError } from "../../../core/errors.js";
import { backfillSchema, emptySeatsOf } from "../../rules/backfill.js";
import { checked } from "../../rules/fields.js";
import { settingsChangeSchema, settingsSchema } from "../../rules/settings.js";
import { playerSchema, ticketSchema } from "../../rules/ticket.js";
import { healthOf, healthSchema } from "../health.js";
import { fillIn, RefusedError } from "../queue.js";
import type { Service } from "../service.js";
import { outcomesAfter, streamOutcomes } from "./feed.js";
import * as schemas from "./schemas.js";

export class NotFoundError extends InputError {
  override readonly name = "NotFoundError";
}

export type Request = FastifyRequest<{
  Params: Partial<Record<string, string>>;
  Querystring: Partial<Record<string, unknown>>;
}>;

export interface Route {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: string;
  id: string;
  summary: string;
  /** It needs no token. */
  isPublic?: true;
  query?: Record<string, string>;
  /** A schema of JSON, or a media type. */
  takes?: z.ZodMiniType | string;
  gives: z.ZodMiniType | string;
  handle(service: Service, request: Request, reply: FastifyReply): Promise<unknown>;
}

const FEED_QUERY = { after: "The number of the last outcome that the client has", player: "Only this player's" };

function playerOf({ params }: Request): string {
  return checked(playerSchema, params.player, "The player");
}

function matchOf({ params }: Request): string {
  return checked(backfillSchema.shape.match, params.match, "The match");
}

function countOf(value: unknown, name: string): number | undefined {
  if (value === undefined) return undefined;
  if (typeof value === "string" && /^\d{1,15}$/.test(value)) return Number(value);
  throw new InputError(`${name} must be a whole number.`);
}

function feedOf({ query, headers }: Request): { after: number | undefined; player: string | undefined } {
  const player = query.player === undefined ? undefined : checked(playerSchema, query.player, "player");
  return { after: countOf(headers["last-event-id"], "Last-Event-ID") ?? countOf(query.after, "after"), player };
}

async function upToDate({ replica }: Service): Promise<Service["replica"]> {
  await replica.sync();
  return replica;
}

async function queueStatus(service: Service): Promise<object> {
  const { head, pool, rules } = (await upToDate(service)).machine;
  const { queue, ticks, outcomes, settings } = head;
  return { queue, size: pool.size, ticks, outcomes, rules: rules.version, settings };
}

export const routes: readonly Route[] = [
  {
    method: "POST",
    path: "/v1/tickets",
    id: "enqueue",
    takes: ticketSchema,
    gives: schemas.enqueued,
    summary: "Queue a player. Doing so again replaces the ticket, and keeps the time waited",
    handle: async (service, { body }) => (await service.enqueue([checked(ticketSchema, body, "The ticket")]))[0],
  },
  {
    method: "POST",
    path: "/v1/parties",
    id: "enqueueParty",
    takes: schemas.partyRequest,
    gives: schemas.enqueuedParty,
    summary: "Queue a whole party at once",
    async handle(service, { body }) {
      const { party, tickets } = checked(schemas.partyRequest, body, "The party");
      return {
        tickets: await service.enqueue(
          tickets.map((ticket) => checked(ticketSchema, { ...ticket, party, partySize: tickets.length }, "The ticket")),
        ),
      };
    },
  },
  {
    method: "GET",
    path: "/v1/tickets/:player",
    id: "isQueued",
    gives: schemas.playerStatus,
    summary: "Whether a player is queued, and their latest match or time-out",
    async handle(service, request) {
      const [player, { machine, journal }] = [playerOf(request), await upToDate(service)];
      const ticket = machine.pool.get(player) ?? null;
      return {
        queued: ticket !== null,
        ticket,
        heldBy: (ticket && machine.holdOn(ticket)) ?? null,
        latest: journal.history.latestOf(player) ?? null,
      };
    },
  },
  {
    method: "DELETE",
    path: "/v1/tickets/:player",
    id: "dequeue",
    gives: schemas.dequeued,
    summary: "Take a player out of the queue",
    async handle(service, request) {
      await service.perform({ op: "dequeue", player: playerOf(request) });
      return { dequeued: true };
    },
  },
  {
    method: "GET",
    path: "/v1/tickets/:player/rating",
    id: "getRating",
    gives: schemas.rating,
    summary: "A queued player's rating",
    async handle(service, request) {
      const ticket = (await upToDate(service)).machine.pool.get(playerOf(request));
      if (ticket === undefined) throw new RefusedError({ code: "not queued", message: "The player is not queued." });
      return { rating: ticket.rating };
    },
  },
  {
    method: "PUT",
    path: "/v1/tickets/:player/rating",
    id: "updateRating",
    takes: schemas.rating,
    gives: schemas.rating,
    summary: "Change a queued player's rating",
    async handle(service, request) {
      const { rating } = checked(schemas.rating, request.body, "The body");
      await service.perform({ op: "rate", player: playerOf(request), rating });
      return { rating };
    },
  },
  {
    method: "PUT",
    path: "/v1/backfills/:match",
    id: "backfill",
    takes: schemas.backfillRequest,
    gives: schemas.fill,
    summary: "Ask for players for a running match. Doing so again replaces the report, and keeps the time waited",
    async handle({ replica }, request) {
      const report = { match: matchOf(request), ...checked(schemas.backfillRequest, request.body, "The backfill") };
      const backfill = checked(backfillSchema, report, "The backfill");
      const { refusal, fill } = await replica.submit({ op: "backfill", backfill }, (effect) => ({
        ...effect,
        fill: fillIn(replica.machine, backfill.match),
      }));
      if (refusal) throw new RefusedError(refusal);
      return fill;
    },
  },
  {
    method: "GET",
    path: "/v1/backfills/:match",
    id: "getBackfill",
    gives: schemas.openMatch,
    summary: "A running match as the queue has it, with those whom it has sent there",
    async handle(service, request) {
      const open = (await upToDate(service)).machine.openMatches.get(matchOf(request));
      if (open === undefined) throw new RefusedError({ code: "not queued", message: "The match has no backfill." });
      return { ...open, emptySeats: emptySeatsOf(open) };
    },
  },
  {
    method: "DELETE",
    path: "/v1/backfills/:match",
    id: "withdraw",
    gives: schemas.withdrawn,
    summary: "Send a running match no more players",
    async handle(service, request) {
      await service.perform({ op: "withdraw", match: matchOf(request) });
      return { withdrawn: true };
    },
  },
  {
    method: "GET",
    path: "/v1/queue",
    id: "size",
    gives: schemas.queueStatus,
    summary: "The queue's size and settings",
    handle: queueStatus,
  },
  {
    method: "POST",
    path: "/v1/ticks",
    id: "tryMatch",
    gives: schemas.tickResult,
    summary: "Tick now",
    handle: (service) => service.tick(),
  },
  {
    method: "PATCH",
    path: "/v1/settings",
    id: "configure",
    takes: settingsChangeSchema,
    gives: schemas.queueStatus,
    summary: "Change settings, on every replica; what is left out stays",
    async handle(service, { body }) {
      await service.configure(checked(settingsChangeSchema, body, "The body"));
      return queueStatus(service);
    },
  },
  {
    method: "PUT",
    path: "/v1/policy",
    id: "setPolicy",
    takes: "text/plain",
    gives: schemas.queueStatus,
    summary: "Form teams by this Lua script from now on, if it passes a trial",
    query: { name: "What messages call it" },
    async handle(service, { body, query }) {
      const policy = checked(
        settingsSchema.shape.policy,
        { name: query.name ?? "policy.lua", source: body },
        "The policy",
      );
      await service.configure({ system: "teams", policy });
      return queueStatus(service);
    },
  },
  {
    method: "GET",
    path: "/v1/matches/:id",
    id: "getMatch",
    gives: schemas.outcome,
    summary: "A recent match",
    async handle(service, { params }) {
      const outcome = (await upToDate(service)).journal.history.ofMatch(params.id ?? "");
      if (outcome === undefined)
        throw new NotFoundError("There is no such match among the recent ones. Older ones are on the tape.");
      return outcome;
    },
  },
  {
    method: "GET",
    path: "/v1/outcomes",
    id: "listOutcomes",
    query: FEED_QUERY,
    gives: schemas.outcomes,
    summary: "Recent matches and time-outs, in order",
    async handle(service, request) {
      const { after, player } = feedOf(request);
      const { history } = (await upToDate(service)).journal;
      return outcomesAfter(history, after ?? history.firstKept - 1, player);
    },
  },
  {
    method: "GET",
    path: "/v1/stream",
    id: "streamOutcomes",
    query: FEED_QUERY,
    gives: "text/event-stream",
    summary: "The same as server-sent events, from now on or from Last-Event-ID",
    async handle(service, request, reply) {
      const { after, player } = feedOf(request);
      await upToDate(service);
      streamOutcomes(service, reply, after, player);
    },
  },
  {
    method: "GET",
    path: "/v1/tape",
    id: "getTapeIndex",
    isPublic: true,
    gives: schemas.tapeIndex,
    summary: "Which chunks of tape are published, and where they are anchored",
    async handle(service) {
      const { queue, signer, anchor } = (await upToDate(service)).machine.head;
      return { queue, signer, ...(await service.store.chunks()), anchor };
    },
  },
  {
    method: "GET",
    path: "/v1/tape/:chunk",
    id: "getChunk",
    isPublic: true,
    gives: "application/json",
    summary: "One chunk. Its hash is the SHA-256 of these bytes",
    async handle({ store }, { params, headers }, reply) {
      const chunk = countOf(params.chunk, "The chunk") ?? 0;
      const packed = await store.blob("tape", chunk);
      if (packed === undefined) throw new NotFoundError(`Chunk ${chunk} is not sealed yet, or is no longer kept.`);
      reply.type("application/json; charset=utf-8").header("vary", "accept-encoding");
      if (!/\bgzip\b/.test(headers["accept-encoding"] ?? "")) return createGunzip().end(packed);
      reply.header("content-encoding", "gzip");
      return packed;
    },
  },
  {
    method: "GET",
    path: "/health",
    id: "health",
    isPublic: true,
    gives: healthSchema,
    summary: "503 while the store or the policy fails, or ticks have stopped",
    handle(service, _, reply) {
      const health = healthOf(service);
      reply.code(health.healthy ? 200 : 503);
      return Promise.resolve(health);
    },
  },
];
