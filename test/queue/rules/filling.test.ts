import { expect } from "chai";
import { deepStrictEqual, ok } from "node:assert/strict";
import { dice, gapOf, playersIn, rulesOf, smallQueue, tick } from "./by-force.js";

const TRIALS = 1_500;

/** `seated` has the units of each side. */
function running(seated, size, { wait = 0, region = undefined } = {}) {
  const sides = seated.map((side, number) =>
    side.flatMap(({ ratings, player }, unit) =>
      ratings.map((rating, member) => ({
        player: player ?? `seat ${number}.${unit}.${member}`,
        rating,
        party: ratings.length > 1 ? `seated ${number}.${unit}` : undefined,
      })),
    ),
  );
  return { match: "running", region, sides, size, fills: 0, since: 0 - 1_000 * wait, seated, wait };
}

const solo = (rating, wait = 0, more = {}) => ({ ratings: [rating], wait, ...more });

describe("filling a running match", () => {
  it("keeps every rule, begins with the longest waiting that fits, and leaves out nobody who fits", () => {
    const below = dice(2);
    let fills = 0;
    for (let trial = 0; trial < TRIALS; trial++) {
      const { settings, units, unit } = smallQueue(below);
      const { spreadOf, toleranceOf, allowanceOf } = rulesOf(settings);
      const seats = settings.size / settings.sides;
      const backfills = Array.from({ length: 1 + below(3) }, () => {
        const seated = Array.from({ length: settings.sides }, () =>
          [unit(), unit()].filter((_, index, both) => playersIn(both.slice(0, index + 1)) < seats + below(2) * index),
        );
        return running(seated, settings.size, unit());
      })
        .filter(({ seated }) => playersIn(seated.flat()) < settings.size)
        .sort((one, other) => other.wait - one.wait);
      const { matches } = tick(units, settings, { backfills, word: BigInt(trial) });
      const note = `trial ${trial}`;
      let free = units;
      for (const backfill of backfills) {
        const { seated, region } = backfill;
        const accepted = Math.max(spreadOf(seated.flat()), toleranceOf([backfill]));
        const isClose = (newcomers) =>
          newcomers.every((each) => each.region === region) &&
          spreadOf([...seated.flat(), ...newcomers]) <= Math.min(accepted, toleranceOf(newcomers));
        const fits = (one, sides, newcomers) =>
          isClose([one, ...newcomers]) &&
          sides.some(
            (side, number) =>
              playersIn([one, ...side]) <= seats &&
              gapOf(sides.with(number, [one, ...side])) <= Math.max(gapOf(sides), allowanceOf([one])),
          );
        const fill = matches.find(({ joins }) => joins === backfill);
        const newcomers = fill?.units ?? [];
        const sides = seated.map((side, number) => [...side, ...(fill?.sides[number] ?? [])]);
        if (fill) {
          deepStrictEqual(matches[0], fill, note);
          matches.shift();
          ok(isClose(newcomers) && newcomers.every((each) => free.includes(each)), note);
          ok(sides.every((side) => playersIn(side) <= seats) && fill.players === playersIn(fill.sides.flat()), note);
          ok(gapOf(sides) <= Math.max(gapOf(seated), ...newcomers.map((each) => allowanceOf([each]))), note);
          ok(!free.some((each) => each.wait > newcomers[0].wait && fits(each, seated, [])), note);
          fills++;
        }
        free = free.filter((each) => !newcomers.includes(each));
        ok(!free.some((each) => fits(each, sides, newcomers)), note);
      }
      ok(
        matches.every((match) => match.joins === undefined && match.units.every((each) => free.includes(each))),
        note,
      );
    }
    expect(fills).to.be.above(500);
  });

  it("evens the sides, in number and then in strength", () => {
    const settings = { size: 6, sides: 2 };
    const [weak, strong] = [solo(1000), solo(1100)];
    const sidesAfter = (units, seated) => tick(units, settings, { backfills: [running(seated, 6)] }).matches[0].sides;
    expect(
      sidesAfter(
        [weak, strong],
        [
          [solo(1000), solo(1000)],
          [solo(1100), solo(1100)],
        ],
      ),
    ).to.deep.equal([[strong], [weak]]);
    expect(sidesAfter([weak], [[solo(1000), solo(1000)], [solo(1100)]])).to.deep.equal([[], [weak]]);
  });

  it("takes nobody whom the match lists, who may still join another", () => {
    const units = [solo(1000, 9), solo(1000, 1)];
    const backfills = [running([[solo(1000, 0, { player: "0.0" })]], 2), running([[solo(1000)]], 2)];
    expect(tick(units, {}, { backfills }).matches.map((match) => match.units)).to.deep.equal([[units[1]], [units[0]]]);
  });

  it("has a fixed tolerance and no regions under classic, and no tolerance under teams", () => {
    const joins = (system, unit) =>
      tick([unit], { system }, { backfills: [running([[solo(1000)]], 2, { wait: 60 })] }).matches.length;
    expect([joins("balanced", solo(1201, 60)), joins("classic", solo(1201, 60))]).to.deep.equal([1, 0]);
    const abroad = solo(1200, 0, { region: "eu" });
    expect([joins("balanced", abroad), joins("classic", abroad), joins("teams", abroad)]).to.deep.equal([0, 1, 0]);
    expect(joins("teams", solo(900_000))).to.equal(1);
  });
});
