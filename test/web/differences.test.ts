import { expect } from "chai";
import { checkEvidence } from "../../src/index.js";
import { setField } from "../support/evidence.js";
import { fileOnPage, forgery, repairDigest, rewrite, sample } from "./verdicts.js";

const WRONG = "This file does not add up";

describe("the page's headline for a mismatch", () => {
  // The sample, what was changed, from what to what, the place, and the row that the tables mark.
  const SWISS = [
    ["v2-swiss", "a pairing", "[[0,4],[1,5]", "[[0,5],[1,4]", "round 2, match 1, Ada v Farid", [2, 1]],
    ["v2-swiss", "the sides of a match", "[3,8],[9,2]]", "[8,3],[9,2]]", "round 2, match 3, Inés v Dmitri", [2, 3]],
    ["v2-swiss", "a bye", '"bye":6', '"bye":7', /^round 2( or before, the record|, the record)?$/, [2, null]],
    ["v2-swiss", "a result", "[[0,3,1]", "[[0,3,2]", "round 1, match 1, Ada v Dmitri", [1, 1]],
    ["v2-swiss", "a pair in a later record", "[9,2,2]", "[2,9,2]", "round 2, match 4, Chloé v Jun", [2, 4]],
    ["v5-swiss-rules-2", "a pairing", "[4,9],[1,8]", "[4,8],[1,9]", "round 3, match 2, Esi v Inés", [3, 2]],
    ["v5-swiss-rules-2", "a result", '[1,"1111"]', '[1,"2222"]', "round 3, match 2, Esi v June", [3, 2]],
    [
      "v5-swiss-rules-2",
      "a rating in the input",
      '"Ada","",2010',
      '"Ada","",1010',
      "round 1, match 1, Ada v Esi",
      [1, 1],
    ],
  ];
  for (const [name, what, from, to, place, [round, match]] of SWISS)
    it(`names ${what} that was changed in ${name}, with and without repaired hashes`, () => {
      const naive = sample(name);
      rewrite(naive, from, to);
      const repaired = forgery(name, (evidence) => {
        rewrite(evidence, from, to);
        repairDigest(evidence);
      });
      for (const { headline, fault, swiss } of [fileOnPage(naive), fileOnPage(repaired)]) {
        const [start, named] = headline.split(": ");
        expect(start).to.equal(WRONG);
        expect(named).to[typeof place === "string" ? "equal" : "match"](place);
        expect(fault).to.deep.equal({ round, match });
        expect(swiss).not.to.equal(null);
      }
    });

  it("gives a command no tournament and no passed round from altered logs, and still names the round", () => {
    const altered = forgery("v2-swiss", (evidence) => rewrite(evidence, "[[0,4],[1,5]", "[[0,5],[1,4]"));
    const { code, reason, event } = checkEvidence(altered);
    expect([code, event.swiss, event.roundReports]).to.deep.equal(["entries.altered", null, []]);
    expect(reason).to.match(/^Round 2: Match 1 was posted as Ada v Farid, and by the replay is Ada v Esi\..*digest/);
  });

  const OTHERS = [
    ["a Swiss round's word", "v2-swiss", ({ words }) => (words[1].word = "7"), "round 2, the random word"],
    ["a word under rules 2", "v5-swiss-rules-2", ({ words }) => (words[3].word = "7"), "round 3, the random word"],
    [
      "a last result, which no pairing follows from",
      "v5-swiss-rules-2",
      (evidence) => rewrite(evidence, '"11111"', '"21111"'),
      "the record",
    ],
    ["a day's match", "v5-battles", ({ draws }) => draws[0].state.result.matches[1].reverse(), "Venue 0, match 1"],
    ["a day's word", "v5-battles", ({ draws }) => (draws[0].state.word = "7"), "Venue 0, the random word"],
    [
      "a chunk of battles",
      "v5-battles",
      ({ battles }) => setField(battles.logs.at(-1), 0, 7),
      "the battles, Venue 0, chunk 3",
    ],
    [
      "a queue's match",
      "v5-tape",
      ({ chunks }) => (chunks[1] = chunks[1].replace('[["Ada","Ben"]]', '[["Ada","Bob"]]')),
      "chunk 2, tick 1",
    ],
    ["a raffle's winner", "v5-raffle", (file) => (file.result = "[0,1,2,3]"), "the result"],
    ["a raffle's list", "v5-raffle", (file) => (file.input = file.input.replace("8000", "9000")), "the input"],
  ];
  for (const [what, name, change, place] of OTHERS)
    it(`names ${what}`, () => {
      const forged = forgery(name, change);
      const { headline, isUnfinished } = fileOnPage(forged);
      expect([headline, isUnfinished]).to.deep.equal([`${WRONG}: ${place}`, false]);
    });
});
