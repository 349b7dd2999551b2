import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { checkInstalled } from "../../chain/optional.js";
import { sleep } from "../../chain/rpc.js";
import { firstAccount } from "../../chain/send.js";
import { stoppable } from "../../chain/stoppable.js";
import { type Context, parseSendOptions, recordsFolder } from "../../command/context.js";
import type { Args } from "../../command/flags.js";
import { parse, parseCount, parseInterval, refuse } from "../../command/parse.js";
import type { Output } from "../../command/run.js";
import { printLog } from "../../command/streams.js";
import { InputError, UnknownVersionError } from "../../core/errors.js";
import { parseRelays } from "../../randomness/drand/commands/options.js";
import { readPolicy } from "../files/policy.js";
import { PolicyError } from "../rules/teams/policy.js";
import { accessFor } from "../../chain/access.js";
import { checkPort, listen, type ListenOptions } from "../service/http/server.js";
import type { ServiceLog } from "../service/log.js";
import { Service } from "../service/service.js";
import type { Store } from "../service/store/store.js";
import { parseQueueSettings } from "./settings.js";

const POLICY_POLL_MS = 500;
const NODE_PATIENCE_MS = 500;
const ANCHOR_EVERY_MS = 600_000;

/** A request to the node that hangs would keep the process alive until its time-out. */
const EXIT_AFTER_MS = 1_000;

const log: ServiceLog = printLog;

/** Each driver is loaded only if it is used. */
async function openStore(context: Context): Promise<Store> {
  const { args } = context;
  const name =
    parse(args, "name", "1 to 64 letters, digits, - or _", (text) => (/^[\w-]{1,64}$/.test(text) ? text : undefined)) ??
    "queue";
  const url = args.redis ?? (args.db === undefined ? process.env.DRAWPROOF_REDIS : undefined);
  checkInstalled(url === undefined ? "A queue in SQLite" : "A queue in Redis");
  if (url === undefined)
    return new (await import("../service/store/sqlite.js")).SqliteStore(
      args.db ?? path.join(recordsFolder(context), `${name}.db`),
    );
  refuse(args, ["db"], "The queue is in Redis.");
  const store = await (await import("../service/store/redis.js")).RedisStore.connect(url, name);
  for (const detail of await store.warnings()) log({ level: "warn", event: "warning", detail });
  return store;
}

function parseListening(args: Args): ListenOptions {
  const options = {
    host: args.host ?? "127.0.0.1",
    port: parseCount(args, "port", 0, 65_535),
    token: process.env.DRAWPROOF_TOKEN,
    maxRate: parseCount(args, "maxRate", 1, 1_000_000),
  };
  accessFor(options.host, options.token);
  return options;
}

/** Only a change of the file counts, so that it does not undo a policy that was sent over HTTP. */
function watchPolicy(service: Service, file: string, source: string): void {
  let [seen, fault]: [string, Error | undefined] = [source, undefined];
  service.duties.repeat(
    "policy file",
    POLICY_POLL_MS,
    async () => {
      const policy = await readPolicy(file);
      if (policy.source !== seen) {
        fault = await service.configure({ policy }).then(
          () => undefined,
          (error: unknown) => {
            if (error instanceof PolicyError) return error;
            throw error;
          },
        );
        seen = policy.source;
      }
      if (fault) throw fault;
    },
    1,
  );
}

async function startAnchoring(context: Context, service: Service, everyMs: number): Promise<void> {
  const [{ Anchorer }, { bookRecordIfAny }] = [
    await import("../service/anchorer.js"),
    await import("../../book/commands/set-up.js"),
  ];
  const onChain = { ...context, rpc: stoppable(context.rpc, service.signal) };
  new Anchorer(service, {
    everyMs,
    ...parseRelays(context.args),
    account: () => firstAccount(onChain.rpc, parseSendOptions(context.args)),
    recorded: () => bookRecordIfAny(onChain),
  }).start();
}

export async function serveAction(context: Context): Promise<Output> {
  const { args } = context;
  const [settings, listening] = [await parseQueueSettings(args), parseListening(args)];
  const anchorEvery =
    parseInterval(args, "anchorEvery", "7d") ?? (args.rpc === undefined ? undefined : ANCHOR_EVERY_MS);
  const options = {
    tickMs: parseInterval(args, "tick", "1h"),
    sealMs: parseInterval(args, "sealEvery", "1h"),
    keepChunks: parseCount(args, "keepChunks", 2, 1e9),
  };
  parseRelays(args);
  if (anchorEvery !== undefined) await checkNode(context);
  await checkPort(listening);
  const service = await Service.start(await openStore(context), {
    ...options,
    settings,
    defaultPolicy: await readPolicy("default"),
    log,
  });
  try {
    const server = await listen(service, listening);
    if (anchorEvery !== undefined) await startAnchoring(context, service, anchorEvery);
    if (args.policy !== undefined && settings.policy && existsSync(args.policy))
      watchPolicy(service, args.policy, settings.policy.source);
    const stop = Promise.race([once(process, "SIGTERM"), once(process, "SIGINT"), once(service.replica, "outdated")]);
    log({
      level: "info",
      event: "listening",
      url: server.url,
      queue: service.replica.machine.head.queue,
      store: service.store.name,
      anchored: anchorEvery !== undefined,
    });
    if (anchorEvery === undefined)
      log({
        level: "warn",
        event: "unanchored",
        detail:
          "This replica anchors nothing. Unless another does, players cannot hold the tape against a chain. Add --rpc.",
      });
    const [cause] = (await stop) as unknown[];
    await server.close();
    if (cause instanceof UnknownVersionError) {
      log({ level: "error", event: "outdated", detail: cause.message });
      throw cause;
    }
  } finally {
    await service.stop();
    setTimeout(() => process.exit(), EXIT_AFTER_MS).unref();
  }
  log({ level: "info", event: "stopped" });
  return { json: () => ({ stopped: true }), lines: () => [] };
}

/** A URL or a key that is malformed stops the start. A node that is down, or slow, does not. */
async function checkNode({ rpc }: Context): Promise<void> {
  const answer = rpc.request({ method: "eth_chainId" }).catch((error: unknown) => {
    if (error instanceof InputError) throw error;
  });
  await Promise.race([answer, sleep(NODE_PATIENCE_MS)]);
}
