import { expect } from "chai";
import { deepStrictEqual, ok } from "node:assert/strict";
import { dice, gapOf, playersIn, rangeOf, rulesOf, smallQueue, tick } from "./by-force.js";

const TRIALS = Number(process.env.TRIALS ?? 1_500);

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
});
