import { expect } from "chai";
import { isCheckDue, isWorthFollowing, pauseAfter, setbackOf } from "../../web/following.js";

const DONE = { kind: "day", source: "chain", verdict: "verified", isUnfinished: false, final: true, sentence: "Why." };
const reading = (changes, block = 10) => ({ outcome: { ...DONE, ...changes }, block });

describe("following what is unfinished", () => {
  it("goes on until all is finished and final, but not for a mismatch or a file", () => {
    const follows = (changes, request = {}) => isWorthFollowing({ ...DONE, ...changes }, request);
    expect([follows({ isUnfinished: true }), follows({ final: false })]).to.eql([true, true]);
    expect([
      follows({}),
      follows({ final: null }),
      follows({ isUnfinished: true, verdict: "mismatch" }),
      follows({ isUnfinished: true }, { file: new Blob() }),
    ]).to.eql([false, false, false, false]);
  });

  it("slows from 15 seconds to 2 minutes, rests ten times as long as a check took, and checks whole each tenth time", () => {
    expect([0, 1, 6, 5_000].map((looks) => pauseAfter(looks, 100))).to.eql([15_000, 22_500, 120_000, 120_000]);
    expect(pauseAfter(0, 20_000)).to.equal(200_000);
    expect([...Array(25).keys()].filter(isCheckDue)).to.eql([9, 19]);
  });

  it("keeps the shown result when the node fails or falls behind, and takes any other", () => {
    const [unread, unlocked] = [reading({ kind: null }, null), reading({ kind: null, isUnfinished: true }, null)];
    for (const [before, after, setback] of [
      [reading({}), unread, "Why."],
      [unlocked, unread, "Why."],
      [reading({ source: "file and chain" }), reading({ source: "file" }), "Why."],
      [reading({}), reading({}, 9), "The node has fallen behind."],
      [reading({}), reading({ verdict: "mismatch" }), undefined],
      [unread, unread, undefined],
      [unlocked, unlocked, undefined],
      [unlocked, reading({}), undefined],
    ])
      expect(setbackOf(before, after)).to.equal(setback);
  });
});
