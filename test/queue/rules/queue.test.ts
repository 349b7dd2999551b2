import { expect } from "chai";
import { Queue } from "../../../src/queue/service/queue.js";
import { queueOf } from "../support.js";

describe("a queue", () => {
  it("replaces a ticket, keeps the time waited, and passes metadata through", () => {
    const { queue, clock } = queueOf([{ rating: 1000, wait: 5 }]);
    clock.now += 1_000;
    const { ticket, replaced } = queue.enqueue({ player: "0", rating: 1100, metadata: { deck: [1] } });
    expect([replaced, ticket.since, queue.size(), queue.getRating("0")]).to.deep.equal([true, 995_000, 1, 1100]);
    queue.enqueue({ player: "1", rating: 2000 });
    expect(queue.updateRating("1", 1200)).to.equal(true);
    expect(queue.tryMatch().matches[0].tickets.map(({ metadata }) => metadata)).to.deep.equal([
      { deck: [1] },
      undefined,
    ]);
    expect([queue.size(), queue.isQueued("0")]).to.deep.equal([0, false]);
  });

  it("answers plainly for a player who is not queued", () => {
    const { queue } = queueOf([1000]);
    expect([
      queue.dequeue("0"),
      queue.dequeue("0"),
      queue.updateRating("0", 1),
      queue.getRating("0"),
      queue.size(),
    ]).to.deep.equal([true, false, false, undefined, 0]);
  });

  it("names a misspelt field, and not the one that is missing for it", () => {
    expect(() => new Queue().enqueue({ player: "a", skill: 1 })).to.throw('The ticket has no field "skill"');
    expect(() => new Queue().enqueue({ player: "a" })).to.throw("The ticket's rating must be a number");
  });

  it("tells a ticket that has timed out, after its last chance", () => {
    const { queue } = queueOf(
      [{ rating: 0, wait: 30 }, { rating: 5000, wait: 29.999 }, { rating: 1000, wait: 31 }, 1000],
      { timeout: 30 },
    );
    const { matches, timedOut } = queue.tryMatch();
    expect([matches.length, timedOut.map(({ player }) => player), queue.isQueued("1")]).to.deep.equal([1, ["0"], true]);
  });

  it("says that a party waits for one of like size, from the tick that finds that", () => {
    const duo = { rating: 1, party: "p" };
    const { queue } = queueOf([duo, duo, 1, 1], { size: 4, sides: 2, partySizeGap: 0 });
    const before = queue.heldBy("0");
    queue.tryMatch();
    expect([before, queue.heldBy("0"), queue.heldBy("2")]).to.deep.equal([null, "no party of like size", null]);
    expect(queue.enqueue({ player: "0", ...duo }).heldBy).to.equal("no party of like size");
  });

  it("counts a step back of its clock as no wait, and goes on timing out", () => {
    const { queue, clock } = queueOf([{ rating: 1, wait: 20 }], { timeout: 30 });
    queue.tryMatch();
    const timedOutAfter = (milliseconds) => ((clock.now += milliseconds), queue.tryMatch().timedOut.length);
    expect([-900_000, 9_999, 1].map(timedOutAfter)).to.deep.equal([0, 0, 1]);
  });

  it("gives ids that no other queue or tick has", () => {
    const ids = [0, 1].flatMap(() => {
      const queue = new Queue();
      return [0, 1].flatMap(() => {
        queue.enqueueAll([..."abcd"].map((player) => ({ player, rating: 1 })));
        return queue.tryMatch().matches.map(({ id }) => id);
      });
    });
    expect(new Set(ids).size).to.equal(8);
  });

  it("has the stated defaults, takes each limit, and refuses what lies beyond by name", () => {
    expect(new Queue().settings).to.include({
      size: 2,
      tolerance: 200,
      timeout: 30,
      system: "balanced",
      widenBy: 50,
      widenEvery: 10,
    });
    for (const [name, least, most] of [
      ["size", 2, 64],
      ["tolerance", 0, 10_000],
      ["timeout", 1, 3_600],
    ]) {
      for (const value of [least, most]) expect(new Queue({ [name]: value }).settings[name]).to.equal(value);
      for (const value of [least - 1, most + 1, NaN, "2"])
        expect(() => new Queue({ [name]: value })).to.throw(new RegExp(`${name} must be .* from ${least} to ${most}`));
    }
    expect(() => new Queue({ size: 5, sides: 2 })).to.throw("2 equal sides");
  });

  it("refuses a bad ticket, and changes nothing", () => {
    const { queue } = queueOf(
      [
        { rating: 1, party: "p", region: "eu" },
        { rating: 1, party: "p", region: "eu" },
      ],
      { capacity: 3 },
    );
    for (const [tickets, message] of [
      [[{ player: "", rating: 1 }], "player must be a string"],
      [[{ player: "a", rating: Infinity }], "rating must be a number"],
      [[{ player: "a", rating: 1, regoin: "eu" }], 'no field "regoin"'],
      [[{ player: "a", rating: 1, metadata: "x".repeat(1_023) }], "1024 characters"],
      [[{ player: "a", rating: 1, party: "p", region: "eu" }], "larger than a match"],
      [[{ player: "1", rating: 1, party: "p", region: "us" }], "different regions"],
      [
        [
          { player: "a", rating: 1 },
          { player: "a", rating: 2 },
        ],
        "twice",
      ],
      [
        [
          { player: "a", rating: 1 },
          { player: "b", rating: 2 },
        ],
        "full",
      ],
    ])
      expect(() => queue.enqueueAll(tickets)).to.throw(message);
    expect(queue.size()).to.equal(2);
  });
});
