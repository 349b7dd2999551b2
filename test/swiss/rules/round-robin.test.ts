import { expect } from "chai";
import { pairSwiss, withRound } from "../../../src/swiss/rules/pair.js";
import { roundsOfRoundRobin } from "../../../src/swiss/rules/plan.js";
import { reseat } from "../../../src/swiss/rules/undo.js";
import { eventOf, played } from "../support.js";
import { after, apart, attempt, granted, spelt } from "./support.js";
import { recordsOf } from "./weighted-reference.js";

const single = (size, change = undefined) => eventOf(size, { system: "round-robin" }, change);
const pairsOf = ({ rounds }) => rounds.map(({ matches }) => matches.map(({ home, away }) => [home, away]));
const changed = (event, id, change) => ({
  ...event,
  players: event.players.with(id - 1, { ...event.players[id - 1], ...change }),
});
const joined = (event) => ({ ...event, players: [...event.players, eventOf(event.players.length + 1).players.at(-1)] });
/** With everybody in the seat of their number. */
const [six, five] = [after(single(6), "1=6 2=5 3=4"), after(single(5), "2=5 3=4 1")];

function setByHand(event, seats) {
  const copy = structuredClone(event);
  for (const seat of seats) reseat(copy.rounds.at(-1), seat);
  copy.amendments.push({ kind: "pair", round: copy.rounds.length, seats, reason: "" });
  return copy;
}

describe("A Swiss event as a round robin", () => {
  it("follows Berger's table", () => {
    expect(pairsOf(played(six, 4)).map((matches) => spelt({ matches }))).to.deep.equal([
      ...["1v6 2v5 3v4", "6v4 5v3 1v2", "2v6 3v1 4v5", "6v5 1v4 2v3", "3v6 4v2 5v1"],
    ]);
    expect(played(five, 4).rounds.map(({ byes }) => byes[0].player + 1)).to.deep.equal([1, 4, 2, 5, 3]);
  });

  it("has all meet once, or once on each side, with no side three times running, and then ends", () => {
    for (let size = 2; size <= 21; size++) {
      for (const [cycles, system] of [
        [1, "round-robin"],
        [2, "double-round-robin"],
      ]) {
        const event = played(eventOf(size, { system }), roundsOfRoundRobin(system, size));
        const matches = pairsOf(event).flat();
        const distinct = new Set(matches.map((pair) => String(cycles === 1 ? pair.toSorted() : pair)));
        expect([matches.length, distinct.size]).to.deep.equal(Array(2).fill((cycles * size * (size - 1)) / 2));
        for (const { sides } of recordsOf(event))
          expect(sides.map((side) => (side > 0 ? "h" : "a")).join(""), `${system} of ${size}`).not.to.match(/hhh|aaa/);
        expect(attempt(event).message).to.match(/has had all of its rounds/);
      }
    }
  });

  it("draws the seats by the first word alone", () => {
    const words = Array.from({ length: 300 }, (_, word) => BigInt(word));
    expect(new Set(words.map((word) => spelt(pairSwiss(single(4), word)))).size).to.equal(24);
    expect(new Set(words.map((word) => spelt(pairSwiss(six, word)))).size).to.equal(1);
  });

  it("leaves out the match of one who has withdrawn or was granted a bye", () => {
    for (const event of [changed(six, 3, { withdrawn: true }), granted(six, 3, 2, "half")])
      expect(pairSwiss(event, 1n)).to.deep.equal({
        matches: [
          [5, 3],
          [0, 1],
        ],
        bye: null,
        system: "round-robin",
      });
    expect(pairSwiss(changed(five, 4, { withdrawn: true }), 1n).bye).to.equal(null);
  });

  it("gives a latecomer the empty seat, and refuses one for whom there is none", () => {
    expect(spelt(pairSwiss(joined(five), 1n))).to.equal("6v4 5v3 1v2");
    for (const event of [joined(six), joined(joined(five))])
      expect(attempt(event).message).to.match(/has no seat for 7\. Withdraw them/);
  });

  it("keeps a guest away, and still has all meet", () => {
    const matches = pairsOf(
      played(
        single(8, (index) => ({ canHost: index > 0 })),
        7,
      ),
    ).flat();
    expect(new Set(matches.map((pair) => String(pair.toSorted()))).size).to.equal(28);
    expect(matches.map(([home]) => home)).not.to.include(0);
  });

  it("refuses a first round under every word if some lot could not be played", () => {
    for (const [event, constraint] of [
      [single(6, (index) => ({ canHost: index > 1 })), "hosting"],
      [apart(single(6), [1, 2], 1), "apart"],
      [granted(single(6), 1, 1, "half"), "table"],
    ])
      for (let word = 0n; word < 10n; word++)
        expect(attempt(event, word).obstacle.constraints).to.deep.equal([constraint]);
  });

  it("refuses a later round only if it has a match that cannot be played", () => {
    expect(attempt(apart(six, [1, 2], 2)).message).to.match(/1 and 2 have to meet.*swiss apart --lift/);
    expect(spelt(pairSwiss(apart(six, [1, 3], 2), 1n))).to.equal("6v4 5v3 1v2");
    const guests = changed(changed(six, 1, { canHost: false }), 2, { canHost: false });
    expect(attempt(guests).obstacle).to.deep.equal({ constraints: ["hosting"], players: ["1", "2"], opponents: [] });
  });

  it("keeps its table when sides are set by hand, and pairs as weighted when opponents are", () => {
    const turned = setByHand(six, [{ match: 1, from: [0, 5], to: [5, 0] }]);
    expect(spelt(pairSwiss(turned, 1n))).to.equal("6v4 5v3 1v2");
    let event = setByHand(six, [
      { match: 1, from: [0, 5], to: [0, 1] },
      { match: 2, from: [1, 4], to: [5, 4] },
    ]);
    expect(pairSwiss(event, 1n).system).to.equal("weighted");
    while (event.rounds.length < 5) event = withRound(event, pairSwiss(event, 1n));
    expect(recordsOf(event).map(({ met }) => new Set(met).size)).to.deep.equal([5, 5, 5, 5, 5, 5]);
  });
});
