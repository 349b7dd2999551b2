import { expect } from "chai";
import { deepStrictEqual, ok } from "node:assert/strict";
import { readPolicy } from "../../../src/queue/files/policy.js";
import { dice, gapOf, playersIn, rangeOf, rulesOf, smallQueue, sum, tick } from "./by-force.js";
import { engine } from "./teams/lua-support.js";

const TRIALS = 2_500;

describe("serving by time waited", () => {
  it("passes nobody over, in legal matches with even sides, as brute force finds", () => {
    const below = dice(1);
    const seen = { matches: 0, waiting: 0, unopposed: 0 };
    for (let trial = 0; trial < TRIALS; trial++) {
      const { settings, units } = smallQueue(below);
      const { canComplete, legalSplits, allowanceOf, strengthOf } = rulesOf(settings);
      const { matches, waiting, unopposed } = tick(units, settings, { word: BigInt(trial) });
      const note = `trial ${trial}`;
      deepStrictEqual(playersIn(waiting) + settings.size * matches.length, playersIn(units), note);
      for (const match of matches) {
        const splits = legalSplits(match.units);
        ok(
          splits.length > 0 && match.players === settings.size && gapOf(match.sides) <= allowanceOf(match.units),
          note,
        );
        ok(match.sides.length === settings.sides, note);
        ok(
          match.sides.every((side) => playersIn(side) === settings.size / settings.sides),
          note,
        );
        const unevenness = (split) => rangeOf(split.map(strengthOf));
        if (settings.sides === 2) deepStrictEqual(unevenness(match.sides), Math.min(...splits.map(unevenness)), note);
      }
      for (const unit of waiting) {
        const isYounger = ({ wait }) => wait < unit.wait;
        const others = waiting.filter((other) => other !== unit);
        const open = [...others, ...matches.flatMap((match) => (match.units.every(isYounger) ? match.units : []))];
        ok(!canComplete([unit], open), note);
        for (const match of matches) {
          const older = match.units.filter((member) => !isYounger(member));
          ok(!canComplete([unit, ...older], [...others, ...match.units.filter(isYounger)]), note);
        }
        if (unit.ratings.length > 1 && rulesOf({ ...settings, partySizeGap: null }).canComplete([unit], open))
          ok(unopposed.includes(unit), note);
      }
      ok(
        unopposed.every((unit) => waiting.includes(unit) && unit.ratings.length > 1),
        note,
      );
      ok(settings.partySizeGap !== null || unopposed.length === 0, note);
      seen.matches += matches.length;
      seen.waiting += waiting.length;
      seen.unopposed += unopposed.length;
    }
    expect(seen.matches).to.be.above(1_000);
    expect(seen.waiting).to.be.above(1_000);
    expect(seen.unopposed).to.be.above(20);
  });

  it("seats old solo players before fresh parties, and old parties before fresh solo players", async () => {
    const unit = (wait, ...ratings) => ({ ratings, wait });
    const policy = await readPolicy("default");
    for (const system of ["balanced", "teams"]) {
      for (const [old, fresh] of [
        [
          [unit(25, 1000), unit(25, 1000)],
          [unit(0, 1000, 1000), unit(0, 1000, 1000)],
        ],
        [
          [unit(25, 910), unit(24, 1090)],
          [unit(0, 1000, 1000), unit(0, 1000, 1000), unit(0, 910)],
        ],
        [[unit(28, 1000, 1000), unit(25, 1100), unit(25, 1150)], [unit(0, 1000, 1000)]],
        [
          [unit(28, 1000), unit(25, 1150, 1150)],
          [unit(0, 1000), unit(0, 1000), unit(0, 1000)],
        ],
      ]) {
        const { matches } = tick([...old, ...fresh], { system, policy, size: 4, sides: 2 }, { engine });
        expect(matches.flatMap(({ units }) => units)).to.include.members(old);
      }
    }
  });

  it("breaks ties between parties evenly", () => {
    const units = [0, 1, 2].map(() => ({ ratings: [1000, 1000] }));
    const counts = [0, 0, 0];
    for (let word = 0n; word < 300n; word++) counts[units.indexOf(tick(units, { size: 4 }, { word }).waiting[0])]++;
    for (const count of counts) expect(count).to.be.within(70, 130);
  });

  it("keeps large matches legal, and leaves none that version 1 could make", () => {
    const below = dice(5);
    let made = 0;
    for (let trial = 0; trial < 30; trial++) {
      const [sides, seats] = below.pick([1, 64], [2, 32], [2, 31], [3, 21], [8, 8], [12, 5]);
      const settings = { size: sides * seats, sides, partySizeGap: sides > 1 ? below.pick(null, 0) : null };
      const largest = 1 + below(seats);
      const units = Array.from({ length: 80 }, () => ({
        ratings: new Array(1 + below(largest)).fill(below(500)),
        wait: below(30),
      }));
      const { spreadOf, toleranceOf, allowanceOf } = rulesOf(settings);
      const { matches, waiting } = tick(units, settings);
      deepStrictEqual(playersIn(waiting) + settings.size * matches.length, playersIn(units));
      for (const match of matches) {
        ok(spreadOf(match.units) <= toleranceOf(match.units) && gapOf(match.sides) <= allowanceOf(match.units));
        ok(match.sides.every((side) => playersIn(side) === seats));
      }
      if (settings.partySizeGap === null) deepStrictEqual(tick(waiting, settings, { version: 1 }).matches, []);
      made += matches.length;
    }
    expect(made).to.be.above(50);
  });

  it("makes close matches of a dense queue, and gives scarce seats to those who have waited", () => {
    const below = dice(6);
    const settings = { size: 10, sides: 2 };
    const { spreadOf } = rulesOf(settings);
    const queueWith = (solos) =>
      Array.from({ length: 2_000 }, () => ({
        ratings: new Array(below(100) < solos ? 1 : 2).fill(below(1_000)),
        wait: below(200) / 8,
      }));
    const mean = (values) => sum(values) / values.length;
    const dense = tick(queueWith(67), settings);
    expect(playersIn(dense.waiting)).to.be.below(20);
    expect(mean(dense.matches.map(({ units }) => spreadOf(units)))).to.be.below(10);

    const scarce = tick(queueWith(5), settings);
    const duos = scarce.matches.flatMap(({ units }) => units.filter(({ ratings }) => ratings.length === 2));
    expect(mean(duos.map(({ wait }) => wait))).to.be.above(22);
  });

  it("leaves over the latest of a queue too long to plan, and keeps its matches close", () => {
    const below = dice(9);
    const units = Array.from({ length: 250 * 64 + 20 }, (_, index) => ({ ratings: [below(1_000)], wait: index / 8 }));
    const { matches, waiting } = tick(units, { size: 64 });
    expect(waiting).to.have.members(units.slice(0, 20));
    expect(Math.max(...matches.map((match) => rulesOf({}).spreadOf(match.units)))).to.be.below(10);
  });

  it("keeps many regions apart, whether they have parties or not", () => {
    const below = dice(7);
    const units = Array.from({ length: 3_000 }, (_, index) => ({
      ratings: new Array(index % 600 < 300 ? 1 : 1 + below(2)).fill(below.pick(-1e6, 1e6)),
      wait: 0,
      region: String(index % 600),
    }));
    const { legalSplits, canComplete } = rulesOf({ size: 3 });
    const { matches, waiting } = tick(units, { size: 3 });
    ok(matches.length > 500 && matches.every((match) => legalSplits(match.units).length > 0));
    const neighboursOf = (unit) => waiting.filter((other) => other !== unit && other.region === unit.region);
    ok(waiting.every((unit) => !canComplete([unit], neighboursOf(unit))));
  });
});
