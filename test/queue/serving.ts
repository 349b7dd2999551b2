import { expect } from "chai";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { mock } from "node:test";
import { setTimeout } from "node:timers/promises";
import { httpTape, verifyTape } from "../../src/index.js";
import { listen } from "../../src/queue/service/http/server.js";
import { Service } from "../../src/queue/service/service.js";
import { SqliteStore } from "../../src/queue/service/store/sqlite.js";
import { root, scratchFolder, usersEnv } from "../support/process.js";

export function clientOf(url, headers = {}) {
  return async (method, route, body) => {
    const type =
      body === undefined ? {} : { "content-type": typeof body === "string" ? "text/plain" : "application/json" };
    const response = await fetch(url + route, {
      method,
      headers: { ...type, ...headers },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    return { ...(await response.json()), status: response.status };
  };
}

/** In this process. It ticks and seals only when told, unless the options say otherwise. */
export async function serve(database, { store = new SqliteStore(database), ...options } = {}) {
  const events = [];
  const service = await Service.start(store, {
    tickMs: 3_600_000,
    log: (event) => events.push(event),
    ...options,
  });
  const { url, close } = await listen(service, { port: 0, ...options });
  const call = clientOf(url, options.token && { authorization: `Bearer ${options.token}` });
  return {
    ...{ service, url, events, call },
    enqueue: (player, rating, more) => call("POST", "/v1/tickets", { player, rating, ...more }),
    seal: () => service.seal(),
    sealed: () => service.replica.journal.saved(),
    stop: () => close().then(() => service.stop()),
  };
}

/** Gives the function that starts a service in this process. Each is stopped after its test. */
export function services() {
  const file = scratchFolder();
  const running = new Set();
  let databases = 0;
  afterEach(() => Promise.all([...running].map((each) => each.stop())));
  async function start(options = {}, database = file(`${++databases}.db`)) {
    const served = await serve(database, options);
    const own = { ...served, database, stop: () => (running.delete(own), served.stop()) };
    running.add(own);
    return own;
  }
  return { start, file };
}

/** What the verifier makes of all that the service has done, which has to replay. */
export async function replayed({ seal, url }, query = {}) {
  await seal();
  const { report } = await verifyTape(httpTape(url), query);
  expect(report.checks[0], report.reason).to.include({ name: "replay", status: "passed" });
  return report;
}

/** The built command, in a process of its own. */
export async function spawnService(args, env = {}, program = ["dist/src/cli/main.js"]) {
  const child = spawn(process.execPath, [...program, "serve", "--port", "0", ...args], {
    cwd: root,
    env: { ...usersEnv, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [events, exit] = [[], once(child, "exit")];
  const url = await new Promise((resolve, reject) => {
    exit.then(() => reject(new Error("The service did not start.")));
    createInterface(child.stdout).on("line", (line) => {
      events.push(JSON.parse(line));
      if (events.at(-1).event === "listening") resolve(events.at(-1).url);
    });
  });
  return { url, events, exit, call: clientOf(url), kill: async (signal) => (child.kill(signal), (await exit)[0]) };
}

export async function until(condition, what = "a condition", patienceMs = 60_000) {
  for (const deadline = performance.now() + patienceMs; performance.now() < deadline; await setTimeout(20)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

/** Moves `Date` or `performance` on, until the mocks are restored. */
export function pass(clock, milliseconds) {
  const now = clock.now.bind(clock);
  mock.method(clock, "now", () => now() + milliseconds);
}

export async function allOutcomes({ call }) {
  const all = [];
  for (let after = 0; ;) {
    const { outcomes, next } = await call("GET", `/v1/outcomes?after=${after}`);
    if (outcomes.length === 0) return all;
    all.push(...outcomes);
    after = next;
  }
}

/**
 * Queues players from many clients at once, spread over the replicas that `replicas` has at each moment, and repeats a
 * ticket whose answer was lost. `meanwhile` runs when a third of them are acknowledged. Returns all receipts.
 */
export async function crowd(replicas, count, meanwhile) {
  const receipts = [];
  let [next, disturbance] = [0, undefined];
  async function client(own) {
    for (let index = next++; index < count; index = next++) {
      const ticket = { player: `p${index}`, rating: 1000 + ((index * 37) % 500), ticketId: "first" };
      const answer = await until(async () => {
        const reply = await replicas[own++ % replicas.length]
          .call("POST", "/v1/tickets", ticket)
          .catch(() => undefined);
        return reply?.status < 500 && reply;
      });
      if (answer.receipt) receipts.push(answer.receipt);
      if (index > count / 3) disturbance ??= meanwhile();
    }
  }
  await Promise.all(Array.from({ length: 16 }, (_, own) => client(own)));
  await disturbance;
  return receipts;
}
