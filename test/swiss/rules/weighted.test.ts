import { expect } from "chai";
import { deepStrictEqual, ok } from "node:assert/strict";
import { DUTCH, simulate } from "../../../scripts/bench/swiss-simulation.js";
import { seeded } from "../../../scripts/support/seeded.js";
import { hashText } from "../../../src/core/words.js";
import { CheapestMatching } from "../../../src/swiss/rules/matching/cheapest.js";
import { NoLegalRoundError } from "../../../src/swiss/rules/obstacle.js";
import { checkRoundExists, pairSwiss, withRound } from "../../../src/swiss/rules/pair.js";
import { planFault } from "../../../src/swiss/rules/plan.js";
import { eventOf, finished, played, roundOf } from "../support.js";
import { after, apart, attempt, granted, shuffled, spelt } from "./support.js";
import { dueIn, leastSideFaults, mayMeetIn, recordsOf, sideFaults, weightedByForce } from "./weighted-reference.js";

/** SWISS_SEARCH=20 makes the searches twenty times as long. */
const SCALE = Number(process.env.SWISS_SEARCH ?? 1);
const RESULTS = ["home", "away", "draw", "home", "away"];
const MISHAPS = ["home forfeits", "away forfeits", "both forfeit", "cancelled", null];

const weighted = (size, terms = {}, change = undefined) => eventOf(size, { system: "weighted", ...terms }, change);
const oneOf = (random, list) => list[Math.floor(random() * list.length)];

function playedAtRandom(event, rounds, random, eachRound = () => {}) {
  for (let round = 0; round < rounds; round++) {
    const pairing = pairSwiss(event, BigInt(Math.floor(random() * 1e9)));
    eachRound(event, pairing);
    event = finished(withRound(event, pairing), () => oneOf(random, RESULTS));
  }
  return event;
}

/** An event with every kind of arrangement, after rounds that were paired by no rule. */
function anyEvent(random, size, rounds) {
  const below = (limit) => Math.floor(random() * limit);
  const [hosts, mishaps] = [oneOf(random, [1, 1, 0.7]), oneOf(random, [0, 0.1, 0.3])];
  const points = { win: oneOf(random, [1, 3]), draw: oneOf(random, [0.5, 1, 0.33]), bye: below(2) };
  let event = weighted(size, { points, sides: random() < 0.9 }, () => ({ canHost: random() < hosts }));
  for (let round = 1; round <= rounds + 3; round++) {
    const away = random() < mishaps ? below(size) : undefined;
    if (away !== undefined) event = granted(event, away + 1, round, oneOf(random, ["full", "half", "zero"]));
    if (round > rounds) continue;
    const order = shuffled(event.players.keys(), random).filter((player) => player !== away);
    const byes = order.length % 2 === 1 ? [{ player: order.pop(), kind: "paired" }] : [];
    const matches = Array.from({ length: order.length / 2 }, () => ({
      ...{ home: order.pop(), away: order.pop() },
      result: oneOf(random, random() < mishaps ? MISHAPS : RESULTS),
    }));
    event.rounds.push({ matches, byes });
  }
  if (random() < mishaps) event.players[below(size)].withdrawn = true;
  const club = shuffled(event.players.keys(), random).slice(0, 2 + below(2));
  return random() < 0.3
    ? apart(
        event,
        club.map((player) => player + 1),
        rounds + below(3),
      )
    : event;
}

function assertAsByForce(event) {
  const [expected, pairing, records] = [weightedByForce(event), attempt(event), recordsOf(event)];
  deepStrictEqual(pairing instanceof Error, expected === undefined);
  if (expected === undefined) {
    expect(() => checkRoundExists(event)).to.throw(NoLegalRoundError);
    return "impossible";
  }
  checkRoundExists(event);
  const pairs = expected.pairs.map((pair) => pair.map(({ index }) => index).sort());
  deepStrictEqual([pairing.matches.map((pair) => pair.toSorted()), pairing.bye], [pairs, expected.bye?.index ?? null]);
  for (const [home, away] of pairing.matches.map((pair) => pair.map((player) => records[player]))) {
    ok(home.canHost);
    deepStrictEqual(sideFaults(event, home, away), leastSideFaults(event, home, away));
  }
  return expected.lookedAhead ? "lookedAhead" : "best";
}

