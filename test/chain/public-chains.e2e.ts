// A studio's first run, through stand-ins for public chains' nodes.
import { expect } from "chai";
import { parseEther, Transaction } from "ethers";
import { ask } from "../../src/chain/rpc.js";
import { httpRpc, NETWORKS, verify } from "../../src/index.js";
import { numberedRoster } from "../../src/draw/operations/demo.js";
import {
  advanceDay,
  attach,
  configure,
  deploy,
  deployBook,
  diagnose,
  enroll,
  EventWriter,
  firstAccount,
  readBanks,
  readTerms,
  registerEvent,
  reopenDay,
  Sender,
  Session,
  startAnvil,
  withKey,
} from "../../src/operate.js";
import { deployLocalOracle } from "../../src/randomness/chainlink/operations/local.js";
import { checkCanPay } from "../../src/randomness/chainlink/operations/subscription.js";
import { fundedKey } from "../support/keys.js";
import { failureOf, runNode, scratchFolder } from "../support/process.js";
import { layered, startProxy } from "../support/provider-proxy.js";
import { asGeth, balancer, baseFeeOf, creditLimit, feeCap, flashblocks, pool } from "../support/public-nodes.js";
import { installCoordinator } from "../support/published-oracle.js";
import { GWEI, REMOTE_KEY_HASH, remoteAnswer } from "../support/remote-oracle.js";

const [BASE, POLYGON] = [8453, 137];

