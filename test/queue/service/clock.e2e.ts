import { expect } from "chai";
import { mock } from "node:test";
import { httpTape, verifyTape } from "../../../src/index.js";
import { allOutcomes, replayed, services, until } from "../serving.js";

const HOUR = 3_600_000;

describe("end to end: the queue's service, when a clock is set", () => {
  const { start } = services();
  const real = Date.now;
  let offset = 0;
  beforeEach(() => {
    offset = 0;
    mock.method(Date, "now", () => real() + offset);
  });
  afterEach(() => mock.restoreAll());

  const ticking = { tickMs: 10, settings: { timeout: 600 } };
  const latestOf = ({ call }, player) => until(async () => (await call("GET", `/v1/tickets/${player}`)).latest);
  async function expectAMatch(queue, name) {
    await queue.service.enqueue([1, 2].map((number) => ({ player: name + number, rating: 1000 })));
    expect((await latestOf(queue, `${name}1`)).type).to.equal("match");
  }
  /** By the queue's own reckoning, in seconds. */
  const waitOf = ({ service: { replica } }, player) =>
    (replica.machine.head.clock - replica.machine.pool.get(player).since) / 1_000;

  for (const [what, offsets] of Object.entries({
    "back an hour": [-HOUR],
    "forward an hour, and corrected": [HOUR, 0],
    "forward a century, back to 1970, and corrected": [876_000 * HOUR, 60_000 - real(), 0],
  })) {
    it(`${what}: goes on ticking, times nobody out, forgets nothing, and says so`, async () => {
      const queue = await start(ticking);
      await queue.enqueue("waits", 9000);
      await expectAMatch(queue, "first");
      for (const [index, next] of offsets.entries()) {
        const jump = next - offset;
        offset = next;
        await expectAMatch(queue, `after ${index} `);
        for (const clock of ["store", "replica"]) {
          const isIt = (event) => event.event === "clock" && event.of === clock && Math.abs(event.jump - jump) < 60_000;
          await until(() => queue.events.some(isIt), `the line on the ${clock}'s clock`);
        }
        expect(waitOf(queue, "waits")).to.be.within(0, 60);
        expect(queue.service.replica.machine.head.clock).to.be.closeTo(Date.now(), 60_000);
      }
      expect(await allOutcomes(queue)).to.have.length(offsets.length + 1);
      const { tape } = await replayed(queue);
      expect(tape.timedOut).to.equal(0);
      expect(tape.changes.filter(({ detail }) => /^The clock/.test(detail)).length).to.be.at.least(offsets.length);
    });
  }

  it("still times a ticket out when its time has really passed", async () => {
    const queue = await start({ tickMs: 10, settings: { timeout: 1 } });
    await queue.enqueue("alone", 1);
    offset = -HOUR;
    expect((await latestOf(queue, "alone")).type).to.equal("timeout");
  });

  it("goes on with two replicas on one file, whose clocks are an hour apart", async () => {
    const one = await start(ticking);
    const other = await start(ticking, one.database);
    const { store } = other.service;
    const append = store.append.bind(store);
    store.append = (texts) => {
      offset = HOUR;
      const appended = append(texts);
      offset = 0;
      return appended;
    };
    await one.enqueue("waits", 9000);
    for (const [index, replica] of [other, one, other, one].entries()) await expectAMatch(replica, `pair ${index} `);
    expect(waitOf(one, "waits")).to.be.within(0, 60);
    expect((await replayed(one)).tape).to.include({ matches: 4, timedOut: 0 });
  });

  it("times nobody out at a start with a clock that is wrong, or after hours in which no replica ran", async () => {
    const before = await start({ settings: { timeout: 600 } });
    await before.enqueue("waits", 9000);
    await before.stop();
    offset = 5 * HOUR;
    const after = await start({}, before.database);
    expect((await after.service.tick()).timedOut).to.deep.equal([]);
    expect(waitOf(after, "waits")).to.be.within(0, 60);
  });

  it("sees no jump when it joins another replica between two slow ticks", async () => {
    const one = await start({ tickMs: 600_000 });
    const { ticket } = await one.enqueue("waits", 9000);
    offset = 300_000;
    const other = await start({ tickMs: 600_000 }, one.database);
    await other.enqueue("late", 1);
    expect((await other.call("GET", "/v1/tickets/waits")).ticket).to.deep.equal(ticket);
  });

  it("does not count an hour's requests as one second's", async () => {
    const { call } = await start({ maxRate: 1 });
    await call("GET", "/v1/queue");
    offset = -HOUR;
    await until(async () => (await call("GET", "/v1/queue")).status === 200, "the next second", 10_000);
  });

  it("is not accused of leaving off a ticket that came after the clock was set back", async () => {
    const queue = await start();
    await queue.enqueue("early", 1);
    await queue.seal();
    offset = -HOUR;
    const { receipt } = await queue.enqueue("late", 9000);
    const { report } = await verifyTape(httpTape(queue.url), { receipt });
    expect(report.checks.at(-1).detail).to.include("Chunk 2 is not published yet");
    expect(report.verdict).to.equal("incomplete");
  });
});
