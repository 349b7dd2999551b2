import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect } from "chai";
import { Keeper } from "../../../../src/battles/operations/keeper.js";
import { bodyOf } from "../../../../src/draw/operations/keeper/webhook/body.js";
import { Notices } from "../../../../src/draw/operations/keeper/webhook/notices.js";
import { Outbox } from "../../../../src/draw/operations/keeper/webhook/outbox.js";
import { DAY, range, rpc, setUp, stranger, time } from "../../../support/chain.js";
import { signingFor, withKeeper } from "./in-process.js";
import { until } from "./support.js";

const SECRET = "T000/B000/s3cr3tt0ken";
const [MINUTE_MS, DAY_MS] = [60_000, 86_400_000];

describe("The keeper's webhook", () => {
  const servers = [];
  afterEach(() => servers.splice(0).forEach((server) => server.close().closeAllConnections()));

  /** Answers with each of `statuses` in turn, and then with 204. A null is never answered. */
  async function receiver(...statuses) {
    const requests = [];
    const server = createServer(async (request, response) => {
      requests.push({ url: request.url, headers: request.headers, body: await json(request) });
      const [status = 204] = statuses.splice(0, 1);
      if (status !== null) response.writeHead(status, { location: "/elsewhere" }).end(`No such hook: ${request.url}`);
    });
    servers.push(server);
    await once(server.listen(0, "127.0.0.1"), "listening");
    const told = () => requests.map(({ body }) => body.drawproof);
    return { url: `http://127.0.0.1:${server.address().port}/${SECRET}`, requests, told };
  }

  describe("what it tells", () => {
    const WELL = { problems: [], doctor: [], earlierDays: [] };
    const failing = (...duties) => ({
      ...WELL,
      problems: duties.map(([duty, minute]) => ({ duty, since: new Date(minute * MINUTE_MS), detail: "It fails." })),
    });
    /** What is told in three days, looking once a minute. */
    function toldOf(healthAt) {
      const notices = new Notices(30 * MINUTE_MS);
      return Array.from({ length: (3 * DAY_MS) / MINUTE_MS }, (_, minute) =>
        notices
          .due(healthAt(minute), minute * MINUTE_MS)
          .map(({ event, concerns }) => `${minute} ${event} ${concerns.map(({ name }) => name).join()}`),
      ).flat();
    }

    it("is nothing of problems that heal within the patience, however often", () => {
      expect(toldOf((minute) => (minute % 30 < 29 ? failing(["node", minute - (minute % 30)]) : WELL))).to.deep.equal(
        [],
      );
    });

    it("is a lasting problem once, again when another joins it and each day, and then its end", () => {
      const healthAt = (minute) =>
        minute >= 2_000 ? WELL : failing(["day 1", 0], ...(minute >= 100 && minute < 200 ? [["node", 100]] : []));
      expect(toldOf(healthAt)).to.deep.equal([
        "30 problem day 1",
        "130 problem day 1,node",
        "1570 problem day 1",
        "2000 recovered day 1,node",
      ]);
    });

    it("is a lasting warning once, and one that comes and goes once a day", () => {
      const low = { ...WELL, doctor: [{ name: "signer", status: "warning", detail: "Low." }] };
      expect(toldOf(() => ({ ...low, earlierDays: [4n] }))).to.deep.equal(["30 warning signer (warning),earlier days"]);
      expect(toldOf((minute) => (minute % 120 < 60 ? low : WELL))).to.deep.equal(
        [30, 1_470, 2_910].map((minute) => `${minute} warning signer (warning)`),
      );
    });
  });

  describe("its body", () => {
    const origin = { chainId: 11_155_111, stadium: stranger.address, account: null };
    const problem = (...details) => ({
      event: "problem",
      concerns: details.map((detail) => ({ name: "settlement 1", since: new Date(), detail })),
    });

    it("lets no contract's text be a mention or markup", () => {
      const detail = "```\n@everyone <!channel> <@U1> & **b** [a](https://x.example.com/key) \u202e";
      const body = bodyOf(problem(detail), origin);
      expect(body.text)
        .to.include("&lt;!channel&gt;")
        .and.not.match(/[<>\u202e]|@\w|\/key/);
      expect(body.content)
        .to.match(/^[^`\n]+\n```\n[^`\n]+\n```$/)
        .and.not.match(/@\w/);
      expect(body).to.deep.include({ mrkdwn: false, allowed_mentions: { parse: [] } });
      expect(body.drawproof.concerns[0].detail).to.include("@everyone <!channel>");
    });

    it("fits Discord's 2,000 characters, whatever the details", () => {
      for (const sign of ["@", "\0", "😀", "a😀"]) {
        const { content, drawproof } = bodyOf(problem(...Array(99).fill(sign.repeat(9_999))), origin);
        expect(content.length).to.be.at.most(2_000);
        expect([content.isWellFormed(), drawproof.concerns.length]).to.deep.equal([true, 20]);
      }
    });

    it("rings on Discord only for a problem", () => {
      const rings = (event) => (bodyOf({ event, concerns: [], day: 1n }, origin).flags & 4_096) === 0;
      expect(["problem", "warning", "recovered", "finished"].filter(rings)).to.deep.equal(["problem"]);
    });
  });

  describe("its delivery", () => {
    function outboxFor(url) {
      const lines = [];
      return { outbox: new Outbox(url, 1, (line) => lines.push(line)), lines };
    }

    it("tries again after a failure that may pass, and keeps the order", async () => {
      const { url, requests } = await receiver(500, 429, 408);
      const { outbox, lines } = outboxFor(url.replace("//", "//user:p%40ss@"));
      for (const number of [1, 2]) outbox.add({ number });
      await until(() => requests.length === 5);
      expect(requests.map(({ body }) => body.number)).to.deep.equal([1, 1, 1, 1, 2]);
      expect(requests[0].headers).to.include({ authorization: `Basic ${btoa("user:p@ss")}` });
      expect(lines.map(({ event }) => event)).to.deep.equal(["waiting"]);
    });

    it("drops what is refused, follows no redirect, and logs no part of the URL", async () => {
      const { url, requests } = await receiver(404, 307);
      const { outbox, lines } = outboxFor(url);
      for (const number of [1, 2, 3]) outbox.add({ number });
      await until(() => requests.length === 3);
      expect(requests.map((request) => [request.url, request.body.number])).to.deep.equal(
        [1, 2, 3].map((number) => [`/${SECRET}`, number]),
      );
      expect(lines.map(({ event }) => event)).to.deep.equal(["undelivered", "undelivered"]);
      expect(JSON.stringify(lines))
        .to.include("HTTP 404")
        .and.not.match(/s3cr3t|127\.0/);
    });

    it("keeps 50 messages at most for a receiver that hangs, and still closes", async () => {
      const { outbox, lines } = outboxFor((await receiver(null)).url);
      for (let number = 0; number < 60; number++) outbox.add({ number });
      expect(lines).to.have.length(9);
      await outbox.close();
      expect(lines.map(({ event }) => event)).to.deep.equal(Array(60).fill("undelivered"));
    });

    it("refuses what is no URL of HTTP, without quoting it", () => {
      for (const webhook of [
        "",
        SECRET,
        `ftp://${SECRET}`,
        `http://[${SECRET}`,
        `http://127.0.0.1/${"a".repeat(2_048)}`,
      ])
        expect(() => new Keeper(rpc, { webhook })).to.throw(/^The webhook must be a URL .* at most\.$/);
    });
  });

  describe("with a keeper", () => {
    it("is told of a problem, its end and the day, and of no day again after a restart", async () => {
      const [world, hook] = [await setUp({ players: range(1, 4) }), await receiver()];
      await time.increase(DAY);
      let isDown = true;
      const node = signingFor(stranger, async () => {
        if (isDown) throw new Error("It is down at https://node.example.com/v2/apikey123");
      });
      const told = (event) => hook.told().filter((notice) => notice.event === event);
      const options = { node, webhook: hook.url, patienceMs: 20 };
      const { lines } = await withKeeper(
        world,
        async () => {
          await until(() => told("problem").length > 0);
          isDown = false;
          await until(() => told("finished").length > 0 && told("recovered").length > 0);
        },
        options,
      );
      const stadium = world.stadium.target;
      expect(told("problem")[0]).to.include({ version: 1, stadium, chainId: null });
      expect(told("problem")[0].concerns.map(({ name }) => name)).to.deep.equal(["node"]);
      expect(told("finished")[0]).to.include({ day: "1", timedOut: false, stadium, account: stranger.address });
      expect(JSON.stringify(hook.requests.map(({ body }) => body))).not.to.include("apikey123");
      expect(lines.map((line) => Object.values(line).join()).join()).not.to.include("s3cr3t");

      const restart = async ({ logs }) => {
        await logs("verified", { day: 1n });
        await time.increase(DAY);
        await until(() => told("finished").length > 1);
      };
      await withKeeper(world, restart, options);
      expect(told("finished").map(({ day }) => day)).to.deep.equal(["1", "2"]);
    });

    it("holds up no day when it hangs", async () => {
      const [world, hook] = [await setUp({ players: range(1, 4) }), await receiver(null)];
      const scene = async ({ logs }) => {
        for (const day of [1n, 2n]) {
          await time.increase(DAY);
          await logs("finished", { day });
        }
      };
      const { logged } = await withKeeper(world, scene, { webhook: hook.url });
      expect(logged("failed")).to.deep.equal([]);
    });
  });
});
