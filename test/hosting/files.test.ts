import { readFileSync } from "node:fs";
import { expect } from "chai";
import { sectionOf } from "../../scripts/support/sections.js";
import { spell } from "../../src/command/flags.js";
import { Metrics } from "../../src/draw/commands/metrics.js";
import { serveMonitor } from "../../src/draw/commands/monitor.js";
import { commandsOf } from "../support/in-process.js";

const read = (file) => readFileSync(file, "utf8");
const health = () => ({ healthy: true, stadium: null, problems: [], earlierDays: [], doctor: [] });
const metrics = new Metrics(health);

describe("The hosting files", () => {
  it("alert on series that a keeper exports from its start", async () => {
    const exported = await metrics.registry.metrics();
    const series = read("hosting/alerts.yml").match(/\b(drawproof|process)_\w+(\{event="\w+"\})?/g);
    expect(series).to.include('drawproof_events_total{event="undelivered"}');
    for (const name of series) expect(exported).to.include(`\n${name} `);
  });

  it("have a test in which each alert fires", () => {
    const alerts = read("hosting/alerts.yml").match(/(?<=alert: )\w+/g);
    expect([...new Set(read("test/hosting/alerts.test.yml").match(/(?<=alertname=")\w+/g))]).to.have.members(alerts);
  });

  for (const [file, command] of Object.entries({
    "hosting/Dockerfile": /(?<=^ENTRYPOINT .*"keeper").*/m,
    "hosting/drawproof-keeper.service": /(?<=^ExecStart=\S+ keeper )(.*\\\n)+.*/m,
    "hosting/keeper.env": /(?<=^KEEPER_FLAGS=).*/m,
    "docs/keeper.md": /(?<=^ +drawproof-keeper:\S+ )(.*\\\n)*.*/m,
  }))
    it(`give the keeper flags that it has, in ${file}`, () => {
      const { flags } = commandsOf("draw").find(({ name }) => name === "keeper");
      const text = file.endsWith(".md") ? sectionOf(file, "With Docker") : read(file);
      expect(Object.keys(flags).map(spell)).to.include.members(command.exec(text)[0].match(/--[\w-]+/g));
    });
});

describe("The keeper's --host", () => {
  const token = "sixteen-or-more-characters";
  const failureOf = (options) =>
    serveMonitor({ port: 0, ...options }, health, metrics).then(
      (server) => server.close(),
      ({ message }) => message,
    );

  async function statusesAt(host, ...requests) {
    const server = await serveMonitor({ port: 0, host, token }, health, metrics);
    const { port } = new URL(server.url);
    const get = ([route, bearer]) =>
      fetch(`http://127.0.0.1:${port}${route}`, { headers: bearer ? { authorization: `Bearer ${bearer}` } : {} });
    const replies = await Promise.all(requests.map(get)).finally(server.close);
    return replies.map(({ status }) => status);
  }

  it("listens beyond loopback only with a token", async () => {
    expect(await failureOf({ host: "0.0.0.0" })).to.include("needs a token");
    expect(await failureOf({ host: "0.0.0.0", token: "" })).to.include("The token must be 16");
    expect(await failureOf({ host: "", token })).to.include("--host is empty");
  });

  it("then asks for it at /metrics, and not at /health", async () => {
    // Loopback, in a spelling that is not known as such.
    const statuses = await statusesAt("127.1", ["/metrics"], ["/metrics", "wrong"], ["/metrics", token], ["/health"]);
    expect(statuses).to.deep.equal([401, 401, 200, 200]);
  });

  it("asks for none on loopback, though the queue's is in the environment", async () => {
    for (const host of [undefined, "127.0.0.1"]) expect(await statusesAt(host, ["/metrics"])).to.deep.equal([200]);
  });
});