/** Gives how many get a side three times running, or three more of it. */
function assertLegal(event, { matches, bye }) {
  const [records, round] = [recordsOf(event), event.rounds.length + 1];
  const due = dueIn(event, records, round).map(({ index }) => index);
  deepStrictEqual([...matches.flat(), ...(bye === null ? [] : [bye])].sort(), due.sort());
  ok(!records[bye]?.hadBye);
  const pairs = matches.map((pair) => pair.map((player) => records[player]));
  ok(pairs.every(([home, away]) => home.canHost && mayMeetIn(event, round)(home, away)));
  return pairs.filter((pair) => sideFaults(event, ...pair)[0] > 0).length;
}

/** By a matching over all pairs. In an odd field the last vertex is the bye. */
function fewestBroken(event) {
  const round = event.rounds.length + 1;
  const [due, mayMeet] = [dueIn(event, recordsOf(event), round), mayMeetIn(event, round)];
  const size = due.length + (due.length % 2);
  const edges = [];
  for (const [one, player] of due.entries())
    for (let other = one + 1; other < size; other++)
      if (due[other] ? mayMeet(player, due[other]) : !player.hadBye)
        edges.push({ one, other, cost: due[other] ? leastSideFaults(event, player, due[other])[0] : 0 });
  const { mates } = new CheapestMatching(size, edges);
  return edges.filter(({ one, other, cost }) => mates[one] === other && cost > 0).length;
}

