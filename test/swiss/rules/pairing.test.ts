import { expect } from "chai";
import { deepStrictEqual, ok } from "node:assert/strict";
import { seeded } from "../../../scripts/support/seeded.js";
import { withJoiners, withResults, withStatus } from "../../../src/swiss/rules/amend.js";
import { NoLegalRoundError } from "../../../src/swiss/rules/obstacle.js";
import { pairSwiss, withRound } from "../../../src/swiss/rules/pair.js";
import { encodeRecord } from "../../../src/swiss/rules/record.js";
import { hashText } from "../../../src/core/words.js";
import { backtrack, groupedByForce, legal, ranked } from "./reference.js";
import { eventOf, finished, played, roundOf } from "../support.js";
import { after, apart, attempt, granted } from "./support.js";

const unordered = (pairs) => pairs.map((pair) => pair.toSorted((a, b) => a - b));
const spelt = ({ matches }) =>
  unordered(matches)
    .map(([one, other]) => `${one + 1}v${other + 1}`)
    .join(" ");
const under = (system, event) => ({ ...event, terms: { ...event.terms, system } });

/** The players that an obstacle names really cannot all be served, whatever the others do. */
function assertObstacle(players, { constraints, players: stranded, opponents }) {
  const named = (ids) => players.filter(({ id }) => ids.includes(id));
  const [inside, outside] = [named(stranded), named(opponents)];
  const others = players.filter((player) => !inside.includes(player) && !outside.includes(player));
  ok(constraints.length > 0 && inside.every((one) => others.every((other) => !legal(one, other))));
  const served = ([first, ...rest], free, bye) =>
    first === undefined ||
    (bye && !first.hadBye && served(rest, free, false)) ||
    [...rest, ...free].some(
      (other) =>
        legal(first, other) &&
        served(
          rest.filter((each) => each !== other),
          free.filter((each) => each !== other),
          bye,
        ),
    );
  ok(!served(inside, outside, players.length % 2 === 1));
}

/** Small events that are played until they are stuck, with every kind of change on the way. */
function* smallRounds(seed, count) {
  const random = seeded(seed);
  const below = (limit) => Math.floor(random() * limit);
  const results = ["home", "away", "draw", "home", "away", "home forfeits", "away forfeits", "both forfeit"];
  for (let made = 0; made < count;) {
    const [hosts, mishaps] = [[1, 0.8, 0.6][below(3)], [0, 0.05, 0.2][below(3)]];
    const points = { win: 1, draw: 0.5, bye: below(2) };
    let event = eventOf(2 + below(10), { points, system: ["classic", "grouped"][below(2)] }, () => ({
      canHost: random() < hosts,
    }));
    for (; made < count; made++) {
      yield event;
      const pairing = attempt(event);
      if (pairing instanceof Error || event.rounds.length === 12) break;
      event = finished(withRound(event, pairing), () =>
        random() < mishaps ? "cancelled" : results[below(results.length)],
      );
      const { length } = event.players;
      if (random() < mishaps)
        event = withStatus(event, below(length), { withdrawn: random() < 0.7, canHost: random() < hosts });
      if (random() < mishaps && length < 11) event = withJoiners(event, [eventOf(length + 1).players.at(-1)]);
    }
  }
}

