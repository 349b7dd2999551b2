import { expect } from "chai";
import { holdToTheHead } from "../../src/chain/fresh.js";
import { getLogs } from "../../src/chain/logs.js";
import { withRetries } from "../../src/chain/retry.js";
import { ask, getBlock, getCode } from "../../src/chain/rpc.js";
import { nonceOf } from "../../src/chain/submit.js";
import { httpRpc } from "../../src/index.js";
import { firstAccount, send, startAnvil, withKey } from "../../src/operate.js";
import { getBalance } from "../../src/chain/money.js";
import { fundedKey } from "../support/keys.js";
import { failureOf } from "../support/process.js";
import { altering, honest, layered, withProxy } from "../support/provider-proxy.js";
import { asGeth, balancer, flashblocks } from "../support/public-nodes.js";

/** Logs once, and leaves code that returns 32 zeros. */
const CREATION = { data: "0x5f5fa06360205ff35f526004601cf3", value: 5n };

describe("reading after a receipt", () => {
  let chain, key;

  /** The reader is given the provider, and the account a wrapper of it, as a library's user would. */
  const afterACreation = (behave, read) =>
    withProxy(chain.url, behave, async ({ url, calls }) => {
      const rpc = httpRpc(url);
      const account = await firstAccount(withKey(rpc, key));
      const { contractAddress: address, hash } = await send(account, CREATION);
      const block = Number((await ask(chain.rpc, "eth_getTransactionReceipt", hash)).blockNumber);
      return read({ rpc, account, address, hash, block, calls });
    });
  const logsOf = ({ rpc, address, block }) => getLogs(rpc, { addresses: [address] }, block - 1, block);

  before(async () => (chain = await startAnvil()));
  after(() => chain.stop());
  beforeEach(async function () {
    ({ key } = await fundedKey(chain.rpc, this.currentTest.title));
    await ask(chain.rpc, "anvil_mine", "0x3");
  });

  const showsTheCreation = {
    code: async ({ rpc, address }) => (await getCode(rpc, address)) !== "0x",
    balance: async ({ rpc, address }) => (await getBalance(rpc, address)) === 5n,
    call: async ({ rpc, address }) => (await ask(rpc, "eth_call", { to: address }, "latest")) !== "0x",
    "pending call": async ({ rpc, address }) => (await ask(rpc, "eth_call", { to: address }, "pending")) !== "0x",
    estimate: async ({ rpc, address }) => Number(await ask(rpc, "eth_estimateGas", { to: address })) > 21_000,
    nonce: async ({ account }) => (await nonceOf(account, "latest")) === 1,
    "pending nonce": async ({ account }) => (await nonceOf(account, "pending")) === 1,
    "latest block": async ({ rpc, block }) => (await getBlock(withRetries(rpc))).number === block,
    "its block": async ({ rpc, block }) => (await getBlock(rpc, block)).number === block,
    transaction: async ({ rpc, hash }) => (await ask(rpc, "eth_getTransactionByHash", hash)) !== null,
    logs: async (sent) => (await logsOf(sent)).length === 1,
  };
  for (const [name, behave] of Object.entries({
    Flashblocks: () => layered(asGeth, flashblocks()),
    "a balancer that alternates": () => layered(asGeth, balancer(0, 1)),
    "a balancer with one fresh node of three": () => layered(asGeth, balancer(1, 0, 2)),
    "a balancer of development nodes": () => balancer(0, 1),
  }))
    it(`gives no earlier state through ${name}`, () =>
      afterACreation(behave(), async (sent) => {
        for (const [read, isFresh] of Object.entries(showsTheCreation))
          for (let turn = 0; turn < 3; turn++) {
            expect(await isFresh(sent), read).to.equal(true);
            if (turn === 1) await ask(sent.rpc, "eth_chainId");
          }
      }));

  it("returns a receipt only when another client can see its block", () =>
    afterACreation(layered(asGeth, flashblocks()), async ({ rpc, address }) => {
      expect(await rpc.request({ method: "eth_getCode", params: [address, "latest"] })).to.not.equal("0x");
    }));

  it("sees what others did later, and asks no more for a read that names its block", () =>
    afterACreation(asGeth, async (sent) => {
      const { rpc, address, block, calls } = sent;
      await send(await firstAccount(chain.rpc), { to: address, data: "0x", value: 2n });
      expect(await getBalance(rpc, address)).to.equal(7n);
      calls.length = 0;
      await Promise.all([getBlock(rpc), getCode(rpc, address, block), logsOf(sent)]);
      expect(calls).to.have.length(3);
    }));

  it("never goes back behind what another's transaction has shown, while it waits for one", () =>
    withProxy(chain.url, layered(asGeth, balancer(0, 1)), async ({ url }) => {
      const [rpc, to] = [httpRpc(url), `0x${"55".repeat(20)}`];
      holdToTheHead(rpc);
      await send(await firstAccount(chain.rpc), { to, data: "0x", value: 1n });
      let balances = "";
      for (let read = 0; read < 8; read++) {
        balances += await getBalance(rpc, to);
        for (let shift = 0; shift < read % 3; shift++) await ask(rpc, "eth_chainId");
      }
      expect(balances).to.equal("11111111");
    }));

  it("follows a development node back to a snapshot", async () => {
    const snapshot = await ask(chain.rpc, "evm_snapshot");
    await afterACreation(honest, async ({ rpc, address, account }) => {
      await ask(chain.rpc, "evm_revert", snapshot);
      expect([await getCode(rpc, address), await nonceOf(account, "pending")]).to.deep.equal(["0x", 0]);
    });
  });

  it("follows a reorganisation that undoes the transaction", () =>
    afterACreation(asGeth, async (sent) => {
      await ask(chain.rpc, "anvil_reorg", 1, []);
      expect([await logsOf(sent), await getCode(sent.rpc, sent.address)]).to.deep.equal([[], "0x"]);
    }));

  it("names the transaction if the node never catches up", async () => {
    const now = performance.now.bind(performance);
    let [isStuck, waited] = [false, 0];
    const stuck = altering("eth_blockNumber", (head) => (isStuck ? ((waited += 20_000), "0x1") : head));
    await afterACreation(layered(asGeth, stuck), async ({ rpc, address, hash }) => {
      [isStuck, performance.now] = [true, () => now() + waited];
      const { message } = await failureOf(getCode(rpc, address)).finally(() => delete performance.now);
      expect(message).to.contain("The node lags").and.contain(hash);
    });
  });
});