describe("end to end: public chains", () => {
  const file = scratchFolder();
  const running = [];
  afterEach(() => running.splice(0).forEach((stop) => stop()));

  /** With a chain id it has the published coordinator, and else the local oracle. */
  async function start(behave, chainId = undefined) {
    const chain = await startAnvil(chainId ? ["--chain-id", String(chainId)] : []);
    running.push(chain.stop);
    const { key, address } = await fundedKey(chain.rpc, "studio", "1000");
    const oracle = await (chainId
      ? installCoordinator(chain.rpc, chainId)
      : deployLocalOracle(await firstAccount(withKey(chain.rpc, key))));
    const { url, calls, close } = await startProxy(chain.url, behave);
    running.push(close);
    const rpc = httpRpc(url);
    const sent = () => calls.filter(({ method }) => method === "eth_sendRawTransaction");
    const nonce = async () => Number(await ask(chain.rpc, "eth_getTransactionCount", address, "latest"));
    async function passADay() {
      await ask(chain.rpc, "evm_increaseTime", 86_400);
      await ask(chain.rpc, "anvil_mine", "0x3");
    }
    await ask(chain.rpc, "anvil_mine", "0x3");
    return { chain, url, key, rpc, oracle, sent, nonce, passADay, account: await firstAccount(withKey(rpc, key)) };
  }

  async function playADay({ rpc, account, oracle, passADay }, roster) {
    const address = (await deploy(account, { oracle })).addresses.stadium;
    const session = await Session.open(await attach(rpc, address), account);
    await enroll(session, roster);
    await passADay();
    const day = await advanceDay(session);
    expect([day, await reopenDay(session)]).to.deep.equal([1n, 2n]);
    const { report } = await verify(rpc, { address, day });
    expect([report.verdict, report.reason]).to.deep.equal(["verified", null]);
    return session;
  }

  for (const [name, behave] of Object.entries({
    Flashblocks: flashblocks,
    "a balancer that alternates with a node that lags": () => balancer(0, 1),
    "QuickNode's limit on credits": () => creditLimit(25),
  }))
    it(`deploys, draws and verifies through ${name}, and pays for nothing twice`, async () => {
      const world = await start(behave());
      const { sent } = await playADay(world, numberedRoster(20));
      expect(sent.map(({ purpose }) => purpose).join()).to.equal("enroll,request,draw,reopen");
    });

  it("deploys an Arena, and writes to a RoundBook, through that balancer", async () => {
    const { account, oracle } = await start(balancer(0, 1));
    expect((await deploy(account, { oracle, battles: { banks: await readBanks() } })).arena).to.not.equal(undefined);
    const { book } = await deployBook(account, { oracle });
    const registration = { format: "swiss", version: 1, title: "Open", eventsBefore: 0 };
    expect(await registerEvent(await Sender.of(account), book, registration)).to.be.a("number");
  });

  for (const [name, launcher] of Object.entries({
    command: (args) => ["dist/src/cli/main.js", ...args],
    task: (args) => ["node_modules/hardhat/dist/src/cli.js", "draw", ...args, "--network", "live"],
  }))
    it(`runs the ${name} on Base, with Flashblocks and a limit on credits`, async () => {
      const { chain, url, key, passADay } = await start(layered(asGeth, creditLimit(40), flashblocks()), BASE);
      const run = async (...args) => {
        const env = { DRAWPROOF_RPC: url, DRAWPROOF_KEY: key, DRAWPROOF_RECORDS: file(name) };
        return (await runNode(launcher([...args, "--json"]), env)).json();
      };
      const deployed = await run("deploy", "--key-hash", REMOTE_KEY_HASH, "--fund", "1");
      expect(deployed.balance).to.equal(String(parseEther("1")));
      const deployment = await attach(chain.rpc, deployed.stadium);
      expect((await readTerms(deployment)).confirmations).to.equal(60);
      await run("enroll", file("players.csv", "id\n1\n2\n3\n4"));
      await passADay();
      expect((await run("advance", "--wait", "0")).error.message).to.match(
        /still waits for the word.* Sent before that: 0x\w{64}\.$/,
      );
      const { call } = await remoteAnswer(deployment, 1n);
      await ask(chain.rpc, "eth_sendTransaction", {
        ...call,
        from: (await firstAccount(chain.rpc)).address,
        gas: "0x80000",
      });
      await run("advance");
      expect(await deployment.matchmaker.isComplete(1, 0)).to.equal(true);
    });

  it("deploys and draws under the cap on a fee, at 100 gwei, in smaller steps", async () => {
    const world = await start(layered(baseFeeOf(100n * GWEI), feeCap()));
    const session = await playADay(world, numberedRoster(7_000));
    expect(session.gasBudget).to.be.below(1e7);
    expect(session.gasUsed("draw")).to.have.length.above(1);
  });

  it("refuses a deployment above that cap before it pays for anything, and makes it on a node without one", async () => {
    const costly = baseFeeOf(200n * GWEI);
    const { account, nonce } = await start(layered(costly, feeCap()), POLYGON);
    expect((await failureOf(deploy(account))).message).to.match(/^At 225 gwei, .* cap on a fee, 1.0 /);
    expect(await nonce()).to.equal(0);
    const uncapped = await start(costly, POLYGON);
    await deploy(uncapped.account);
    expect(await uncapped.nonce()).to.equal(5);
  });

  it("has Polygon's tip and confirmations, warns below those, and explains its bridged LINK", async () => {
    const { account, sent } = await start(baseFeeOf(GWEI), POLYGON);
    const deployment = await deploy(account);
    for (const { params } of sent()) expect(Transaction.from(params[0]).maxPriorityFeePerGas).to.equal(25n * GWEI);
    const check = async () => (await diagnose(deployment)).find(({ name }) => name === "confirmations");
    expect(await check()).to.deep.include({ status: "ok", detail: "32, of 3 to 200." });
    await configure(deployment, account, { confirmations: 31 });
    expect(await check()).to.include({ status: "warning" });

    // Every call gives zero: the token's address, and then the balance.
    const { coordinator } = NETWORKS[POLYGON];
    const request = (call) => (call.method === "eth_call" ? `0x${"0".repeat(64)}` : account.rpc.request(call));
    const { message } = await failureOf(checkCanPay({ ...account, rpc: { request } }, coordinator, "link", 1n));
    expect(message).to.contain("has 0 LINK").and.contain("not ERC-677");
  });

  it("keeps within the 95,000 bytes of Arbitrum's sequencer", async () => {
    const sequencer = pool(({ serialized }) => serialized.length > 2 + 2 * 95_000 && "oversized data");
    const { account, oracle } = await start(sequencer);
    const session = await Session.open(await deploy(account, { oracle }), account);
    const payload = (bytes) => Promise.resolve({ to: account.address, data: `0x${"11".repeat(bytes.length)}` });
    await session.sendBatches("Sending", Array(100_000).fill(0), 1, payload);
    expect(session.sent).to.have.length(2);

    const { book, terms } = await deployBook(account, { oracle });
    const id = await registerEvent(session, book, { format: "swiss", version: 1, title: "Open", eventsBefore: 0 });
    await (await EventWriter.open(session, book, id, terms)).amend(new Uint8Array(99_000).fill(1));
    expect(session.gasUsed("publish")).to.have.length(2);
  });

  it("names what a deployment has sent when it fails half way", async () => {
    let allowed = 2;
    const { account, oracle, sent } = await start(pool(() => allowed-- <= 0 && "the sender is not allowed"));
    const { message, transactions } = await failureOf(deploy(account, { oracle }));
    const hashes = sent().map(({ params }) => Transaction.from(params[0]).hash);
    expect(transactions).to.deep.equal(hashes.slice(0, 2));
    expect(message).to.contain(`not allowed. Sent before that: ${transactions.join(", ")}.`);
  });
});
