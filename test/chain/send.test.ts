import { expect } from "chai";
import { checkDeployable } from "../../src/chain/deployable.js";
import { getBalance } from "../../src/chain/money.js";
import { ask, toQuantity } from "../../src/chain/rpc.js";
import { send } from "../../src/chain/send.js";
import { InputError } from "../../src/index.js";
import { startAnvil } from "../../src/chain/anvil.js";
import { firstAccount, withKey } from "../../src/operate.js";
import { fundedKey } from "../support/keys.js";
import { nodeThat } from "../support/node-that.js";
import { failureOf } from "../support/process.js";
import { GWEI } from "../support/remote-oracle.js";

describe("sending with a key", () => {
  const payment = { to: `0x${"77".repeat(20)}`, data: "0x", value: 1n };
  let chain, rpc, key, broadcasts;

  const accountWith = (options = {}, node = rpc) =>
    firstAccount(withKey(node, key), { ...options, onBroadcast: (broadcast) => broadcasts.push(broadcast) });
  const mined = ({ hash }) => ask(rpc, "eth_getTransactionByHash", hash);
  const leavePending = async (gwei) => {
    const fee = toQuantity(gwei * GWEI);
    const fields = { to: payment.to, nonce: "0x0", gas: "0x5208", maxFeePerGas: fee, maxPriorityFeePerGas: fee };
    await ask(rpc, "evm_setAutomine", false);
    return ask(withKey(rpc, key), "eth_sendTransaction", fields);
  };
  const mine = () => ask(rpc, "evm_mine");
  /** The node answers an offer only once `action` is done, so that it cannot race the sender's patience. */
  const afterEachOffer = (action) => nodeThat(rpc, "eth_sendRawTransaction", async (hash) => (await action(), hash));

  before(async () => ({ rpc } = chain = await startAnvil()));
  after(() => chain.stop());
  beforeEach(async function () {
    ({ key } = await fundedKey(rpc, this.currentTest.title));
    broadcasts = [];
    await ask(rpc, "evm_setAutomine", true);
  });

  it("takes the key with or without 0x, and refuses a bad one without showing it", async () => {
    const { address } = await accountWith();
    expect((await firstAccount(withKey(rpc, ` ${key.slice(2)}\n`))).address).to.equal(address);
    for (const bad of [key.slice(0, -1), `0x${"0".repeat(64)}`, "twelve secret words"])
      expect(() => withKey(rpc, bad)).to.throw(
        InputError,
        /^The private key is not valid. It is 64 hex digits, with or without 0x.$/,
      );
  });

  it("offers a plain gas price on a chain that has no base fee", async () => {
    const legacy = nodeThat(rpc, "eth_getBlockByNumber", (block) => ({ ...block, baseFeePerGas: undefined }));
    expect((await mined(await send(await accountWith({}, legacy), payment))).type).to.equal("0x0");
    expect((await mined(await send(await accountWith(), payment))).type).to.equal("0x2");
  });

  it("refuses an estimate that is no number, and sends nothing", async () => {
    for (const garbled of ["lots", "0x", "", null, {}, "0x-1"]) {
      const account = await accountWith(
        {},
        nodeThat(rpc, "eth_estimateGas", () => garbled),
      );
      for (const step of [() => send(account, payment), () => checkDeployable(account, ["0x00"])])
        expect((await failureOf(step())).message).to.contain("answer to eth_estimateGas is malformed");
    }
    expect(broadcasts).to.deep.equal([]);
  });

  // As a fork may, this changes a call's cost between its estimate and its block.
  const changingTo = async (code) => {
    const to = `0x${"78".repeat(20)}`;
    await ask(rpc, "anvil_setCode", to, "0x00");
    const node = nodeThat(rpc, "eth_estimateGas", async (gas) => (await ask(rpc, "anvil_setCode", to, code), gas));
    return [await accountWith({}, node), { ...payment, to }];
  };

  for (const nonce of [undefined, 0])
    it(`sends a call again that has outgrown its gas, and pays once, with the nonce ${nonce}`, async () => {
      // SSTORE(CALLER, 1).
      const [account, call] = await changingTo("0x60013355");
      const before = await getBalance(rpc, call.to);
      const { hash } = await send(account, { ...call, nonce });
      expect([broadcasts.map((each) => each.nonce), hash]).to.deep.equal([[0, 1], broadcasts[1].hash]);
      expect((await getBalance(rpc, call.to)) - before).to.equal(call.value);
    });

  it("does not send a call again that was mined and refused", async () => {
    // REVERT with four bytes.
    const { message } = await failureOf(send(...(await changingTo("0x60045ffd"))));
    expect([broadcasts.length, message.includes(`${broadcasts[0].hash} failed`)]).to.deep.equal([1, true]);
  });

  it("replaces a stuck transaction, and only the last offer is mined", async () => {
    await ask(rpc, "evm_setAutomine", false);
    const miningTheThird = afterEachOffer(() => broadcasts.length === 2 && mine());
    const receipt = await send(await accountWith({ replaceAfterMs: 300 }, miningTheThird), payment);
    expect(broadcasts.map(({ nonce }) => nonce)).to.deep.equal([0, 0, 0]);
    expect(receipt.hash).to.equal(broadcasts[2].hash);
    expect(await mined(broadcasts[0])).to.equal(null);
  });

  it("outbids up to the ceiling and no further, and then says that it is pending", async () => {
    await ask(rpc, "evm_setAutomine", false);
    const { baseFeePerGas } = await ask(rpc, "eth_getBlockByNumber", "latest", false);
    const maxFee = ((2n * BigInt(baseFeePerGas) + BigInt(await ask(rpc, "eth_maxPriorityFeePerGas"))) * 6n) / 5n;
    const error = await failureOf(send(await accountWith({ replaceAfterMs: 1, maxFee }), payment));
    expect(error.message).to.contain(`${broadcasts.at(-1).hash} is still pending`);
    expect([...new Set(broadcasts.map((offer) => offer.maxFee))].map((fee) => fee <= maxFee)).to.deep.equal([
      true,
      true,
    ]);
  });

  it("queues behind the account's own pending transaction", async () => {
    const account = await accountWith({}, afterEachOffer(mine));
    const earlier = await leavePending(5n);
    await send(account, payment);
    expect([broadcasts[0].nonce, (await mined({ hash: earlier })).nonce]).to.deep.equal([1, "0x0"]);
  });

  it("takes such a transaction's place if told to, whatever that one offered", async () => {
    const account = await accountWith({ takesOver: true, replaceAfterMs: 300 }, afterEachOffer(mine));
    const earlier = await leavePending(8n);
    await send(account, payment);
    expect([broadcasts[0].nonce, await mined({ hash: earlier })]).to.deep.equal([0, null]);
  });

  it("says so when another transaction takes its place", async () => {
    await ask(rpc, "evm_setAutomine", false);
    const outbidding = afterEachOffer(() => leavePending(50n).then(mine));
    const account = await accountWith({ replaceAfterMs: 500 }, outbidding);
    expect((await failureOf(send(account, payment))).message).to.contain("taken the place of");
  });

  it("tries again when a lagging node gives a nonce that is used", async () => {
    await send(await accountWith(), payment);
    let lags = true;
    const lagging = nodeThat(rpc, "eth_getTransactionCount", (count) => (lags ? ((lags = false), "0x0") : count));
    expect((await mined(await send(await accountWith({}, lagging), payment))).nonce).to.equal("0x1");
  });

  it("pays once, though a gateway refuses what it has just passed on", async () => {
    const gateway = nodeThat(rpc, "eth_sendRawTransaction", () => Promise.reject(new Error("nonce too low")));
    const account = await accountWith({}, gateway);
    await send(account, payment);
    expect(await ask(rpc, "eth_getTransactionCount", account.address, "latest")).to.equal("0x1");
  });

  it("waits for a receipt through a rate limit, and through a node that lags the nonce", async () => {
    const answers = [() => Promise.reject(new Error("rate limit")), ...Array(5).fill(() => null)];
    const slow = nodeThat(rpc, "eth_getTransactionReceipt", (receipt) =>
      answers.length ? answers.shift()() : receipt,
    );
    expect((await send(await accountWith({}, slow), payment)).hash).to.equal(broadcasts[0].hash);
  });

  it("names an account that cannot pay", async () => {
    const account = await accountWith();
    await ask(rpc, "anvil_setBalance", account.address, "0x10");
    const error = await failureOf(send(account, payment));
    expect(error).to.be.instanceOf(InputError).with.property("message").that.contains(`${account.address} cannot pay`);
  });
});
