import { expect } from "chai";
import { Queue } from "../../../src/queue.js";
import { allOutcomes, replayed, services } from "../serving.js";

const seat = (player, rating = 1000) => ({ player, rating });
const TWO_A_SIDE = { size: 4, sides: 2 };

describe("a backfill", () => {
  const { start } = services();

  function queueOf(settings) {
    const clock = { now: 0 };
    return { clock, queue: new Queue({ ...settings, now: () => clock.now }) };
  }

  it("is filled before any new match, and stands on the tape like one, also after a restart", async () => {
    const first = await start({ settings: TWO_A_SIDE });
    const sides = [[seat("Ada"), seat("Ben")], [seat("Cy")]];
    expect(await first.call("PUT", "/v1/backfills/lobby%207", { sides })).to.deep.equal({
      ...{ match: "lobby 7", fills: 0, emptySeats: 1, status: 200 },
    });
    await first.stop();
    const queue = await start({}, first.database);
    const { receipt } = await queue.enqueue("Di", 1010, { metadata: "deck" });
    await queue.service.tick();
    const [{ type, match }] = await allOutcomes(queue);
    expect([type, match.sides, match.backfill, match.tickets[0].metadata]).to.deep.equal([
      ...["match", [[], ["Di"]]],
      ...[{ match: "lobby 7", fills: 1, emptySeats: 0 }, "deck"],
    ]);
    expect((await queue.call("GET", "/v1/backfills/lobby%207")).sides[1]).to.deep.equal([seat("Cy"), seat("Di", 1010)]);
    const { tape } = await replayed(queue, { receipt });
    expect(tape.player.notes.at(-1).detail).to.match(/^Sent after .* to the running match lobby 7, as match /);
    expect((await replayed(queue, { player: "Cy" })).tape.player.notes[0].detail).to.include("playing in the match");
  });

  it("is refused if its game server has not heard of the last fill, so no seat is given twice", async () => {
    const { call, enqueue, service } = await start({ settings: { size: 2 } });
    const report = (more) => call("PUT", "/v1/backfills/m", { sides: [[seat("Ada")]], ...more });
    await report();
    await enqueue("Ben", 1000);
    await service.tick();
    await enqueue("Cy", 1000);
    expect(await report()).to.nested.include({ status: 409, "error.code": "stale" });
    await call("DELETE", "/v1/backfills/m");
    expect(await report()).to.include({ status: 409 });
    expect((await service.tick()).matches).to.deep.equal([]);
    expect(await report({ fills: 1 })).to.include({ status: 200, emptySeats: 1 });
    expect((await service.tick()).matches[0].backfill.fills).to.equal(2);
  });

  it("can be withdrawn, and a report that does not fit the queue is refused with its cause", async () => {
    const { call, enqueue, service } = await start({ settings: TWO_A_SIDE });
    for (const [sides, cause] of [
      [[[seat("a")]], "has 2 sides, and the report has 1"],
      [[[..."abc"].map((player) => seat(player)), []], "more players than its 2 seats"],
      [[[seat("a")], [seat("a")]], "listed twice"],
      [[[], []], "must have a player"],
      [[[{ player: "a" }], []], "sides.0.0.rating must be a number"],
      [["a", "b"], "sides.0 must be a list"],
    ]) {
      const { status, error } = await call("PUT", "/v1/backfills/m", { sides });
      expect([status, error.message.includes(cause)], error.message).to.deep.equal([400, true]);
    }
    await call("PUT", "/v1/backfills/m", { sides: [[seat("a")], []] });
    expect(await call("DELETE", "/v1/backfills/m")).to.include({ withdrawn: true });
    for (const method of ["GET", "DELETE"]) expect((await call(method, "/v1/backfills/m")).status).to.equal(404);
    await enqueue("b", 1000);
    expect((await service.tick()).matches).to.deep.equal([]);
  });

  it("keeps its wait when it is reported again, takes players as they come, and times out with what is empty", () => {
    const { queue, clock } = queueOf({ size: 4, timeout: 30 });
    const report = (match) => queue.backfill({ match, sides: [[seat(`host of ${match}`)]] });
    report("old");
    clock.now = 10_000;
    ["new", "old"].forEach(report);
    queue.enqueue(seat("a"));
    expect(queue.tryMatch().matches[0].backfill).to.deep.equal({ match: "old", fills: 1, emptySeats: 2 });
    clock.now = 39_999;
    expect(queue.tryMatch().unfilled).to.equal(undefined);
    clock.now = 40_000;
    expect(queue.tryMatch().unfilled.map(({ emptySeats }) => emptySeats)).to.deep.equal([3, 2]);
    expect(queue.withdraw("old")).to.equal(false);
  });

  it("gets nobody once the size of a match has changed", () => {
    const { queue } = queueOf({ size: 3 });
    queue.backfill({ match: "m", sides: [[seat("a")]] });
    queue.configure({ size: 4 });
    queue.enqueue(seat("b"));
    expect(queue.tryMatch().matches).to.deep.equal([]);
  });

  it("is refused past 10,000 of them, or 100,000 seats", () => {
    for (const [size, most] of [
      [2, 10_000],
      [50, 2_000],
    ]) {
      const { queue } = queueOf({ size });
      const report = (match) => queue.backfill({ match: String(match), sides: [[seat("a")]] });
      for (let match = 0; match < most; match++) report(match);
      expect(() => report(most)).to.throw(`full, at ${most} backfills`);
      expect(report(0).emptySeats).to.equal(size - 1);
    }
  });
});
