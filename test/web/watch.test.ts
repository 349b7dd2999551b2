import { expect } from "chai";
import { timeOfRound } from "../../src/randomness/drand/rules/networks.js";
import { pauseFor, secondsLeft, startWatch, wasSeenInTime, withAnswer } from "../../web/draws/watch.js";

const ROUND = 1_000_000;
const DUE = timeOfRound(ROUND);

function timesAsked(from, until) {
  const times = [];
  for (let left = from; left > until; left -= pauseFor(left)) times.push(left);
  return times;
}

describe("waiting for a beacon on the page", () => {
  it("asks about once an hour for a draw that is days ahead, at once when it is due, and ever less after", () => {
    const before = timesAsked(3 * 86_400, -1);
    expect(before.length).to.be.within(72, 85);
    expect(before.at(-1)).to.equal(-0.5);
    expect(timesAsked(0, -3_600).length).to.be.within(60, 90);
  });

  it("counts a draw as seen in time only if no clock or beacon says otherwise", () => {
    const early = startWatch(ROUND, DUE - 600);
    expect(wasSeenInTime(withAnswer(early, DUE - 600, ROUND - 201), DUE + 1)).to.equal(true);
    expect(wasSeenInTime(withAnswer(early, DUE - 600, undefined), DUE + 1)).to.equal(true);
    // A clock that is slow by less than what was left.
    expect(wasSeenInTime(withAnswer(early, DUE - 600, ROUND - 100), DUE - 299)).to.equal(true);
    expect(wasSeenInTime(withAnswer(early, DUE - 599, ROUND))).to.equal(false);
    // A relay that holds the beacon back, and then another that shows how late it is.
    expect(wasSeenInTime(withAnswer(withAnswer(early, DUE - 600, ROUND - 201), DUE - 500, ROUND + 50))).to.equal(false);
    // A beacon by hand, before its time.
    expect(wasSeenInTime(early, DUE - 500)).to.equal(false);
  });

  it("lets no old beacon make a late opener early", () => {
    const late = withAnswer(startWatch(ROUND, DUE + 60), DUE + 60, ROUND - 500);
    expect([wasSeenInTime(late), secondsLeft(late, DUE + 60)]).to.deep.equal([false, -60]);
  });
});
