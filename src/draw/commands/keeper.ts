import path from "node:path";
import { parseGasBudget, parseSendOptions, recordsFolder } from "../../command/context.js";
import { creationHints, parseCreations } from "../../command/creations.js";
import { parseAddress, parseCount, parseInterval } from "../../command/parse.js";
import type { Output } from "../../command/run.js";
import { printLog } from "../../command/streams.js";
import { parseTrustedOracle } from "../../randomness/commands/parse.js";
import { parseRelays } from "../../randomness/drand/commands/options.js";
import type { Health } from "../operations/keeper/keeper.js";
import type { KeeperEvent } from "../operations/keeper/log.js";
import { type DrawContext, findAddress } from "./context.js";
import { Metrics } from "./metrics.js";
import { serveMonitor } from "./monitor.js";

const DEFAULT_PORT = 9464;

/** A request that hangs would keep the process alive until its time-out. */
const EXIT_AFTER_MS = 1_000;

export async function keeperAction(context: DrawContext): Promise<Output> {
  const { args } = context;
  const stop = new AbortController();
  const health = (): Health => keeper.health;
  const metrics = new Metrics(health);
  const log = (event: KeeperEvent): void => {
    metrics.count(event);
    printLog(event);
  };
  parseCreations(context);
  const keeper = await context.game.keeper(context, {
    creations: () => creationHints(context),
    address: parseAddress(args, "address") ?? (() => findAddress(context)),
    evidenceFolder: args.evidence ?? path.join(recordsFolder(context), "evidence"),
    gasBudget: parseGasBudget(args),
    trustedOracle: parseTrustedOracle(args),
    ...parseRelays(args),
    pollMs: parseInterval(args, "poll", "1h"),
    patienceMs: parseInterval(args, "patience", "7d"),
    webhook: args.webhook ?? (process.env.DRAWPROOF_WEBHOOK === "" ? undefined : process.env.DRAWPROOF_WEBHOOK),
    ...parseSendOptions(args),
    signal: stop.signal,
    log,
  });

  const port = parseCount(args, "port", 0, 65_535) ?? DEFAULT_PORT;
  const monitor = await serveMonitor({ port, host: args.host, token: process.env.DRAWPROOF_TOKEN }, health, metrics);
  for (const signal of ["SIGTERM", "SIGINT"]) {
    process.on(signal, () => {
      stop.abort();
      setTimeout(() => process.exit(), EXIT_AFTER_MS).unref();
    });
  }
  log({ level: "info", event: "listening", url: monitor.url });
  await keeper.run().finally(() => {
    monitor.close();
  });
  return { json: () => ({ stopped: true }), lines: () => [] };
}
