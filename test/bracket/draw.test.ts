import { expect } from "chai";
import * as fc from "fast-check";
import { OpenMatches } from "../../src/bracket/rules/apart.js";
import { clashesOf } from "../../src/bracket/rules/tables.js";
import { numberGroups } from "../../src/core/groups.js";
import { range } from "../../src/core/list.js";
import { bracketFormat } from "../../src/index.js";
import { Stream } from "../../src/one-off/rules/stream.js";
import { expectNear, idsTo } from "../one-off/support.js";

const bracketOf = (size, seeds, more) => ({
  ids: idsTo(size),
  names: null,
  seeds: range(seeds),
  ranked: false,
  clubs: null,
  ...more,
});
const draw = (bracket, word) => bracketFormat.compute(bracket, BigInt(word));

function sections(slots, count) {
  return range(count).map((section) =>
    slots.slice((section * slots.length) / count, ((section + 1) * slots.length) / count),
  );
}

describe("a bracket", () => {
  it("has each entrant once, byes for the top seeds, and seeds and byes spread evenly, at every size", () => {
    for (const size of [...range(39).map((each) => each + 2), 100, 128, 129, 1_000])
      for (const [seeds, ranked] of [0, 1, 3, 6, size >> 1, size]
        .filter((count) => count <= size)
        .flatMap((count) => [
          [count, false],
          [count, true],
        ])) {
        const slots = draw(bracketOf(size, seeds, { ranked }), size + seeds);
        const byes = slots.length - size;
        expect([byes < size, Number.isInteger(Math.log2(slots.length))]).to.deep.equal([true, true]);
        expect(
          slots
            .filter((each) => each !== null)
            .sort((a, b) => a - b)
            .join(),
        ).to.equal(range(size).join());
        const through = slots.filter((_, line) => slots[line ^ 1] === null);
        expect(through)
          .to.include.members(range(Math.min(byes, seeds)))
          .and.not.include(null);
        for (let count = 2; count <= slots.length / 2; count *= 2) {
          const spread = (counts) => {
            const held = sections(slots, count).map((section) => section.filter(counts).length);
            return Math.max(...held) - Math.min(...held);
          };
          const tops = [Math.min(seeds, count), Math.min(seeds, slots.length / 2)];
          const spreads = [(each) => each === null, ...tops.map((top) => (each) => each !== null && each < top)].map(
            spread,
          );
          expect(Math.max(...spreads), `${size} with ${seeds}`).to.be.at.most(1);
        }
      }
  });

  it("draws each seed onto every one of tennis's lines for its tier, and no other", () => {
    const draws = range(200).map((word) => draw(bracketOf(64, 16), word));
    const linesOf = (seed) => [...new Set(draws.map((slots) => slots.indexOf(seed - 1) + 1))].sort((a, b) => a - b);
    expect([1, 2, 3, 4, 5, 8, 9, 16].map(linesOf)).to.deep.equal([
      ...[[1], [64], [17, 48], [17, 48], [16, 32, 33, 49], [16, 32, 33, 49]],
      ...range(2).map(() => [8, 9, 24, 25, 40, 41, 56, 57]),
    ]);
  });

  it("has, by rank, the best meet the worst in every round", () => {
    for (let round = draw(bracketOf(32, 32, { ranked: true }), 0); round.length > 1;) {
      const matches = sections(round, round.length / 2);
      expect(new Set(matches.map(([one, other]) => one + other))).to.deep.equal(new Set([round.length - 1]));
      round = matches.map((match) => Math.min(...match));
    }
  });

  it("tells an entrant their match and its chance, which is what many draws give", () => {
    const bracket = bracketOf(13, 5);
    const draws = range(3_000).map((word) => draw(bracket, word));
    const opponent = (slots) => slots[slots.indexOf(12) ^ 1];
    for (const other of [4, 5]) {
      const rows = bracketFormat.player(
        bracket,
        draws.find((slots) => opponent(slots) === other),
        "13",
      ).rows;
      expect(rows[0][1]).to.match(new RegExp(`^Match \\d, against ${other + 1}$`));
      expectNear(
        parseFloat(rows[0][2]) / 100,
        draws.filter((slots) => opponent(slots) === other).length / 3_000,
        0.015,
      );
      expect(rows[1]).to.deep.equal(["", "Any seed in the first round", "25%"]);
    }
    expect(bracketFormat.player(bracket, draws[0], "1").rows).to.deep.equal([["1", "Match 1, a bye", "100%"]]);
  });
});

describe("keeping clubs apart in a bracket", () => {
  /** The fewest clashes of any way to put these entrants on these lines. */
  function fewestClashes(bracket, slots, [line, ...rest], entrants) {
    if (line === undefined) return clashesOf(bracket, slots).length;
    const oneOfEachClub = [...new Map(entrants.map((each) => [bracket.clubs[each], each])).values()];
    return Math.min(
      ...oneOfEachClub.map((each) =>
        fewestClashes(
          bracket,
          slots.with(line, each),
          rest,
          entrants.filter((other) => other !== each),
        ),
      ),
    );
  }

  it("leaves as few clashes as brute force, whether it shuffles or repairs", () => {
    let unavoidable = 0;
    const clubs = fc.array(fc.constantFrom("a", "a", "a", "b", "b", ""), { minLength: 2, maxLength: 10, size: "max" });
    fc.assert(
      fc.property(clubs, fc.nat(10), fc.boolean(), fc.nat(), (all, count, ranked, word) => {
        const bracket = bracketOf(all.length, Math.min(count, all.length), { clubs: all, ranked });
        const slots = draw({ ...bracket, clubs: null }, word);
        const placed = ranked ? bracket.seeds.length : Math.min(bracket.seeds.length, slots.length / 2);
        const open = range(slots.length).filter((line) => slots[line] !== null && slots[line] >= placed);
        const fewest = fewestClashes(
          bracket,
          slots,
          open,
          open.map((line) => slots[line]),
        );
        expect(clashesOf(bracket, draw(bracket, word))).to.have.length(fewest);
        new OpenMatches(slots, open, numberGroups(all)).repair(new Stream(BigInt(word)));
        expect(clashesOf(bracket, slots)).to.have.length(fewest);
        if (fewest > 0) unavoidable++;
      }),
      { seed: 4, numRuns: 200 },
    );
    expect(unavoidable).to.be.above(20);
  });

  it("ends where no shuffle would do, and marks the matches that cannot be helped", () => {
    for (const [ofOne, clashes] of [
      [512, 0],
      [600, 88],
    ]) {
      const bracket = bracketOf(1_024, 32, { clubs: range(1_024).map((entrant) => (entrant < ofOne ? "a" : "b")) });
      const slots = draw(bracket, 5);
      expect([new Set(slots).size, slots[0], slots.at(-1)]).to.deep.equal([1_024, 0, 1]);
      expect(bracketFormat.json(bracket, slots).apart).to.deep.equal({ inside: clashes });
      expect(
        bracketFormat.tables(bracket, slots)[0].rows.filter((row) => row.at(-1).startsWith("One club")),
      ).to.have.length(clashes);
    }
  });
});
