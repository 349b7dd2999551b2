import { expect } from "chai";
import { seeded } from "../../../scripts/support/seeded.js";
import { planFault, roundsOfRoundRobin } from "../../../src/swiss/rules/plan.js";
import { eventOf, played } from "../support.js";
import { after, apart, granted } from "./support.js";

const planned = (system, size, plannedRounds, hosts = size) =>
  eventOf(size, { system, plannedRounds }, (index) => ({ canHost: index < hosts }));

function verdictOf(event) {
  const fault = planFault(event);
  return fault ? `${fault.isImpossible ? "at most" : "sure of"} ${fault.rounds}` : "sure";
}

describe("The plan of a Swiss event", () => {
  for (const [system, size, rounds, hosts, verdict] of [
    ["weighted", 6, null, 6, "sure"],
    ["weighted", 16, 15, 16, "sure"],
    ["weighted", 15, 15, 15, "sure"],
    ["weighted", 16, 16, 16, "at most 15"],
    ["weighted", 12, 9, 7, "at most 7"],
    ["weighted", 18, 9, 18, "sure"],
    ["weighted", 18, 10, 18, "sure of 9"],
    ["weighted", 18, 18, 18, "at most 17"],
    ["weighted", 40, 11, 20, "sure"],
    ["weighted", 40, 12, 20, "sure of 11"],
    ["weighted", 40, 21, 20, "at most 20"],
    ["weighted", 40, 1, 19, "at most 0"],
    ["weighted", 20_000, 99, 20_000, "sure"],
    ["grouped", 6, 3, 6, "sure"],
    ["grouped", 6, 5, 6, "sure of 3"],
    ["classic", 6, 6, 6, "at most 5"],
    ["round-robin", 21, 21, 21, "sure"],
    ["round-robin", 20, 20, 20, "at most 19"],
    ["round-robin", 6, 5, 4, "at most 0"],
    ["double-round-robin", 4, 6, 4, "sure"],
  ]) {
    it(`is ${verdict} for ${size} players, ${hosts} hosts and ${rounds} rounds of ${system}`, () => {
      expect(verdictOf(planned(system, size, rounds, hosts))).to.equal(verdict);
    });
  }

  it("counts the rounds so far, players kept apart and granted byes", () => {
    const triangles = after(planned("weighted", 6, 5), "4=1 2=5 6=3", "1=6 3=2 5=4", "1=2 3=4 5=6");
    expect(verdictOf(triangles)).to.equal("at most 3");
    expect(verdictOf(apart(planned("weighted", 6, 5), [1, 2], 4))).to.equal("sure");
    expect(verdictOf(apart(planned("weighted", 6, 5), [1, 2], 5))).to.equal("at most 4");
    expect(verdictOf(apart(planned("weighted", 18, 9), [1, 2], 9))).to.equal("sure of 8");
    expect(verdictOf(granted(granted(planned("weighted", 2, 2), 1, 1, "half"), 2, 1, "half"))).to.equal("sure");
    expect(verdictOf(played(planned("weighted", 18, 9), 4))).to.equal("sure");
  });

  it("is only sure of rounds that a system which does not look ahead then plays", () => {
    const random = seeded(1);
    for (let trial = 0; trial < 150; trial++) {
      const size = 4 + (trial % 9);
      const event = apart(planned("grouped", size, size, size - Math.floor((random() * size) / 2)), [1, 2], trial % 4);
      for (let fault; (fault = planFault(event));) event.terms.plannedRounds = fault.rounds;
      const { plannedRounds } = event.terms;
      const resultOf = () => ["home", "away", "draw"][Math.floor(3 * random())];
      expect(played(event, plannedRounds, resultOf).rounds).to.have.length(plannedRounds);
    }
  });

  it("says what is wrong", () => {
    expect(planFault(planned("weighted", 6, 7)).message).to.equal(
      "6 players can play 5 rounds at most here, and 7 are planned.",
    );
    expect(planFault(planned("weighted", 18, 12)).message).to.match(
      /^18 players are sure of only 9 rounds of the 12 planned/,
    );
    expect(
      ["weighted", "round-robin", "double-round-robin"].map((system) => roundsOfRoundRobin(system, 7)),
    ).to.deep.equal([undefined, 7, 14]);
  });
});
