import { expect } from "chai";
import { deepStrictEqual, ok } from "node:assert/strict";
import { matched, queueOf } from "../support.js";
import { dice, sum, tick } from "./by-force.js";

const spreadOf = (tickets) =>
  Math.max(...tickets.map(({ rating }) => rating)) - Math.min(...tickets.map(({ rating }) => rating));

function* choices(items, count) {
  if (count === 0) yield [];
  else
    for (const [index, item] of items.entries())
      for (const rest of choices(items.slice(index + 1), count - 1)) yield [item, ...rest];
}

/** The best [matches, waits, -spread] over every way to form matches. */
function bestByForce([first, ...rest], size, tolerance) {
  if (first === undefined) return [0, 0, 0];
  let best = bestByForce(rest, size, tolerance);
  for (const others of choices(rest, size - 1)) {
    const match = [first, ...others];
    if (spreadOf(match) > tolerance) continue;
    const [count, waits, closeness] = bestByForce(
      rest.filter((ticket) => !others.includes(ticket)),
      size,
      tolerance,
    );
    const score = [count + 1, waits + sum(match.map(({ wait }) => wait)), closeness - spreadOf(match)];
    if ((score[0] - best[0] || score[1] - best[1] || score[2] - best[2]) > 0) best = score;
  }
  return best;
}

describe("the system classic", () => {
  it("matches from the lowest rating, and skips a lowest player who is too far off", () => {
    expect(matched([1200, 1180, 1500], { system: "classic" })).to.deep.equal([[0, 1]]);
    expect(matched([0, 1000, 1200, 1201, 1402], { system: "classic" })).to.deep.equal([[1, 2]]);
    expect(matched([5, 100, 200, 250, 300], { system: "classic", size: 3, tolerance: 150 })).to.deep.equal([[1, 2, 3]]);
  });

  it("does not widen, and takes no party", () => {
    expect(
      matched(
        [
          { rating: 0, wait: 500 },
          { rating: 201, wait: 500 },
        ],
        { system: "classic" },
      ),
    ).to.deep.equal([]);
    expect(() => queueOf([{ rating: 0, party: "p" }], { system: "classic" })).to.throw("solo tickets only");
  });
});

describe("the system balanced", () => {
  it("has the most matches, the longest waits and the least spread, unless that passes somebody over", () => {
    const below = dice(1);
    let departures = 0;
    for (let trial = 0; trial < 1_500; trial++) {
      const [size, tolerance, waits] = [2 + below(4), [0, 3, 6, 20][below(4)], [1, 3, 50][below(3)]];
      const tickets = Array.from({ length: below(11) }, () => ({ rating: below(15), wait: below(waits) }));
      const matches = matched(tickets, { size, tolerance, widenBy: 0 }, BigInt(trial)).map((match) =>
        match.map((index) => tickets[index]),
      );
      ok(matches.every((match) => match.length === size && spreadOf(match) <= tolerance));
      deepStrictEqual(new Set(matches.flat()).size, size * matches.length);
      const scoreOf = (groups) => [
        groups.length,
        sum(groups.flat().map(({ wait }) => wait)),
        0 - sum(groups.map(spreadOf)),
      ];
      const units = tickets.map(({ rating, wait }) => ({ rating, ratings: [rating], wait }));
      const first = tick(units, { size, tolerance, widenBy: 0 }, { version: 1 }).matches.map((match) => match.units);
      deepStrictEqual(scoreOf(first), bestByForce(tickets, size, tolerance));
      if (String(scoreOf(matches)) === String(scoreOf(first))) continue;
      departures++;
      const [ours, theirs] = [matches, first].map((groups) =>
        groups
          .flat()
          .map(({ wait }) => wait)
          .sort((a, b) => b - a),
      );
      ok(ours.map((wait, index) => wait - (theirs[index] ?? -1)).find((lead) => lead !== 0) > 0);
    }
    expect(departures).to.be.within(1, 30);
  });

  it("widens by 50 every 10 s, as far as every member of a match accepts", () => {
    const pair = (one, other) =>
      matched([
        { rating: 1000, wait: one },
        { rating: 1300, wait: other },
      ]).length;
    expect([pair(19.999, 60), pair(20, 20), pair(600, 0)]).to.deep.equal([0, 1, 0]);
  });

  it("leaves nobody waiting who could be matched, whatever their tolerances", () => {
    const below = dice(2);
    const accepts = (match) => match.every(({ wait }) => spreadOf(match) <= 2 + 5 * Math.floor(wait / 10));
    for (let trial = 0; trial < 1_000; trial++) {
      const size = 2 + below(3);
      const tickets = Array.from({ length: 14 }, () => ({ rating: below(60), wait: below(3) === 0 ? below(120) : 0 }));
      const matches = matched(tickets, { size, tolerance: 2, widenBy: 5 }).map((match) =>
        match.map((index) => tickets[index]),
      );
      ok(matches.every(accepts));
      ok(
        ![
          ...choices(
            tickets.filter((ticket) => !matches.flat().includes(ticket)),
            size,
          ),
        ].some(accepts),
      );
    }
  });

  it("breaks ties by the word and the tick, evenly, and not by the order of arrival", () => {
    for (const [system, ratings] of [
      ["balanced", [1000, 1000, 1000]],
      ["classic", [1000, 1000, 1000]],
      ["balanced", [800, 1000, 1200]],
    ]) {
      const counts = [0, 0, 0];
      for (let word = 0n; word < 300n; word++) counts[3 - sum(matched(ratings, { system }, word)[0])]++;
      if (ratings[0] === 800) expect(counts[0]).to.be.within(120, 180);
      else for (const count of counts) expect(count).to.be.within(70, 130);
    }
    const tickets = Array.from({ length: 9 }, (_, index) => ({ player: String(index), rating: 1000 }));
    expect(matched(tickets.toReversed(), {}, 5n)).to.deep.equal(matched(tickets, {}, 5n));
    const later = queueOf([]).queue;
    later.tryMatch();
    later.enqueueAll(tickets);
    expect(
      later.tryMatch().matches.map((match) => match.tickets.map(({ player }) => Number(player)).sort()),
    ).not.to.deep.equal(matched(tickets));
  });

  it("keeps regions apart, and matches nobody above the latency limit", () => {
    const tickets = [
      { region: "eu" },
      { region: "us" },
      {},
      { region: "eu", latency: 80 },
      { region: "us", latency: 81 },
    ].map((more) => ({ rating: 1, ...more }));
    expect(matched(tickets, { maxLatency: 80 })).to.deep.equal([[0, 3]]);
  });
});