describe("Swiss pairing", () => {
  it("classic gives the published example of eight players", () => {
    const event = played(eventOf(8, { system: "classic" }), 3);
    const rounds = event.rounds.map(({ matches }) => spelt({ matches: matches.map(({ home, away }) => [home, away]) }));
    expect(rounds).to.deep.equal(["1v5 2v6 3v7 4v8", "1v3 2v5 4v6 7v8", "1v2 3v4 5v7 6v8"]);
  });

  it("agrees with a literal backtracker, and with brute force, on 20,000 small rounds", () => {
    const seen = { classic: 0, oddClassic: 0, fellBack: 0, impossible: 0 };
    for (const event of smallRounds(1, 20_000)) {
      const players = ranked(event);
      const [byForce, literal] = [groupedByForce(players), backtrack(players, event.rounds.length)];
      for (const [system, expected] of [
        ["grouped", byForce],
        ["classic", literal ?? byForce],
      ]) {
        const pairing = attempt(under(system, event));
        deepStrictEqual(pairing instanceof Error, byForce === undefined);
        if (pairing instanceof Error) assertObstacle(players, pairing.obstacle);
        else {
          deepStrictEqual([unordered(pairing.matches), pairing.bye], [unordered(expected.pairs), expected.bye]);
          deepStrictEqual(pairing.system, literal ? system : "grouped");
          ok(pairing.matches.every(([home]) => event.players[home].canHost));
        }
      }
      seen[literal ? (players.length % 2 ? "oddClassic" : "classic") : byForce ? "fellBack" : "impossible"]++;
    }
    for (const [kind, count] of Object.entries(seen)) expect(count, kind).to.be.above(500);
  });

  it("agrees with both on fields of up to 15 in which most pairs have met, where blossoms nest", () => {
    const random = seeded(2);
    let paired = 0;
    for (let trial = 0; trial < 1_500; trial++) {
      const size = 10 + Math.floor(random() * 6);
      const event = eventOf(size, {}, () => ({ canHost: random() < 0.85 }));
      for (let round = 6 + Math.floor(random() * 14); round > 0; round--) {
        const order = event.players
          .map((_, index) => [random(), index + 1])
          .sort(([a], [b]) => a - b)
          .map(([, id]) => id);
        event.rounds.push(
          roundOf(
            Array.from({ length: size >> 1 }, (_, pair) => `${order[2 * pair]}=${order[2 * pair + 1]}`).join(" "),
          ),
        );
      }
      const byForce = groupedByForce(ranked(event));
      for (const [system, expected] of [
        ["grouped", byForce],
        ["classic", backtrack(ranked(event), event.rounds.length) ?? byForce],
      ]) {
        const { matches } = attempt(under(system, event));
        deepStrictEqual(matches && unordered(matches), expected && unordered(expected.pairs));
      }
      if (byForce) paired++;
    }
    expect(paired).to.be.within(500, 1_490);
  });

  it("pairs 400 and 401 players in quarters of hosts and guests, where backtracking is exponential", () => {
    for (const size of [400, 401]) {
      const event = eventOf(size, { system: "classic" }, (index) => ({ canHost: Math.floor(index / 100) % 2 === 0 }));
      const { matches, system } = pairSwiss(event, 1n);
      expect(system).to.equal("classic");
      expect(new Set(matches.flat()).size).to.equal(400);
      expect(matches.filter(([home]) => event.players[home].canHost)).to.have.length(200);
    }
  });

  it("grouped puts the top half against the bottom half, floats the odd player, and gives the lowest the bye", () => {
    expect(spelt(pairSwiss(eventOf(8), 1n))).to.equal("1v5 2v6 3v7 4v8");
    const second = pairSwiss(played(eventOf(11), 1), 1n);
    expect([spelt(second), second.bye + 1]).to.deep.equal(["1v4 2v5 3v11 6v8 7v9", 10]);
    expect(spelt(pairSwiss(played(eventOf(10), 1), 1n))).to.equal("1v3 2v4 5v6 7v9 8v10");
  });

  it("ranks by points, then rating, then most matches played, then the word", () => {
    const level = eventOf(5, { points: { win: 1, draw: 0, bye: 0 } }, () => ({ rating: 1500 }));
    const byes = (event) => new Set(Array.from({ length: 60 }, (_, word) => pairSwiss(event, BigInt(word)).bye + 1));
    expect(byes(level)).to.have.keys(1, 2, 3, 4, 5);
    expect(byes(after(level, "1=2 4=5"))).to.have.keys(3);
    level.players[0].rating = 1499;
    expect(byes(after(level, "1=2 4=5"))).to.have.keys(1);
    expect(byes(after(level, "1>2 4=5"))).to.have.keys(3);
  });

  it("pairs under version 1 of the rules as it always has", () => {
    const digests = ["grouped", "classic"].map((system) => {
      const event = eventOf(101, { system }, (index) => ({ rating: 1500 + (index % 3), canHost: index % 5 > 1 }));
      return hashText(encodeRecord(played(event, 7)))
        .toString(16)
        .slice(0, 16);
    });
    expect(digests).to.deep.equal(["b779ebbd613dab23", "53bb657d801e5cde"]);
  });

  it("does not depend on the order of the roster", () => {
    const event = eventOf(15, {}, () => ({ rating: 1500 }));
    const reversed = { ...event, players: event.players.toReversed() };
    const ids = (of) => pairSwiss(of, 9n).matches.map((match) => match.map((player) => of.players[player].id));
    expect(ids(reversed)).to.deep.equal(ids(event));
  });

  it("gives home to the only host, else to fewer home matches, then more away matches, then by the word", () => {
    const homes = (rounds, change = () => ({})) => {
      const event = after(
        eventOf(6, {}, (index) => ({ withdrawn: index > 1, ...change(index) })),
        ...rounds,
      );
      return new Set(Array.from({ length: 20 }, (_, word) => pairSwiss(event, BigInt(word)).matches[0][0] + 1));
    };
    expect(homes(["1=3 4=2"], (index) => ({ canHost: index === 0 }))).to.have.keys(1);
    expect(homes(["1=3 4=2"])).to.have.keys(2);
    expect(homes(["1=3 2=4", "5=2"])).to.have.keys(2);
    expect(homes(["1=3 2=4", "5=1"])).to.have.keys(1);
    expect(homes(["1=3 2=4"])).to.have.keys(1, 2);
  });

  it("lets a cancelled match be paired again, and not one that was forfeited", () => {
    const event = played(eventOf(2), 1);
    const next = (result) => attempt(withResults(event, [{ round: 1, match: 1, result }]));
    expect(spelt(next("cancelled"))).to.equal("1v2");
    expect(next("home forfeits")).to.be.instanceOf(NoLegalRoundError);
  });

  it("leaves out one who was granted a bye, and pairs players who are kept apart as if they had met", () => {
    for (const system of ["grouped", "classic"]) {
      const event = played(eventOf(9, { system }), 1);
      const withdrawn = withStatus(event, 2, { withdrawn: true });
      expect(pairSwiss(granted(event, 3, 2, "half"), 1n)).to.deep.equal(pairSwiss(withdrawn, 1n));
      expect(pairSwiss(granted(event, 3, 3, "half"), 1n)).to.deep.equal(pairSwiss(event, 1n));
      expect(pairSwiss(apart(event, [1, 2, 3, 4], 1), 1n)).to.deep.equal(pairSwiss(event, 1n));

      const players = ranked(event);
      for (const player of players.filter(({ index }) => index < 4)) player.met.push(0, 1, 2, 3);
      const expected = system === "classic" ? backtrack(players, 1) : groupedByForce(players);
      expect(unordered(pairSwiss(apart(event, [1, 2, 3, 4], 2), 1n).matches)).to.deep.equal(unordered(expected.pairs));
    }
  });

  it("names the players and the constraint when no legal round exists", () => {
    const cases = [
      [
        after(eventOf(6), "1>4 2>5 3>6", "1>5 2>6 3>4", "1>6 2>4 3>5"),
        ["rematch"],
        /: (1, 2 and 3|4, 5 and 6) cannot all be paired among themselves, and may meet nobody else\. In the way: no rematch\./,
      ],
      [
        eventOf(6, {}, (index) => ({ canHost: index < 2 })),
        ["hosting"],
        /3, 4, 5 and 6 cannot .* may meet only 1 and 2\. In the way: one of each pair must be able to host\./,
      ],
      [
        after(eventOf(3), "1>2 3", "1>3 2", "3>2 1"),
        ["rematch", "bye"],
        /^No legal round 4 exists: \d has no opponent left\. In the way: no rematch; no second bye\./,
      ],
      [
        apart(eventOf(4), [1, 2, 3], 1),
        ["apart"],
        /[12] and [23] cannot .* may meet only 4\. In the way: players who are kept apart\..*swiss apart --lift/,
      ],
      [eventOf(10_000, {}, (index) => ({ canHost: index % 3 === 0 })), ["hosting"], /and 6654 more cannot/],
    ];
    for (const [event, constraints, message] of cases) {
      for (const system of ["classic", "grouped", "weighted"]) {
        const error = attempt(under(system, event));
        expect(error.message).to.match(message);
        expect([error.obstacle.constraints, error.exitCode]).to.deep.equal([constraints, 1]);
      }
    }
  });
});