describe("The Swiss system weighted", () => {
  describe("against brute force", () => {
    it("gives the best round after any history", () => {
      const random = seeded(1);
      const seen = { best: 0, impossible: 0 };
      for (let trial = 0; trial < 450 * SCALE; trial++) {
        const size = 2 + (trial % 9);
        const event = anyEvent(random, size, Math.floor(random() * 6) + (size > 8 ? 2 : 0));
        event.terms.plannedRounds = event.rounds.length + 1;
        seen[assertAsByForce(event)]++;
      }
      expect(seen.best).to.be.above(200);
      expect(seen.impossible).to.be.above(50);
    });

    it("gives the best round that leaves the most rounds playable", () => {
      const random = seeded(2);
      const seen = { best: 0, lookedAhead: 0, impossible: 0 };
      for (let trial = 0; trial < 400 * SCALE; trial++) {
        const size = 5 + (trial % 4);
        const event = anyEvent(random, size, Math.floor(size / 2 - 1 + random() * 2));
        event.terms.plannedRounds =
          size < 7 && random() < 0.5 ? null : event.rounds.length + oneOf(random, size < 7 ? [3, 4] : [2, 3]);
        seen[assertAsByForce(event)]++;
      }
      expect(seen.lookedAhead).to.be.above(15);
    });
  });

  describe("sides and scores", () => {
    it("gives home to the one who would otherwise break a rule, though the other had fewer home matches", () => {
      const rounds = ["4>1 5<2 3>6", "6<1 2<3 4<5", "1>3 2>4 5>6", "1>5 6<2 3>4"];
      expect(spelt(pairSwiss(after(weighted(6, { plannedRounds: 7 }), ...rounds), 1n))).to.contain("2v1");
    });

    it("takes a forfeit for no game on either side", () => {
      const event = after(weighted(4, { plannedRounds: 3 }), "3<1 4<2");
      event.rounds[0].matches[0].result = "home forfeits";
      for (let word = 0n; word < 20n; word++) expect(spelt(pairSwiss(event, word))).to.equal("2v1 3v4");
    });

    it("keeps equal scores together where the first opponent in turn would force two floats", () => {
      const event = after(weighted(8, { plannedRounds: 5 }), "5>1 2<6 7<3 4>8", "1>7 8<2 3<5 6<4");
      const points = recordsOf(event).map((player) => player.points);
      const gaps = pairSwiss(event, 1n).matches.map(([home, away]) => points[home] - points[away]);
      expect(gaps).to.deep.equal([0, 0, 0, 0]);
    });

    it("lets two whose match was forfeited meet again", () => {
      const event = played(weighted(2), 1, () => "home forfeits");
      expect(pairSwiss(event, 1n).matches).to.have.length(1);
    });

    it("leaves ties in the ranking and undetermined sides to the word, and nothing to the roster's order", () => {
      const words = Array.from({ length: 40 }, (_, word) => BigInt(word));
      const level = weighted(5, {}, () => ({ rating: 1500 }));
      expect(new Set(words.map((word) => pairSwiss(level, word).bye))).to.have.keys(0, 1, 2, 3, 4);
      expect(new Set(words.map((word) => spelt(pairSwiss(weighted(2), word))))).to.have.keys("1v2", "2v1");
      const ids = (event) => pairSwiss(event, 9n).matches.map((match) => match.map((each) => event.players[each].id));
      for (const event of [15, 41, 201].map((size) => weighted(size, {}, () => ({ rating: 1500 }))))
        expect(ids({ ...event, players: event.players.toReversed() })).to.deep.equal(ids(event));
    });

    for (const { size, rounds, unequalScores, repeatedFloats } of DUTCH) {
      it(`is as good as the Dutch system over events of ${size} players and ${rounds} rounds`, () => {
        const quality = simulate("weighted", size, rounds, (size < 20 ? 150 : 50) * SCALE);
        expect(quality.threeRunning).to.be.at.most(0.5);
        expect(quality.unequalScores).to.be.at.most(unequalScores + 1);
        expect(quality.repeatedFloats).to.be.at.most(1.25 * repeatedFloats);
      });
    }
  });

  describe("no dead end", () => {
    it("keeps six players from two triangles, which leave no fourth round", () => {
      // 1v2 3v4 5v6 puts equal scores together, and leaves only 1, 3 and 5, and 2, 4 and 6, to meet.
      const start = (plannedRounds) => after(weighted(6, { plannedRounds }), "4>1 5<2 6<3", "1>6 3>2 5<4");
      expect(attempt(played(start(3), 1))).to.be.instanceOf(NoLegalRoundError);
      for (const planned of [4, 5, 9, null]) expect(played(start(planned), 3).rounds).to.have.length(5);
    });

    it("lets up to 16 players all meet, whether that was planned or no number was", () => {
      const random = seeded(3);
      for (let trial = 0; trial < 28 * SCALE; trial++) {
        const size = 3 + (trial % 14);
        const rounds = size - 1 + (size % 2);
        const start = weighted(size, { plannedRounds: trial % 28 < 14 ? rounds : null });
        const records = recordsOf(playedAtRandom(start, rounds, random, assertLegal));
        expect(records.map(({ met }) => met.length)).to.deep.equal(Array(size).fill(size - 1));
      }
    });

    it("plays as many rounds as the plan's check promised, with guests, clubs and granted byes", () => {
      const random = seeded(4);
      let promised = 0;
      for (let trial = 0; trial < 20 * SCALE; trial++) {
        const [size, guests] = [7 + (trial % 10), oneOf(random, [0, 0, 2, 3])];
        let event = weighted(size, { plannedRounds: size }, (index) => ({ canHost: index >= guests }));
        const ids = () => shuffled(event.players.keys(), random).map((player) => player + 1);
        event = apart(event, ids().slice(0, oneOf(random, [2, 3, 4])), oneOf(random, [2, 4, 99]));
        for (const id of ids().slice(0, trial % 3)) event = granted(event, id, oneOf(random, [2, 3, 6]), "half");
        const rounds = (event.terms.plannedRounds = planFault(event)?.rounds ?? size);
        promised += rounds;
        expect(playedAtRandom(event, rounds, random, assertLegal).rounds).to.have.length(rounds);
      }
      expect(promised).to.be.above(8 * 20 * SCALE);
    });
  });

  describe("in a large field", () => {
    it("gives a legal round after any history, and breaks no rule of sides where the best round breaks none", () => {
      const random = seeded(5);
      const seen = { avoidable: 0, unavoidable: 0 };
      for (let trial = 0; trial < 20 * SCALE; trial++) {
        const event = anyEvent(random, 132 + Math.floor(random() * 40), 1 + (trial % 10));
        const broken = assertLegal(event, pairSwiss(event, 1n));
        if (broken > 0) expect(fewestBroken(event)).to.be.above(0);
        seen[broken > 0 ? "unavoidable" : "avoidable"]++;
      }
      expect(Math.min(seen.avoidable, seen.unavoidable)).to.be.above(1);
    });

    it("crosses scores rather than give a side three times running", () => {
      // All who won twice were at home twice, and all who lost twice were away twice.
      const event = weighted(400);
      const round = (shift) =>
        Array.from({ length: 200 }, (_, board) => `${board + 1}>${201 + ((board + shift) % 200)}`);
      event.rounds = [0, 1].map((shift) => roundOf(round(shift).join(" ")));
      expect(assertLegal(event, pairSwiss(event, 1n))).to.equal(0);
      const level = pairSwiss({ ...event, terms: { ...event.terms, sides: false } }, 1n).matches;
      expect(level.filter(([home, away]) => home < 200 !== away < 200)).to.deep.equal([]);
    });

    it("gives a player the last opponent whom they may meet, though a higher group kept that one back", () => {
      const event = played(weighted(300), 1);
      const losers = Array.from({ length: 150 }, (_, index) => 151 + index);
      // 151 tops the losers. The last of the winners, 150, is among those whom their group keeps.
      const winners = Array.from({ length: 149 }, (_, index) => 1 + index);
      const cornered = [...winners, ...losers.slice(1)].reduce((each, id) => apart(each, [151, id], 2), event);
      const pairing = pairSwiss(cornered, 1n);
      assertLegal(cornered, pairing);
      expect(pairing.matches.find((pair) => pair.includes(150))).to.include(149);
    });

    it("puts the top half against the bottom half, and the lowest on the bye", () => {
      const { matches, bye } = pairSwiss(weighted(301), 1n);
      const expected = Array.from({ length: 150 }, (_, board) => [board, board + 150]);
      expect([matches.map((pair) => pair.toSorted((a, b) => a - b)), bye]).to.deep.equal([expected, 300]);
    });

    it("breaks no rule of sides, and floats at most two players of each score", () => {
      playedAtRandom(weighted(501), 9, seeded(6), (event, pairing) => {
        expect(assertLegal(event, pairing)).to.equal(0);
        const points = recordsOf(event).map((player) => player.points);
        const crossing = pairing.matches.filter(([home, away]) => points[home] !== points[away]);
        expect(crossing.length).to.be.at.most(new Set(points).size);
      });
    });
  });

  it("pairs under version 2 of the rules as it always has", () => {
    const digests = [
      [16, 15, 16],
      [101, 7, 101],
      [1_001, 7, 1_001],
      [600, 7, 350],
    ].map(([size, plannedRounds, hosts]) => {
      const change = (index) => ({ rating: 1500 + (index % 50), canHost: index < hosts });
      const { rounds } = playedAtRandom(weighted(size, { plannedRounds }, change), plannedRounds, seeded(size));
      return hashText(JSON.stringify(rounds)).toString(16).slice(0, 16);
    });
    expect(digests).to.deep.equal(["9d8c9000d7b75d9d", "3db508c8ac6558e9", "98ed6a8d4fe7b28c", "b1ec3602ae36d62e"]);
  });
});