describe("parties", () => {
  const party = (name, ...ratings) => ratings.map((rating) => ({ rating, party: name }));

  it("are completed by the largest units first, and count by their mean rating", () => {
    expect(
      matched([...party("a", 500, 1500), ...party("b", 1000, 1100), ...party("c", 990, 1000, 1010), 1000, 1001], {
        size: 4,
      }).flat(),
    ).to.have.length(8);
    expect(matched([...party("a", 1000, 1000), 1100, 1201], { size: 4 })).to.deep.equal([]);
  });

  it("wait for all their members, and are held whole by one member's latency", () => {
    const { queue } = queueOf([1000, 1000], { size: 3, maxLatency: 50 });
    expect(queue.enqueue({ player: "a", rating: 1000, party: "p", partySize: 2 }).heldBy).to.equal("party incomplete");
    expect(queue.tryMatch().matches).to.deep.equal([]);
    expect(queue.enqueue({ player: "b", rating: 1000, party: "p", latency: 51 }).heldBy).to.equal("latency");
    expect(queue.tryMatch().matches).to.deep.equal([]);
    queue.enqueue({ player: "b", rating: 1000, party: "p" });
    expect(queue.tryMatch().matches[0].tickets.map(({ player }) => player)).to.include.members(["a", "b"]);
  });

  it("are never divided, among matches or among sides, and sides are as even as brute force makes them", () => {
    const below = dice(3);
    let withParties = 0;
    for (let trial = 0; trial < 400; trial++) {
      const [sides, seats] = [
        [2, 2],
        [2, 3],
        [2, 5],
        [3, 2],
        [1, 4],
        [4, 6],
      ][below(6)];
      const tickets = Array.from({ length: 25 }, (_, unit) =>
        Array.from({ length: 1 + below(seats) * below(2) }, () => ({ rating: 1000 + below(300), party: `p${unit}` })),
      ).flat();
      for (const match of queueOf(tickets, { size: sides * seats, sides }).queue.tryMatch().matches) {
        const split = (match.sides ?? [match.tickets.map(({ player }) => player)]).map((side) =>
          side.map((player) => tickets[player]),
        );
        const isWhole = (side) =>
          side.every(({ party }) => tickets.every((ticket) => ticket.party !== party || side.includes(ticket)));
        ok(split.length === sides && split.every((side) => side.length === seats && isWhole(side)));
        if (split.some((side) => new Set(side.map(({ party }) => party)).size < seats)) withParties++;
        if (sides !== 2) continue;
        const gap = (side) =>
          Math.abs(2 * sum(side.map(({ rating }) => rating)) - sum(split.flat().map(({ rating }) => rating)));
        deepStrictEqual(gap(split[0]), Math.min(...[...choices(split.flat(), seats)].filter(isWhole).map(gap)));
      }
    }
    expect(withParties).to.be.above(1_000);
  });

  it("and 64 solo players are split into sides within a few points of each other", () => {
    const below = dice(4);
    const ratings = Array.from({ length: 64 }, () => below(3_000));
    const [one, other] = queueOf(ratings, { size: 64, sides: 2, tolerance: 3_000 }).queue.tryMatch().matches[0].sides;
    expect([one.length, other.length]).to.deep.equal([32, 32]);
    expect(
      Math.abs(sum(one.map((player) => ratings[player])) - sum(other.map((player) => ratings[player]))),
    ).to.be.below(10);
  });
});
