import { expect } from "chai";
import * as fc from "fast-check";
import { range } from "../../src/core/list.js";
import { Board } from "../../src/groups/rules/board.js";
import { isPossible, takeCensus } from "../../src/groups/rules/census.js";
import { plainConflict } from "../../src/groups/rules/conflicts.js";
import { dealer } from "../../src/groups/rules/deal.js";
import { meetingsOf } from "../../src/groups/rules/meetings.js";
import { orderOf } from "../../src/groups/rules/model.js";
import { planDraw } from "../../src/groups/rules/plan.js";
import { allAssignments } from "../../src/groups/rules/trials.js";
import { groupsFormat, ImpossibleRulesError } from "../../src/index.js";
import { Stream } from "../../src/one-off/rules/stream.js";
import { expectNear, idsTo } from "../one-off/support.js";

const ample = () => ({ steps: 1e7 });

/** Any rules at all: uneven groups and pots, limits that overlap, and fixed entrants. Many are impossible. */
const fieldsUpTo = (most) =>
  fc.tuple(fc.integer({ min: 3, max: most }), fc.integer({ min: 2, max: 3 })).chain(([size, groups]) =>
    fc
      .record({
        potOf: fc.option(fc.array(fc.nat(2), { minLength: size, maxLength: size }), { freq: 3 }),
        limits: fc.array(
          fc.tuple(
            fc.constantFrom([0, 1], [0, 1], [0, 2], [1, 2]),
            fc.shuffledSubarray(range(size), { minLength: 2, maxLength: Math.min(size, groups + 1) }),
          ),
          { maxLength: 3 },
        ),
        fixed: fc.uniqueArray(fc.tuple(fc.nat(size - 1), fc.nat(groups - 1)), {
          maxLength: 2,
          selector: ([entrant]) => entrant,
        }),
      })
      .map(({ potOf, limits, fixed }) => ({
        ...{ groups, ids: idsTo(size), names: null, fixed, counted: null },
        pots: [...new Set(potOf)].map((pot) => [String(pot), range(size).filter((entrant) => potOf[entrant] === pot)]),
        limits: limits.map(([bounds, members], limit) => ["club", String(limit), ...bounds, members]),
      })),
  );

const forFields = (most, numRuns, check) => fc.assert(fc.property(fieldsUpTo(most), check), { seed: 3, numRuns });

/** The exact chance of each outcome of a random procedure, found by giving it every answer to each of its rolls. */
function chancesOf(procedure) {
  const chances = new Map();
  const rolls = [];
  do {
    let asked = 0;
    const below = (bound) => (rolls[asked++] ??= { value: 0, bound }).value;
    const outcome = procedure({
      below,
      bigBelow: (bound) => BigInt(below(Number(bound))),
      shuffle: Stream.prototype.shuffle,
    });
    if (outcome)
      chances.set(outcome, (chances.get(outcome) ?? 0) + rolls.reduce((chance, { bound }) => chance / bound, 1));
    while (rolls.length > 0 && ++rolls.at(-1).value === rolls.at(-1).bound) rolls.pop();
  } while (rolls.length > 0);
  return chances;
}

describe("groups, beside full enumeration", () => {
  it("are counted exactly, and each assignment has one number, in the order that the docs give", () => {
    let [possible, impossible] = [0, 0];
    forFields(7, 150, (draw) => {
      const size = draw.ids.length;
      const sortKey = (groupOf) =>
        orderOf(size, draw)
          .map((entrant) => groupOf[entrant])
          .join("");
      const all = allAssignments(size, draw).map(sortKey).sort();
      const census = takeCensus(size, draw, ample());
      const numbered = range(Number(census.count)).map((number) => {
        const groupOf = [];
        census.walk(BigInt(number), (entrant, group) => (groupOf[entrant] = group) >= 0);
        return sortKey(groupOf);
      });
      expect(numbered).to.deep.equal(all);
      expect(isPossible(size, draw, ample())).to.equal(all.length > 0);
      if (all.length > 0) possible++;
      else impossible++;
    });
    expect(Math.min(possible, impossible)).to.be.above(25);
  });

  it("are dealt so that every assignment that keeps the rules has the very same chance, and no other has any", () => {
    let withFixedAndBlanks = 0;
    forFields(6, 120, (draw) => {
      fc.pre(plainConflict(draw) === undefined);
      const size = draw.ids.length;
      const [{ propose }, board] = [dealer(size, draw, ample()), new Board(size, draw)];
      const chances = chancesOf((stream) => {
        board.clear();
        return propose(stream, board.place) && board.hasAllItNeeds() && board.groupOf.join();
      });
      expect([...chances.keys()].sort()).to.deep.equal(allAssignments(size, draw).map(String).sort());
      const [first] = chances.values();
      for (const chance of chances.values()) expectNear(chance, first, 1e-12);
      if (draw.fixed.length > 0 && draw.pots.filter(([, { length }]) => length % draw.groups > 0).length > 1)
        withFixedAndBlanks++;
    });
    expect(withFixedAndBlanks).to.be.above(10);
  });

  it("are drawn whenever they can be, by each method, and else called impossible", () => {
    forFields(7, 100, (draw) => {
      const all = allAssignments(draw.ids.length, draw).map(String);
      if (all.length === 0) return void expect(() => planDraw(draw)).to.throw(ImpossibleRulesError);
      for (const counted of [null, ...range(draw.limits.length + 1)]) {
        const input = groupsFormat.input.decode(groupsFormat.input.encode({ ...planDraw(draw), counted }));
        expect(all).to.include(String(groupsFormat.compute(input, BigInt(all.length))));
      }
    });
  });

  it("have odds for just the pairs that can meet, however few draws are simulated", () => {
    forFields(7, 80, (draw) => {
      const all = allAssignments(draw.ids.length, draw);
      fc.pre(all.length > 0);
      const pairs = range(draw.ids.length).flatMap((two) => range(two).map((one) => [one, two]));
      const wanted = pairs.filter(([one, two]) => all.some((groupOf) => groupOf[one] === groupOf[two]));
      const listed = meetingsOf(planDraw(draw), 1).map(({ one, two }) => [one, two].sort());
      expect(listed.map(String).sort()).to.deep.equal(wanted.map(String).sort());
    });
  });

  it("have odds that lie within their margins of the exact ones", async () => {
    const { input, chances } = (await groupsFormat.trials()).at(-1);
    const all = [...chances.keys()].map((text) => JSON.parse(text));
    const meetings = meetingsOf(input, 4_000);
    const errors = meetings.map(
      ({ one, two, probability, margin }) =>
        Math.abs(probability - all.filter((groupOf) => groupOf[one] === groupOf[two]).length / all.length) / margin,
    );
    expect([
      meetings.length > 15,
      Math.max(...errors) < 1.5,
      meetings.every(({ margin }) => margin < 0.016),
    ]).to.deep.equal([true, true, true]);
  });
});
