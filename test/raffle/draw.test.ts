import { expect } from "chai";
import * as fc from "fast-check";
import { range } from "../../src/core/list.js";
import { raffleFormat } from "../../src/index.js";
import { oddsOf } from "../../src/raffle/rules/odds.js";
import { trials } from "../../src/raffle/rules/trials.js";
import { expectNear, idsTo, referenceStream } from "../one-off/support.js";

const raffleOf = (weights, winners = 1, reserves = 0) => ({
  ...{ winners, reserves, ids: idsTo(weights.length ?? weights), names: null },
  ...{ weights: Array.isArray(weights) ? weights : null, excluded: [] },
});

/** As the docs give it, with no tree. */
function referenceDraw({ weights, winners, reserves }, word) {
  const decimals = Math.max(...weights.map((weight) => weight.split(".")[1]?.length ?? 0));
  const tickets = weights
    .map((weight) => weight.split("."))
    .map(([whole, part = ""]) => BigInt(whole + part.padEnd(decimals, "0")));
  const below = referenceStream(word);
  return range(winners + reserves).map(() => {
    let ticket = below(tickets.reduce((sum, each) => sum + each));
    const entrant = tickets.findIndex((each) => (ticket -= each) < 0n);
    tickets[entrant] = 0n;
    return entrant;
  });
}

describe("a raffle", () => {
  it("equals the docs' algorithm, and draws nobody twice and nobody with no weight", () => {
    const weight = fc.constantFrom(
      "0",
      "1",
      "1",
      "2.5",
      "0.000000000000000001",
      "9007199254740993",
      `1${"0".repeat(77)}`,
    );
    fc.assert(
      fc.property(
        fc.array(weight, { maxLength: 70, size: "max" }),
        fc.nat(),
        fc.bigInt(0n, 2n ** 256n - 1n),
        (some, count, word) => {
          const weights = [...some, "3"];
          const eligible = weights.filter((each) => each !== "0").length;
          const raffle = raffleOf(weights, 1, count % eligible);
          const drawn = raffleFormat.compute(raffle, word);
          expect(drawn).to.deep.equal(referenceDraw(raffle, word));
          expect(new Set(drawn.filter((entrant) => weights[entrant] !== "0")).size).to.equal(1 + raffle.reserves);
        },
      ),
      { seed: 2, numRuns: 150 },
    );
  });

  it("takes no weights for weights of 1, and keeps its winners when reserves are added", () => {
    const drawn = raffleFormat.compute(raffleOf(50, 5, 3), 7n);
    expect(drawn).to.deep.equal(referenceDraw(raffleOf(Array(50).fill("1"), 8), 7n));
    expect(raffleFormat.compute(raffleOf(50, 5), 7n)).to.deep.equal(drawn.slice(0, 5));
  });

  it("accepts no input that has two spellings, or could not be drawn", () => {
    const text = (change) => JSON.stringify({ ...raffleOf(["1", "2", "0"]), ...change });
    expect(raffleFormat.input.decode(text({ winners: 2 })).winners).to.equal(2);
    const changes = [
      ...["01", "1.0", "1.", ".5", "-1", "1e3", "", 1, "1".repeat(79)].map((weight) => ({
        weights: [weight, "2", "0"],
      })),
      ...[{ weights: ["1"] }, { winners: 0 }, { winners: 3 }, { reserves: 2 }, { reserves: -1 }, { winners: 1.5 }],
      ...[{ ids: ["a", "a", "b"] }, { ids: ["a", "", "b"] }, { names: ["a"] }, { excluded: ["2"] }, { ids: null }],
    ];
    for (const change of changes)
      expect(() => raffleFormat.input.decode(text(change)), JSON.stringify(change))
        .to.throw()
        .with.property("exitCode", 2);
  });
});

describe("an entrant's odds in a raffle", () => {
  it("are those of all its possible results added up", () => {
    for (const { input, chances } of trials())
      for (const entrant of range(Math.min(input.ids.length, 5))) {
        const chanceOf = (places) =>
          [...chances].reduce(
            (sum, [drawn, chance]) => sum + chance * JSON.parse(drawn).slice(0, places).includes(entrant),
            0,
          );
        const { first, winning, margin } = oddsOf(input, entrant);
        expectNear(first, chanceOf(1), 1e-12);
        expectNear(winning, chanceOf(input.winners), 2 * margin + 1e-9);
        expect(margin).to.be.below(input.weights ? 0.01 : 1e-12);
      }
  });

  it("are not those of an entrant whose name is like that of somebody who was left out", () => {
    const raffle = { ...raffleOf(2), ids: ["Jose", "Ann"], excluded: ["José"] };
    expect(["José", "Jose"].map((asked) => raffleFormat.player(raffle, [0], asked).json)).to.deep.equal([
      [{ id: "José", result: "Left out by the organiser", odds: 0, margin: 0 }],
      [{ id: "Jose", result: "Winner 1", odds: 0.5, margin: 0 }],
    ]);
  });

  it("have their digits when they are tiny", () => {
    const { winning } = oddsOf(raffleOf(["0.000001", ...Array(1_000).fill("1")], 2), 0);
    expectNear(winning, 1e-6 / 1_000 + 1e-6 / 999, 1e-15);
  });

  it("are told with the result, to a winner, a reserve, a loser and somebody who was left out", () => {
    const raffle = { ...raffleOf(4, 2, 1), names: ["Zoë", "", "", "O’Brien"], excluded: ["Team"] };
    const told = (asked) => raffleFormat.player(raffle, [2, 0, 1], asked)?.rows[0];
    expect(told("zoe")).to.deep.equal(["Zoë (1)", "Winner 2", "50% to win, 25% to be drawn first"]);
    expect(["2", "o'brien", "TEAM", "5"].map((asked) => told(asked)?.[1])).to.deep.equal([
      ...["Reserve 1", "Not drawn", "Left out by the organiser", undefined],
    ]);
  });
});
