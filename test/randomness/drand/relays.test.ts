import { once } from "node:events";
import { expect } from "chai";
import { awaitBeacon } from "../../../src/randomness/drand/await.js";
import { now } from "../../../src/randomness/drand/clock.js";
import { parseRelays } from "../../../src/randomness/drand/commands/options.js";
import { fetchBeacon, fetchLatestRound, PUBLIC_RELAYS, relaysFor } from "../../../src/randomness/drand/relays.js";
import { firstRoundFrom, timeOfRound } from "../../../src/randomness/drand/rules/networks.js";
import { localBeacon } from "../../../src/randomness/drand/rules/signature.js";
import { REAL_BEACONS, relays, settableClock } from "../../support/drand.js";
import { failureOf } from "../../support/process.js";

describe("drand's relays", () => {
  const [relay, setClock, ROUND] = [relays(), settableClock(), 77];
  const saying = (body, status = 200, headers = {}) =>
    relay.that((_, response) =>
      response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body)),
    );

  const LIARS = {
    "gives another round's beacon": () => saying(localBeacon(ROUND + 1)),
    "gives another round's signature": () => saying({ ...localBeacon(ROUND + 1), round: ROUND }),
    "gives another network's beacon": () => saying({ ...REAL_BEACONS[0], round: ROUND }),
    "gives a page of HTML": () => saying("<html>"),
    "gives null": () => saying("null"),
    "gives no content": () => saying("", 204),
    fails: () => saying("", 500),
    lags: () => relay.honest(() => timeOfRound(ROUND) - 1),
    "sends its caller elsewhere": async () => saying("", 302, { location: `${await relay.honest()}/public/${ROUND}` }),
    "never ends its answer": () =>
      relay.that((_, response) => {
        const pump = () => response.write(" ".repeat(65_536), (error) => error ?? pump());
        pump();
      }),
  };

  for (const [fault, start] of Object.entries(LIARS))
    it(`one that ${fault} gives nothing, and costs nothing beside an honest one`, async () => {
      const liar = await start();
      expect(await fetchBeacon("local", ROUND, [liar])).to.equal(undefined);
      expect(await fetchBeacon("local", ROUND, [liar, await relay.honest()])).to.deep.equal(localBeacon(ROUND));
    });

  it("one that hangs is let go when another has answered, and the program's fetch is left as it was", async () => {
    const [usual, asked] = [globalThis.fetch, Promise.withResolvers()];
    const hanging = await relay.that((_, response) => asked.resolve({ closed: once(response, "close") }));
    const late = await relay.honest(() => asked.promise.then(now));
    expect(await fetchBeacon("local", ROUND, [hanging, late])).to.deep.equal(localBeacon(ROUND));
    await (
      await asked.promise
    ).closed;
    expect(globalThis.fetch).to.equal(usual);
  });

  it("are asked for quicknet under its hash, whether or not the URL has it", async () => {
    const [routes, [{ round, signature }]] = [[], REAL_BEACONS];
    const url = await relay.that(({ url: route }, response) => {
      routes.push(route);
      response.end(JSON.stringify({ round, signature }));
    });
    const hash = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971";
    for (const given of [url, `${url}/`, `${url}/${hash}`])
      expect(await fetchBeacon("quicknet", round, [given])).to.deep.equal({ round, signature });
    expect(routes).to.deep.equal(Array(3).fill(`/${hash}/public/1000`));
  });

  it("prove a latest round only by its signature", async () => {
    const urls = [
      await saying({ ...localBeacon(9), round: 900 }),
      await relay.honest(() => timeOfRound(5) + 2),
      await relay.honest(() => timeOfRound(3)),
    ];
    expect(await fetchLatestRound("local", urls)).to.equal(5);
  });

  it("are the public ones only for quicknet, and unless a beacon or others are given", () => {
    const cases = [
      ["quicknet", {}],
      ["local", {}],
      ["quicknet", { beacon: REAL_BEACONS[0] }],
      ["quicknet", { relays: ["x"] }],
    ];
    expect(cases.map((given) => relaysFor(...given))).to.deep.equal([PUBLIC_RELAYS, [], [], ["x"]]);
  });

  it("are given as up to sixteen plain URLs, and one with a password is not repeated", () => {
    expect(parseRelays({ relay: "http://a.test, https://b.test/x" }).relays).to.deep.equal([
      "http://a.test",
      "https://b.test/x",
    ]);
    for (const text of [
      "",
      "a.test",
      "file:///etc",
      "http://me:secret@a.test",
      "http://a.test?key=secret",
      "http://a.test,".repeat(17),
    ])
      expect(() => parseRelays({ relay: text })).to.throw(/^(?!.*secret).*relay/);
  });

  describe("and a wrong clock", () => {
    const truth = 1_800_000_000;
    const wait = async (round, options = {}) =>
      awaitBeacon("local", round, { relays: [await relay.honest(() => truth)], ...options });

    it("that is slow does not keep a round that is out from being had", async () => {
      setClock(truth - 86_400);
      expect((await wait(firstRoundFrom(truth - 10))).round).to.equal(firstRoundFrom(truth - 10));
    });

    it("that is ahead is named when the round does not come", async () => {
      setClock(truth + 3_600);
      const { message, exitCode } = await failureOf(wait(firstRoundFrom(truth + 60), { waitSeconds: 0 }));
      expect([exitCode, message]).to.satisfy(
        ([code, text]) => code === 3 && /clock says 2027-01-15T09:00.* the clock is ahead, or they all lag/.test(text),
      );
    });

    it("is named when a round is too far off to wait for", async () => {
      setClock(truth);
      expect((await failureOf(wait(firstRoundFrom(truth + 700)))).message).to.match(
        /of 2027-01-15T08:11:4\dZ\. This machine's clock says 2027-01-15T08:00/,
      );
    });
  });
});
