import { expect } from "chai";
import * as fc from "fast-check";
import { verify } from "../../src/registry/protocols.js";
import { rpc } from "../support/chain.js";
import { drawCases, LEAST, MUCH, OWNERS, RISING } from "../support/draw-cases.js";
import { statusesOf } from "../support/evidence.js";
import { expectDrawOf, setUpForCases } from "../support/expect-draw.js";

const LEAST_GAS = 500_000;

/** For a longer search than `npm test` has time for. */
const [RUNS, SEED] = [Number(process.env.DRAW_RUNS ?? 6), Number(process.env.DRAW_SEED ?? 3)];

const sampleOf = (size, numRuns, seed) => fc.sample(drawCases(size), { seed, numRuns });

describe("Matchmaker: its logs and getters equal TypeScript", () => {
  let world;
  before(async () => (world = await setUpForCases()));

  /** Returns the ways that the cases took. A failure names its case. */
  async function expectAll(cases) {
    const ways = [];
    for (const each of cases) {
      const named = (error) => Promise.reject(new Error(`${fc.stringify(each)}: ${error.message}`, { cause: error }));
      ways.push(...(await expectDrawOf(world, each).catch(named)));
    }
    return ways;
  }

  it("for 0 to 3 players, and on both sides of the most that are never stored", async () => {
    const sizes = [0, 1, 2, 3, 16, 17];
    const cases = (await sampleOf(fc.constant(0), 2 * sizes.length, 1)).map((each, nth) => ({
      ...each,
      size: sizes[nth % sizes.length],
      owners: nth < sizes.length ? null : "oneOwner",
      order: "stored",
    }));
    expect(await expectAll(cases)).to.include.members(["nobody", "recomputed", "pages", "apart: pages"]);
  });

  it("for every kind of ownership, with a bye and without", async () => {
    const kinds = Object.keys(OWNERS);
    const cases = (await sampleOf(fc.integer({ min: 2, max: 20 }), 2 * kinds.length, 2)).map((each, nth) => ({
      ...each,
      size: 2 * each.size + (nth % 2),
      owners: kinds[nth >> 1],
    }));
    expect(await expectAll(cases)).to.include("apart: inside matches in memory");
  });

  it("for any ids, word, rule, level, order and split, and so says the verifier [gas]", async () => {
    const ways = [];
    for (const each of await sampleOf(fc.noBias(fc.integer({ min: 100, max: 400 })), RUNS, SEED)) {
      ways.push(...(await expectAll([{ ...each, leastGas: LEAST_GAS }])));
      // A chosen word has no proof, so only these links can hold.
      const { report } = await verify(rpc, { address: world.matchmaker.target, day: 1n });
      expect(statusesOf(report)).to.include({ roster: "passed", replay: "passed" });
    }
    expect(new Set(ways).size).to.be.above(3);
  });

  const burning = { owners: "ownerless", manner: "BurnsAllGas" };
  for (const [kind, { way, tagPages = 0, ...fixed }] of Object.entries({
    "the most owners that the least work replays": { size: 95, owners: "overHalf", asking: MUCH, way: "apart: pages" },
    "the most players that it replays": { size: 540, owners: null, order: "recomputed", way: "recomputed resumed" },
    "large ids": { size: 151, ids: "large", owners: "overHalf", way: "apart: pile" },
    "a group for every few players": { size: 400, ids: "thin", owners: null, way: "pile" },
    "tags that lie two to a page": { ...burning, size: 100, tagPages: 50, way: "apart: pile" },
    "tags that lie one to a page": { ...burning, size: 95, ids: "large", tagPages: 80, way: "apart: pile" },
  })) {
    it(`at ${LEAST_GAS} gas a call, for ${kind} [gas]`, async () => {
      const costliest = { ids: "fromZero", word: 7n, rule: "uniform", level: "trace", order: "stored" };
      const least = { freezing: LEAST, asking: LEAST, split: [["end", LEAST]], leastGas: LEAST_GAS };
      expect(await expectAll([{ ...costliest, ...least, ...fixed }])).to.include(way);
      expect((await world.matchmaker.apartOf(1, 0)).pageCount).to.be.at.least(tagPages);
    });
  }

  it("when the bye takes either side, in memory and in storage", async () => {
    const [rest] = await sampleOf(fc.constant(0), 1, 0);
    const field = { ...rest, size: 201, ids: "fromZero", owners: "halfPlusOne", rule: "uniform", asking: MUCH };
    for (const word of [1n, 2n ** 255n + 1n]) {
      const ways = await expectAll([MUCH, LEAST].map((works) => ({ ...field, word, split: [["end", works]] })));
      expect(ways).to.include.members(["apart: bye moved in memory", "apart: bye moved in storage"]);
    }
  });

  const inStorageUntil = (stage) => [
    [stage, LEAST],
    ["end", MUCH],
  ];
  const replayedInPart = (then) => [
    ["settling", RISING],
    ["end", then],
  ];
  const plain = { size: 701, ids: "acrossTwoBytes", owners: null };
  const apart = { size: 201, ids: "fromZero", owners: "overHalf" };
  const manyApart = { size: 331, ids: "acrossTwoBytes", owners: "clubs" };
  const crossings = {
    "replay overtakes load": { ...plain, split: inStorageUntil("loading") },
    "replay overtakes rolls": { ...plain, split: inStorageUntil("rolling") },
    "pages resumed": { ...plain, order: "stored", split: replayedInPart(MUCH) },
    "recomputed resumed": { ...plain, order: "recomputed", level: "trace", split: replayedInPart(RISING.slice(5)) },
    "pile overtakes pages": { ...plain, order: "stored", split: replayedInPart(LEAST) },
    "pile overtakes logs": { ...plain, order: "recomputed", level: "matches", split: replayedInPart(LEAST) },
    "apart: repair resumed": { ...apart, split: [["end", LEAST]] },
    "apart: replay overtakes repair": { ...apart, owners: "twoHalves", split: inStorageUntil("repairing") },
    "apart: replay overtakes a count of inside matches": {
      ...apart,
      size: 601,
      owners: "oneOwner",
      split: inStorageUntil("counting"),
    },
    "apart: recomputed resumed": { ...manyApart, order: "recomputed", level: "trace", split: replayedInPart(MUCH) },
    "apart: pile overtakes pages": {
      ...manyApart,
      size: 601,
      owners: "overHalf",
      order: "stored",
      split: replayedInPart(LEAST),
    },
    "apart: pile overtakes logs": { ...apart, order: "recomputed", level: "trace", split: replayedInPart(LEAST) },
  };
  for (const [nth, [way, fixed]] of Object.entries(crossings).entries()) {
    it(`by the way "${way}"`, async () => {
      const [rest] = await sampleOf(fc.constant(0), 1, nth);
      expect(await expectAll([{ ...rest, asking: MUCH, ...fixed }])).to.include(way);
    });
  }
});
