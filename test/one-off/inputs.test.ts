import { readFileSync } from "node:fs";
import { expect } from "chai";
import { bracketFormat, groupsFormat, pairFormat, raffleFormat } from "../../src/index.js";

describe("a one-off draw's input", () => {
  // A second implementation, in Python and from the docs alone, computed these.
  const cases = JSON.parse(readFileSync("test/samples/one-off-results.json", "utf8"));

  it("gives the stored result on each branch of the three algorithms", () => {
    expect(cases).to.have.length(16);
    for (const { what, format: name, input, word, result } of cases) {
      const format = [raffleFormat, groupsFormat, bracketFormat].find((each) => each.name === name);
      expect(format.compute(format.input.decode(input), BigInt(word)), what).to.deep.equal(result);
    }
  });

  it("cannot hide an entrant or a rule behind text that looks like another, or like none", () => {
    const [plain, alike] = [[..."abcd"], ["Bob", "bob ", "Bob\u200b", "d"]].map((ids) => ({ ids, names: null }));
    const groups = { groups: 2, pots: [], limits: [], fixed: [], counted: null };
    const [bracket, pairs] = [
      { seeds: [], ranked: false, clubs: null },
      { rule: "uniform", kind: "names", groups: null },
    ];
    for (const [format, rules, hidden] of [
      [raffleFormat, { winners: 1, reserves: 0, weights: null, excluded: [] }, alike],
      [groupsFormat, groups, alike],
      [groupsFormat, groups, { limits: [["club", " ", 0, 1, [0, 1]]] }],
      [bracketFormat, bracket, alike],
      [bracketFormat, bracket, { clubs: [" ", " ", "", ""] }],
      [pairFormat, pairs, alike],
      [pairFormat, pairs, { groups: ["x", "x", "X", ""] }],
    ]) {
      const warns = (change) =>
        format.terms({ ...plain, ...rules, ...change }).some((term) => term.startsWith("LOOK-ALIKES"));
      expect([warns({}), warns(hidden)], format.name).to.deep.equal([false, true]);
    }
  });
});
