import rateLimit from "@fastify/rate-limit";
import swagger from "@fastify/swagger";
import Fastify, { type FastifyInstance, type FastifyReply } from "fastify";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { field, messageOf } from "../../../chain/rpc.js";
import { DrawproofError, ExitCode, InputError } from "../../../core/errors.js";
import { metricsOf } from "../metrics.js";
import { RefusedError } from "../queue.js";
import type { Service } from "../service.js";
import { AccessError, accessFor } from "../../../chain/access.js";
import { OPENAPI, schemaOf } from "./openapi.js";
import { RATE_WINDOW_MS, SteadyRateStore } from "./rate.js";
import { NotFoundError, type Request, type Route, routes } from "./routes.js";

export interface ListenOptions {
  host?: string;
  /** 0 takes a free one. */
  port?: number;
  token?: string;
  /** Requests a second from one address, on each route that needs the token. */
  maxRate?: number;
}

const DEFAULT_QUEUE_PORT = 8640;

const MAX_BODY_BYTES = 256 * 1_024;
const PUBLIC_RATE = 100;
const REQUEST_TIMEOUT_MS = 10_000;

/** A player's id of 128 characters, each escaped. */
const MAX_PARAMETER_LENGTH = 128 * 9;

const STATUS_OF_REFUSAL: Partial<Record<RefusedError["code"], number>> = {
  "not queued": 404,
  full: 503,
  settings: 400,
  backfill: 400,
};

function statusOf(error: unknown): number {
  if (error instanceof RefusedError) return STATUS_OF_REFUSAL[error.code] ?? 409;
  if (error instanceof AccessError) return 401;
  if (error instanceof NotFoundError) return 404;
  if (error instanceof DrawproofError) return error.exitCode === ExitCode.badInput ? 400 : 503;
  const status = field(error, "statusCode");
  return typeof status === "number" && status < 500 ? status : 500;
}

function refuse({ log }: Service, error: unknown, reply: FastifyReply): void {
  const status = statusOf(error);
  if (status === 500)
    log({
      level: "error",
      event: "failed",
      duty: "request",
      detail: error instanceof Error ? (error.stack ?? "") : messageOf(error),
    });
  if (status === 503) reply.header("retry-after", 1);
  const reasons: Partial<Record<number, string>> = {
    413: `The body is over the limit of ${MAX_BODY_BYTES} bytes.`,
    415: "Send JSON as application/json, and a policy as text/plain.",
    500: "The service failed. Its log has the cause.",
  };
  const name = error instanceof DrawproofError ? error.name : "RequestError";
  reply.code(status).send({
    error: {
      name,
      code: error instanceof RefusedError ? error.code : undefined,
      message: reasons[status] ?? messageOf(error),
    },
  });
}

function allRoutes(service: Service): Route[] {
  const registry = metricsOf(service);
  return [
    ...routes,
    {
      ...{ method: "GET", path: "/metrics", id: "metrics", summary: "For Prometheus", gives: "text/plain" },
      handle: (_, __, reply) => (reply.type(registry.contentType), registry.metrics()),
    },
    {
      ...{
        method: "GET",
        path: "/openapi.json",
        id: "openapi",
        summary: "This description",
        isPublic: true,
        gives: "application/json",
      },
      handle: (_, { server }) => Promise.resolve(server.swagger()),
    },
  ];
}

async function appFor(
  service: Service,
  { host = "127.0.0.1", token, maxRate = 20_000 }: ListenOptions,
): Promise<FastifyInstance> {
  const checkAccess = accessFor(host, token);
  const onError = (error: unknown, _: unknown, reply: FastifyReply): void => {
    refuse(service, error, reply);
  };
  const app = Fastify({
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: REQUEST_TIMEOUT_MS,
    routerOptions: { maxParamLength: MAX_PARAMETER_LENGTH },
    exposeHeadRoutes: false,
    forceCloseConnections: true,
    frameworkErrors: onError,
  });
  await app.register(rateLimit, { global: false, store: SteadyRateStore });
  await app.register(swagger, OPENAPI);
  app.setErrorHandler(onError);
  app.setNotFoundHandler(() => {
    throw new NotFoundError("There is no such route. /openapi.json lists them.");
  });
  for (const route of allRoutes(service)) {
    app.route({
      method: route.method,
      url: route.path,
      // A load balancer's checks share an address with everybody behind it.
      config: {
        rateLimit: route.id !== "health" && { max: route.isPublic ? PUBLIC_RATE : maxRate, timeWindow: RATE_WINDOW_MS },
        swaggerTransform: ({ url }) => ({ url, schema: schemaOf(route) }),
      },
      // Ahead of the rate limit, so that strangers cannot use up the game's share, and before any body is read.
      onRequest: (request, reply, done) => {
        if (route.isPublic) reply.header("access-control-allow-origin", "*");
        else checkAccess(request.headers);
        done();
      },
      handler: (request, reply) => route.handle(service, request as Request, reply),
    });
  }
  return app;
}

function cannotListen(host: string, port: number, error: unknown): InputError {
  return new InputError(
    `Cannot listen on ${host}, port ${port}: the system reports ${String(field(error, "code"))}. Choose another with --port or --host.`,
  );
}

/** For use before the store is opened: a start that fails must not change the settings of a queue that runs. */
export async function checkPort({ host = "127.0.0.1", port = DEFAULT_QUEUE_PORT }: ListenOptions): Promise<void> {
  const probe = createServer((socket) => socket.destroy()).listen(port, host);
  await once(probe, "listening").catch((error: unknown) => {
    throw cannotListen(host, port, error);
  });
  await once(probe.close(), "close");
}

export async function listen(
  service: Service,
  options: ListenOptions = {},
): Promise<{ url: string; close(): Promise<void> }> {
  const { host = "127.0.0.1", port = DEFAULT_QUEUE_PORT } = options;
  const app = await appFor(service, options);
  await app.listen({ host, port }).catch((error: unknown) => {
    throw cannotListen(host, port, error);
  });
  const url = `http://${host.includes(":") ? `[${host}]` : host}:${(app.server.address() as AddressInfo).port}`;
  return { url, close: () => app.close() };
}
