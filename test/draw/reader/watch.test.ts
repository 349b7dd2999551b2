import { expect } from "chai";
import { EventEmitter, once } from "node:events";
import { DAY, MUCH_WORK, networkHelpers, range, rpc, setUp, time } from "../../support/chain.js";
import { nodeAt } from "../../support/node-that.js";
import { asResult, readerOf, resultOf } from "./support.js";

describe("the reader's watch of days", () => {
  let world, watch;

  /** A watch that gets one whole look at a time, so that nothing here depends on the clock. */
  function startWatch(onDay = () => {}, options = {}) {
    const [events, told, errors] = [new EventEmitter(), [], []];
    let [node, release, isTelling] = [rpc, undefined, false];
    const request = async (call) => {
      if (call.params[0] === "latest" && !isTelling)
        await new Promise((resolve) => ((release = resolve), events.emit("waits")));
      return node.request(call);
    };
    const reader = readerOf(world, { request }, { retries: 0 });
    const tell = async (state) => {
      isTelling = true;
      try {
        await onDay(state, reader, (other) => (node = other));
      } finally {
        isTelling = false;
      }
      told.push(`${state.day} ${state.stage}`);
    };
    const stop = reader.watchDays(tell, { pollMs: 1, onError: ({ message }) => errors.push(message), ...options });
    return (watch = {
      errors,
      told,
      stop: () => (stop(), release?.()),
      /** What that look told. */
      async look(through = rpc) {
        if (!release) await once(events, "waits");
        node = through;
        release();
        await once(events, "waits");
        return told.splice(0);
      },
    });
  }

  async function playAndReopen(word = 1n) {
    await world.playDay(word);
    await world.stadium.reopen(MUCH_WORK);
  }

  const start = () => setUp({ players: range(1, 6) });
  beforeEach(async () => (world = await networkHelpers.loadFixture(start)));
  afterEach(() => watch.stop());

  it("tells each day once and in order, through an outage and a node that lags", async () => {
    const { look, errors } = startWatch();
    expect(await look()).to.deep.equal([]);
    const early = nodeAt(rpc, await time.latestBlock());
    await playAndReopen();
    expect([await look(), await look(), await look(early), await look()]).to.deep.equal([["1 drawn"], [], [], []]);
    await playAndReopen();
    await playAndReopen();
    expect(await look({ request: () => Promise.reject(new Error("down")) })).to.deep.equal([]);
    expect(await look()).to.deep.equal(["2 drawn", "3 drawn"]);
    expect(errors).to.deep.equal(["The node could not answer eth_getBlockByNumber: down"]);
  });

  it("starts with today, or catches up from an earlier day", async () => {
    for (let day = 1; day <= 9; day++) await playAndReopen();
    expect(await startWatch().look()).to.deep.equal(["9 drawn"]);
    watch.stop();
    const { look } = startWatch(undefined, { from: 0 });
    expect([...(await look()), ...(await look())]).to.deep.equal(range(1, 9).map((day) => `${day} drawn`));
  });

  it("goes past a day that timed out, and tells it again when it is drawn late", async () => {
    const { look } = startWatch();
    await world.request();
    expect(await look()).to.deep.equal([]);
    await time.increase(DAY);
    await world.stadium.reopen(MUCH_WORK);
    await playAndReopen();
    expect(await look()).to.deep.equal(["1 locked", "2 drawn"]);
    await world.answer(1n, 0, 1n);
    await world.finish(1n);
    expect([await look(), await look()]).to.deep.equal([["1 drawn"], []]);
  });

  it("tells a day again if a reorg undoes it or gives it another word, and not if the matches stand", async () => {
    const { look } = startWatch();
    await world.request();
    const fork = await networkHelpers.takeSnapshot();
    async function reorg(word, blocks) {
      await fork.restore();
      for (let block = 0; block < blocks; block++) await networkHelpers.mine();
      if (word === undefined) return look();
      await world.answer(1n, 0, word);
      await world.finish(1n);
      return look();
    }
    expect(await reorg(1n, 1)).to.deep.equal(["1 drawn"]);
    expect(await reorg(1n, 2)).to.deep.equal([]);
    expect(await reorg(2n, 2)).to.deep.equal(["1 drawn"]);
    expect(await reorg(3n, 0)).to.deep.equal(["1 drawn"]);
    expect(await reorg(undefined, 9)).to.deep.equal(["1 locked"]);
    expect(await reorg(3n, 9)).to.deep.equal(["1 drawn"]);
  });

  it("repeats a day whose listener met a node that lags, which never answers it with `pending`", async () => {
    const height = await time.latestBlock();
    const early = nodeAt(
      { request: async (call) => (Number(call.params[0]) > height ? null : rpc.request(call)) },
      height,
    );
    const [nodes, statuses] = [[early, rpc], []];
    const { look, errors } = startWatch(async ({ day }, reader, use) => {
      use(nodes.shift());
      statuses.push((await reader.matchOf(1, { day })).status);
    });
    await playAndReopen();
    expect([await look(), await look(), statuses]).to.deep.equal([[], ["1 drawn"], ["matched"]]);
    expect(errors.join()).to.include("The node lags");
  });

  it("calls nothing once it is stopped, though another day is ready", async () => {
    await playAndReopen();
    await playAndReopen();
    const [days, reader] = [[], readerOf(world)];
    await new Promise((resolve) => {
      watch = {
        stop: reader.watchDays(({ day }) => (days.push(day), watch.stop(), resolve()), { from: 1, pollMs: 1 }),
      };
    });
    await new Promise((resolve) => (watch = { stop: reader.watchDays(resolve) }));
    expect(days).to.deep.equal([1n]);
  });

  it("is not needed for one answer to be of one fork", async () => {
    await world.request();
    const fork = await networkHelpers.takeSnapshot();
    const drawWith = async (word) => (await world.answer(1n, 0, word), world.finish(1n));
    await drawWith(1n);
    const before = await resultOf(world, 1n);
    const { selector } = world.matchmaker.interface.getFunction("seatsFrom");
    let reorgs = 1;
    const request = async (call) => {
      const answer = await rpc.request(call);
      if (call.params[0]?.data?.startsWith(selector) && reorgs-- > 0) await fork.restore().then(() => drawWith(2n));
      return answer;
    };
    const read = asResult(await readerOf(world, { request }).matches());
    expect(read)
      .to.deep.equal(await resultOf(world, 1n))
      .and.not.to.deep.equal(before);
  });
});
