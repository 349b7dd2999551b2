import { isWithoutBearing, SPELLINGS } from "../support/no-bearing.js";
import { allCases, expectAllNeeded, expectAllNoticed, oneOfEach } from "../support/sweep.js";

describe("end to end: a node that has one field wrong", function () {
  this.timeout(1_200_000);
  const cases = allCases();

  it("is noticed with every kind of change to every field that bears on the verdict", () =>
    expectAllNoticed(oneOfEach(cases, (each) => `${each.field} ${isWithoutBearing(each) ? "" : each.kind}`)));

  it("is noticed with the least change to every such field of every subject", () => {
    const least = cases.filter((each) => each.kind === "nudged" && !isWithoutBearing(each));
    return expectAllNoticed(oneOfEach(least, ({ subject, field }) => `${subject} ${field}`));
  });

  it("is forgiven for no field in the list that does not need it", () => expectAllNeeded(SPELLINGS, cases));
});
