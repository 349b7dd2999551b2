// How long a request waits during the slowest ticks, and how long a restart takes after them.
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { withCommas } from "../../src/core/counts.js";
import { readPolicy } from "../../src/queue/files/policy.js";
import type { QueueSettings } from "../../src/queue/rules/settings.js";
import { markdownTable } from "./gas-report.js";
import { machine } from "./timing.js";

export interface Load {
  settings: Partial<QueueSettings>;
  tickets: number;
  /** The share of players. */
  inDuos?: number;
  /** Ids and metadata as long as they may be, and incompressible. */
  isLongest?: boolean;
}

/** Just under the capacity, so that the measured enqueues find room. */
const FULL = 199_000;
const PAUSE_MS = 5;
const PROBES = 500;

async function loads(): Promise<[string, Load][]> {
  const teams = (source: string): Partial<QueueSettings> => ({ system: "teams", policy: { name: "bench", source } });
  const fives = { size: 10, sides: 2 };
  return [
    ["Solos, matches of 2", { settings: {}, tickets: FULL }],
    ["Half in duos, sides of five", { settings: fives, tickets: FULL, inDuos: 0.5 }],
    ["All in duos, sides of five: all stay", { settings: fives, tickets: FULL, inDuos: 1 }],
    ["The policy `default`", { settings: teams((await readPolicy("default")).source), tickets: FULL }],
    ["A policy that runs into its limit", { settings: teams("while #users > 99 do end"), tickets: FULL }],
    ["Solos with the longest ids and metadata", { settings: {}, tickets: FULL, isLongest: true }],
  ];
}

interface Answer {
  url: string;
  took: number;
}

async function answerOf(server: ChildProcess, order?: Load | "tick" | "seal"): Promise<Answer> {
  if (order !== undefined) server.send(order);
  return ((await once(server, "message")) as [Answer])[0];
}

/** The slowest answer to a request that is repeated until the work is done. */
async function slowestDuring(work: Promise<unknown>, request: (count: number) => Promise<Response>): Promise<number> {
  let slowest = 0;
  const isDone = work.then(() => true);
  for (let count = 0; !(await Promise.race([isDone, setTimeout(PAUSE_MS, false)])); count++) {
    const start = performance.now();
    const response = await request(count);
    const { problems } = (await response.json()) as { problems?: unknown };
    if (!response.ok && problems === undefined) throw new Error(`The service answered ${response.status}.`);
    slowest = Math.max(slowest, performance.now() - start);
  }
  return slowest;
}

async function probed(server: ChildProcess, url: string, order: "tick" | "seal"): Promise<number[]> {
  const work = answerOf(server, order);
  const enqueue = (count: number): Promise<Response> =>
    fetch(`${url}/v1/tickets`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ player: `probe-${count % PROBES}`, rating: 1_500 }),
    });
  const slowest = await Promise.all([slowestDuring(work, () => fetch(`${url}/health`)), slowestDuring(work, enqueue)]);
  return [(await work).took, ...slowest];
}

async function measure(database: string, load: Load): Promise<number[]> {
  const start = (): ChildProcess => fork("scripts/bench/long-tick-once.mjs", [database], { execArgv: [], env: {} });
  let server = start();
  try {
    const { url } = await answerOf(server);
    await answerOf(server, load);
    await fetch(`${url}/health`);
    const tick = await probed(server, url, "tick");
    const [, ...duringSeal] = await probed(server, url, "seal");
    await answerOf(server, "tick");
    server.kill("SIGKILL");
    server = start();
    return [...tick, Math.max(...duringSeal), (await answerOf(server)).took];
  } finally {
    server.kill("SIGKILL");
  }
}

export async function longTickReport(only = ""): Promise<string> {
  // Beside the project, since the folder for temporary files may be in memory, where a flush costs nothing.
  mkdirSync("cache", { recursive: true });
  const rows: string[][] = [];
  for (const [name, load] of (await loads()).filter(([name]) => new RegExp(only).test(name))) {
    const folder = mkdtempSync(path.join("cache", "long-tick-"));
    rows.push([name, ...(await measure(path.join(folder, "queue.db"), load)).map(withCommas)]);
    rmSync(folder, { recursive: true });
  }
  const header = [
    `${withCommas(FULL)} tickets, ms`,
    "The tick",
    "`/health`",
    "An enqueue",
    "Either, in a seal",
    "Restart",
  ];
  return `${markdownTable(header, rows)}\n\n${machine()}`;
}
