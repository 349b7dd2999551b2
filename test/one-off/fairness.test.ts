import { expect } from "chai";
import { range } from "../../src/core/list.js";
import { allFairness } from "../../src/draw/commands/fairness-formats.js";
import { allAssignments } from "../../src/groups/rules/trials.js";
import { bracketFormat, groupsFormat, raffleFormat } from "../../src/index.js";
import { Stream } from "../../src/one-off/rules/stream.js";
import { drawOne, urnOf } from "../../src/raffle/rules/draw.js";
import { drawBracket } from "../../src/bracket/rules/draw.js";
import { failureOf } from "../support/process.js";

const run = (formats, only, args) => allFairness({ draws: "2000", ...args }, () => {}, formats, only);

/** A stream with some of its methods replaced. */
const bent = (word, methods) => Object.assign(new Stream(word), methods);

/** As football does it: each ball goes to the first group that leaves the draw possible. */
function ballByBall() {
  const known = new Map();
  return (draw, word) => {
    if (!known.has(draw)) known.set(draw, allAssignments(draw.ids.length, draw));
    const stream = new Stream(word);
    let left = known.get(draw);
    for (const entrant of draw.pots.flatMap(([, members]) => stream.shuffle([...members]))) {
      const first = Math.min(...left.map((groupOf) => groupOf[entrant]));
      left = left.filter((groupOf) => groupOf[entrant] === first);
    }
    return left[0];
  };
}

function byModulo(raffle, word) {
  const urn = urnOf(raffle);
  const stream = bent(word, { bigBelow: (bound) => BigInt(stream.below(256)) % bound });
  return range(raffle.winners + raffle.reserves).map(() => drawOne(urn, stream));
}

function naively(items) {
  for (const place of items.keys()) {
    const other = this.below(items.length);
    [items[place], items[other]] = [items[other], items[place]];
  }
  return items;
}

describe("drawproof fairness, for one-off formats", () => {
  it("finds no bias in the three, and tests them all unless it is asked about pairs", async () => {
    const output = await run([raffleFormat, groupsFormat, bracketFormat], undefined, { draws: "1000" });
    const { verdict, formats, results } = output.json();
    expect([verdict, output.exitCode, results.length > 0]).to.deep.equal(["as-promised", 0, true]);
    expect(output.lines()).to.include("No bias found: raffle, groups, bracket.");
    expect(formats.results.filter(({ seen, possible }) => seen < 0.97 * possible)).to.deep.equal([]);
    expect((await run([raffleFormat], undefined, { sizes: "4", rule: "uniform" })).json()).to.not.have.property(
      "formats",
    );
  });

  for (const [what, format, trial, compute] of [
    ["a byte that is reduced with a modulo", raffleFormat, "from 171", byModulo],
    [
      "weights that are rounded up",
      raffleFormat,
      "decimal",
      (raffle, word) =>
        raffleFormat.compute({ ...raffle, weights: raffle.weights.map((weight) => String(Math.ceil(weight))) }, word),
    ],
    ["football's draw, a ball at a time", groupsFormat, "dealt", ballByBall()],
    [
      "a limit that is ignored",
      groupsFormat,
      "dealt",
      (draw, word) => groupsFormat.compute({ ...draw, limits: draw.limits.slice(1) }, word),
    ],
    [
      "a naive shuffle",
      bracketFormat,
      "8 with 4 seeds",
      (bracket, word) => drawBracket(bracket, bent(word, { shuffle: naively })),
    ],
    [
      "seeds that are not drawn",
      bracketFormat,
      "8 with 4 seeds",
      (bracket, word) => bracketFormat.compute({ ...bracket, ranked: true }, word),
    ],
  ])
    it(`catches ${what}`, async () => {
      const trials = async () => [(await format.trials()).find(({ name }) => name.includes(trial))];
      const output = await run([{ ...format, compute, trials }], format.name, { draws: "4000" });
      expect([output.json().verdict, output.exitCode, output.lines().at(-1)]).to.deep.equal([
        "biased",
        1,
        `BIASED: ${format.name}.`,
      ]);
    });

  it("refuses a format that it has no tests of, and a flag of the pairs' beside one", async () => {
    expect((await failureOf(run([raffleFormat], "swiss"))).message).to.contain("Choose from raffle, pair");
    expect((await failureOf(run([raffleFormat], "raffle", { sizes: "4" }))).message).to.contain("Leave out --sizes");
  });
});
