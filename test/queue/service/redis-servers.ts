// Real Redis servers and sentinels on loopback, and an address that can be moved between them.
import { Redis } from "ioredis";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { createInterface } from "node:readline";
import { RedisStore } from "../../../src/queue/service/store/redis.js";
import { scratchFolder } from "../../support/process.js";
import { spawnService, until } from "../serving.js";
import { QUICKLY } from "./crashes.js";

export const PASSWORD = "not-for-the-log";
export const SENTINEL_PASSWORD = "nor-is-this";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export const urlOf = ({ port }, rest = "") => `redis://:${PASSWORD}@127.0.0.1:${port}${rest}`;

export const healthOf = (service) => service.call("GET", "/health");

export const untilHealthy = (services) =>
  until(async () => (await Promise.all(services.map(healthOf))).every(({ healthy }) => healthy), "recovery", 30_000);

/** Repeats a store's operation until it succeeds. */
export const eventually = (operation) => until(() => operation().catch(() => undefined), "the store", 30_000);

/** Starts things for the tests of the enclosing suite, and stops them after each. */
export function redisServers() {
  const stops = [];
  afterEach(async () => {
    for (const stop of stops.splice(0).reverse()) await stop();
  });
  const file = scratchFolder();

  /** `lines` are those of redis.conf. With `tls`, the port speaks only TLS and `admin` is another, plain one. */
  async function launch(lines, { tls, password = PASSWORD, flags = [] }) {
    const port = await freePort();
    const admin = tls ? await freePort() : port;
    const folder = file(`redis-${port}`);
    mkdirSync(folder, { recursive: true });
    const secure = tls && [
      ...[`tls-port ${port}`, "tls-replication yes", `tls-ca-cert-file "${tls.authority}"`],
      ...[`tls-cert-file "${tls.cert}"`, `tls-key-file "${tls.key}"`],
    ];
    const common = [`port ${admin}`, "bind 127.0.0.1", `dir "${folder}"`, `requirepass ${password}`];
    writeFileSync(`${folder}/redis.conf`, [...common, ...(secure ?? []), ...lines].join("\n"));
    let child, exit;
    const server = {
      port,
      start() {
        child = spawn(process.env.REDIS_SERVER ?? "redis-server", [`${folder}/redis.conf`, ...flags]);
        exit = new Promise((resolve) => child.once("close", resolve));
        return new Promise((resolve, reject) => {
          const log = [];
          child.once("error", () =>
            reject(new Error("Install redis-server, or name it in the variable REDIS_SERVER.")),
          );
          exit.then(() => reject(new Error(`Redis did not start:\n${log.join("\n")}`)));
          createInterface(child.stdout).on("line", (line) => {
            log.push(line);
            if (/Ready to accept|\+monitor/.test(line)) resolve();
          });
        });
      },
      signal: (signal) => child.kill(signal),
      kill: () => (child.kill("SIGKILL"), exit),
      async call(...command) {
        const client = new Redis({ host: "127.0.0.1", port: admin, password, protocol: 2 });
        return client.call(...command).finally(() => client.disconnect());
      },
    };
    stops.push(server.kill);
    await server.start();
    return server;
  }

  const redis = (lines = [], tls = undefined) =>
    launch(['save ""', `masterauth ${PASSWORD}`, "repl-diskless-sync-delay 0", ...lines], { tls });

  /** Resolves once the replica takes each write as it comes. */
  async function follow(replica, primary) {
    await replica.call("REPLICAOF", "127.0.0.1", primary.port);
    await primary.call("INCR", "probe");
    const isInStep = new RegExp(`port=${replica.port},state=online,offset=[1-9]`);
    await until(async () => isInStep.test(await primary.call("INFO", "replication")), "the replica");
  }

  async function primaryAndReplica(lines = [], tls = undefined) {
    const [primary, replica] = [await redis(lines, tls), await redis(lines, tls)];
    await follow(replica, primary);
    return { primary, replica };
  }

  /** It watches the primary under the name "main", and needs no other's vote. */
  async function sentinel(primary, { downAfterMs = 1_000, tls } = {}) {
    const lines = [
      `sentinel monitor main 127.0.0.1 ${primary.port} 1`,
      `sentinel auth-pass main ${PASSWORD}`,
      `sentinel down-after-milliseconds main ${downAfterMs}`,
      "sentinel failover-timeout main 5000",
    ];
    const server = await launch(lines, { tls, password: SENTINEL_PASSWORD, flags: ["--sentinel"] });
    const isFit = (replica) => replica.includes("slave") && replica[replica.indexOf("master-link-status") + 1] === "ok";
    await until(async () => (await server.call("SENTINEL", "REPLICAS", "main")).some(isFit), "the sentinel");
    return server;
  }

  /** Like a name in DNS: a change of `target` moves new connections only. */
  async function endpoint(target) {
    const sockets = [];
    const server = createServer((client) => {
      const upstream = connect(forwarder.target.port, "127.0.0.1");
      for (const [from, to] of [
        [client, upstream],
        [upstream, client],
      ]) {
        sockets.push(from);
        from.setNoDelay().on("error", () => to.destroy());
        from.pipe(to);
      }
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    const forwarder = {
      target,
      port: server.address().port,
      /** The connections that it has stay open, and carry nothing more. */
      silence: () => sockets.forEach((socket) => socket.unpipe()),
      /** They still carry requests, but no reply. */
      dropReplies: () => sockets.forEach((socket, index) => index % 2 === 1 && socket.unpipe()),
      cut: () => sockets.splice(0).forEach((socket) => socket.destroy()),
    };
    stops.push(() => (forwarder.cut(), server.close()));
    return forwarder;
  }

  /** An authority of its own, and one certificate from it that serves for servers and clients. */
  function certificates(names) {
    const [authority, authorityKey, cert, key] = ["ca.pem", "ca.key", "cert.pem", "cert.key"].map((name) => file(name));
    const config = file("openssl.cnf", "[req]\ndistinguished_name = names\n[names]\n");
    const issue = (...args) =>
      execFileSync(
        "openssl",
        [
          ..."req -x509 -days 2 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256".split(" "),
          "-config",
          config,
          ...args,
        ],
        { stdio: "pipe" },
      );
    issue("-subj", "/CN=authority", "-keyout", authorityKey, "-out", authority, "-addext", "basicConstraints=CA:TRUE");
    const signed = ["-CA", authority, "-CAkey", authorityKey, "-addext", `subjectAltName=${names}`];
    issue("-subj", "/CN=redis", "-keyout", key, "-out", cert, ...signed);
    return { authority, authorityKey, cert, key };
  }

  async function service(url, args = [], env = {}) {
    const started = await spawnService([...QUICKLY, ...args], { DRAWPROOF_REDIS: url, ...env });
    stops.push(() => started.kill("SIGKILL"));
    return started;
  }

  /** It has joined the queue. */
  async function store(url) {
    const opened = await RedisStore.connect(url);
    stops.push(() => opened.close());
    await opened.claim("queue", "ours");
    return opened;
  }

  return { file, redis, follow, primaryAndReplica, sentinel, endpoint, certificates, service, store };
}
