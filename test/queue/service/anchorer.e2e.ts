import { expect } from "chai";
import { mock } from "node:test";
import { deployBook, EventWriter } from "../../../src/operate.js";
import { Anchorer } from "../../../src/queue/service/anchorer.js";
import { account, rpc } from "../../support/chain.js";
import { pass, services, until } from "../serving.js";

describe("end to end: what /health says of anchoring", () => {
  const { start } = services();
  let book, terms;
  before(async () => ({ book, terms } = await deployBook(account)));
  afterEach(() => mock.restoreAll());

  async function anchoring(node = rpc) {
    const queue = await start();
    const recorded = async () => ({ book: book.address, terms });
    new Anchorer(queue.service, { everyMs: 10, account: async () => ({ ...account, rpc: node }), recorded }).start();
    await saysAnchored(queue, true);
    return queue;
  }
  const saysAnchored = ({ call }, expected) =>
    until(async () => {
      const health = await call("GET", "/health");
      return health.anchored === expected && health;
    }, `anchored to be ${expected}`);
  const metricsOf = async ({ url }) => (await fetch(`${url}/metrics`)).text();

  it("is true on every replica while one anchors, and false once none does, with the age of the last anchor", async () => {
    const one = await anchoring();
    const other = await start({}, one.database);
    await saysAnchored(other, true);
    await one.stop();
    await other.service.anchorStatus.listen();
    pass(performance, 11_000);
    pass(Date, 600_000);
    const { anchored, anchors, anchorAge } = await other.call("GET", "/health");
    expect([anchored, anchors, Math.floor(anchorAge / 300)]).to.deep.equal([false, 1, 2]);
    expect(await metricsOf(other))
      .to.match(/^drawproof_queue_anchor_age_seconds [678]\d\d/m)
      .and.include("_anchored 0");

    const restarted = await start({}, one.database);
    await restarted.service.anchorStatus.listen();
    expect(await restarted.call("GET", "/health")).to.include({ anchored: false, anchors: 1 });
    expect(await metricsOf(await start())).not.to.match(/^drawproof_queue_anchor_age_seconds/m);
  });

  it("is false while the node is down, and true again after it, also if the clock was set back meanwhile", async () => {
    let isDown = false;
    const queue = await anchoring({
      request: (call) => (isDown ? Promise.reject(new Error("down")) : rpc.request(call)),
    });
    isDown = true;
    await queue.enqueue("a", 1);
    expect(await saysAnchored(queue, false)).to.include({ status: 200, anchors: 1 });
    pass(Date, -3_600_000);
    isDown = false;
    await until(async () => (await saysAnchored(queue, true)).anchors === 2, "the second anchor");
  });

  it("is false once the oracle has been silent for half an hour", async () => {
    const queue = await anchoring();
    const { word } = EventWriter.prototype;
    let silences = 0;
    mock.method(EventWriter.prototype, "word", async function () {
      return this.rounds === 2 ? void silences++ : word.call(this);
    });
    await queue.enqueue("a", 1);
    await until(() => silences > 3);
    pass(performance, 1_800_000);
    await until(async () => JSON.parse(await queue.service.store.get("anchoring")).isRunning === false);
    expect((await saysAnchored(queue, false)).problems[0].detail).to.include("has not answered anchor 2");
  });
});
