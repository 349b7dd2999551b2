import { existsSync, readFileSync } from "node:fs";
import { expect } from "chai";
import { withoutEstimates } from "../../../scripts/support/no-estimates.js";
import { Safe } from "../../../scripts/support/safe.js";
import { budgetInWallet, inBatches } from "../../../src/chain/draft.js";
import { withChecksum } from "../../../src/chain/safe-batch.js";
import { readPlayersIn } from "../../../src/draw/lists.js";
import { attach, readTerms } from "../../../src/operate.js";
import { deployLocalOracle } from "../../../src/randomness/chainlink/operations/local.js";
import { account, alice, ethers, range, rpc, setUp } from "../../support/chain.js";
import { deployFirstBuild } from "../../support/first-build.js";
import { inProcess } from "../../support/in-process.js";
import { deployToken } from "../../support/kept-apart.js";
import { failureOf, scratchFolder } from "../../support/process.js";

describe("an operator's calls, written for a Safe", () => {
  const file = scratchFolder();
  const keyless = { request: async (call) => (call.method === "eth_accounts" ? [] : rpc.request(call)) };
  const [draw, battle] = ["draw", "battle"].map((group) => inProcess(group, () => ({ rpc, project: file("") })));
  const [write, writeBattle] = ["draw", "battle"].map((group) =>
    inProcess(group, () => ({ rpc: keyless, project: file("") })),
  );
  const roster = (...rows) => file("players.csv", rows.join("\n"));
  let safe, oracle;

  /** It must send nothing itself. */
  async function drafted(command, operand, flags = {}, run = write) {
    const before = await ethers.provider.getBlockNumber();
    const output = await run(command, operand, { ...flags, safeBatch: file(`${command}.json`) });
    expect(await ethers.provider.getBlockNumber()).to.equal(before);
    return output;
  }

  async function throughSafe(...usage) {
    const output = await drafted(...usage);
    for (const batch of output.batches) await safe.executeFile(batch);
    return output;
  }

  async function deployed(flags = {}) {
    const { coordinator, keyHash } = oracle;
    const { stadium } = await draw("deploy", undefined, { operator: safe.address, coordinator, keyHash, ...flags });
    await throughSafe("accept");
    return attach(rpc, stadium);
  }

  before(async () => {
    safe = await Safe.deploy(account);
    oracle = await deployLocalOracle(withoutEstimates(account));
  });

  it("import a collection and end the import in one batch, which tells signers what it does", async () => {
    const deployment = await deployed({ token: (await deployToken([range(1, 5)])).target, venues: "A,B" });
    const players = roster("id,venue", "1,A", "2,A", "3,B", "4,B", "5,B");
    const { text, calls, batches } = await throughSafe("enroll", players, { finishImport: true });
    expect(calls.map(({ description }) => description)).to.deep.equal([
      "enroll(venue: 0, ids: [2 items: 1 … 2])",
      "enroll(venue: 1, ids: [3 items: 3 … 5])",
      "finishImport()",
    ]);
    expect(text).to.contain("once the calls are made: 5 added").and.contain("ends the import for good");
    expect(batches).to.deep.equal([file("enroll.json")]);
    expect(await readPlayersIn(deployment, 1)).to.deep.equal(range(3, 3));
    expect((await deployment.stadium.status()).importing).to.equal(false);
    const again = await drafted("enroll", players, { finishImport: true });
    expect(again).to.deep.include({ calls: [], batches: [] });
    expect(again.text).to.contain("an earlier run left: enroll.json.");
  });

  it("keep the end of an import out of several batches, which might be executed out of turn", async () => {
    const deployment = await deployed({ token: (await deployToken([[1n]])).target });
    const players = roster("id", ...range(1, 3_000));
    const first = await drafted("enroll", players, { finishImport: true });
    expect(first.batches).to.deep.equal([file("enroll.1-of-2.json"), file("enroll.2-of-2.json")]);
    expect(first.text).to.contain("do not end the import");
    expect([first.ownerless.length, first.ownerless[0]]).to.deep.equal([2_999, "2"]);
    expect(first.note).to.contain("no owner for 2,999 tokens of the file: 2, 3, 4");
    for (const batch of first.batches.toReversed()) await safe.executeFile(batch);
    expect(await deployment.stadium.venueSize(0)).to.equal(3_000n);
    expect((await deployment.stadium.status()).importing).to.equal(true);

    const second = await throughSafe("enroll", players, { finishImport: true });
    expect(second.text).to.contain("an earlier run left: enroll.1-of-2.json, enroll.2-of-2.json.");
    expect(second.calls.map(({ description }) => description)).to.deep.equal(["finishImport()"]);
  });

  it("fit the gas budget with the Safe's own gas, also for names and groups", async () => {
    const deployment = await deployed({ apart: "group" });
    const players = roster("name,club", ...range(1, 150).map((number) => `Player ${number},Club ${number % 9n}`));
    const { batches } = await drafted("enroll", players, { apart: "club", gasBudget: 3_000_000 });
    expect(batches.length).to.be.above(1);
    for (const batch of batches) expect((await safe.executeFile(batch)).gasUsed).to.be.below(3_000_000);
    expect(await deployment.stadium.venueSize(0)).to.equal(150n);
    expect((await drafted("enroll", players, { apart: "club" })).calls).to.deep.equal([]);
  });

  it("stay within the cap on execution, where a budget has more for state", () => {
    const calls = Array(2).fill({ data: "0x", gas: 10_200_000 });
    expect(inBatches(calls, budgetInWallet({ gas: 48_000_000 }))).to.have.length(2);
  });

  it("configure, fund, move, remove, lock and hand over", async () => {
    const { stadium } = await deployed({ venues: 2 });
    await throughSafe("enroll", roster("id,venue", "1,0", "2,0", "3,0"));
    const synced = await throughSafe("enroll", roster("id,venue", "1,1", "4,1"), { sync: true });
    expect(synced).to.include({ added: 1, moved: 1, removed: 2 });
    expect([await stadium.venueSize(0), await stadium.venueSize(1)]).to.deep.equal([0n, 2n]);

    await throughSafe("configure", undefined, { rule: "classic" });
    expect((await failureOf(drafted("fund", "5"))).message).to.contain(`${safe.address} has 0 ETH`);
    await alice.sendTransaction({ to: safe.address, value: ethers.parseEther("5") });
    expect((await throughSafe("fund", "5")).text).to.contain("(5 ETH)");
    expect((await throughSafe("lock")).text).to.contain("The Stadium has 2 players now.");
    expect(await draw("status")).to.include({ phase: "locked", rule: "classic" });

    await throughSafe("hand-over", account.address);
    const mine = { holder: account.address, offeredTo: null };
    expect((await draw("accept")).roles).to.deep.equal({ operator: mine, funds: mine });
  });

  it("print as plain calldata, which any wallet can send, and then never end an import beside other calls", async () => {
    const deployment = await deployed({ token: (await deployToken([[7n, 8n]])).target });
    const { text, calls, batches } = await write("enroll", roster("id", 7, 8), { calldata: true, finishImport: true });
    const data = deployment.stadium.interface.encodeFunctionData("enroll", [0, [7, 8]]);
    expect(calls).to.have.length(1);
    expect(calls[0]).to.include({ to: deployment.addresses.stadium, value: "0", data });
    expect(text).to.contain(data).and.contain("do not end the import");
    expect(batches).to.deep.equal([]);
  });

  it("leave a contract that has to be there first to any key", async () => {
    const deployment = await deployed();
    expect((await failureOf(drafted("configure", undefined, { apart: "group" }))).message).to.contain(
      "deploy a contract",
    );
    await safe.execute((await draw("configure", undefined, { apart: "group", calldata: true })).calls);
    expect((await draw("status")).apart.by).to.equal("group");

    const { arena, calls } = await battle("deploy", undefined, { calldata: true });
    expect(calls.map(({ description }) => description.split("(")[0])).to.deep.equal(["addConsumer"]);
    await safe.execute(calls);
    await throughSafe("signers", roster("id,signer", `1,${alice.address}`), {}, writeBattle);
    const signers = await ethers.getContractAt("Signers", await (await attach(rpc, arena)).arena.signers());
    expect(await signers.ownerOf(1)).to.equal(alice.address);
    expect(await signers.stadium()).to.equal(deployment.addresses.stadium);
  });

  it("migrate to a successor that shares the Safe's subscription", async () => {
    const token = (await deployToken([range(1, 6)])).target;
    const old = await setUp({ token, players: range(1, 6), deployWith: deployFirstBuild });
    const { subscriptionId: subscription } = await readTerms(await deployed());
    const { coordinator, keyHash } = oracle;
    const { stadium, text } = await draw("deploy", undefined, {
      operator: safe.address,
      token,
      coordinator,
      keyHash,
      subscription,
    });
    expect(text).to.contain("Next: draw configure");
    await throughSafe("configure");
    expect((await write("doctor")).checks.find(({ name }) => name === "consumer").status).to.not.equal("failed");

    const first = await throughSafe("migrate", old.stadium.target, { finishImport: true });
    expect(first).to.include({ exitCode: 0, complete: false });
    expect(await throughSafe("migrate", old.stadium.target, { finishImport: true })).to.include({ complete: true });
    const successor = await attach(rpc, stadium);
    expect(await readPlayersIn(successor, 0)).to.deep.equal(range(1, 6));
    expect((await successor.stadium.status()).importing).to.equal(false);
  });

  it("are refused if they would revert, or replace another file", async () => {
    await deployed();
    const refusal = async (flags) => (await failureOf(write("configure", undefined, flags))).message;
    expect(await refusal({ confirmations: 1, safeBatch: file("bad.json") })).to.contain("The confirmations are 1");
    expect(existsSync(file("bad.json"))).to.equal(false);
    expect(await refusal({ rule: "classic", safeBatch: file("mine.json", "[1]") })).to.contain("is no Safe's batch");
    expect(await refusal({ rule: "classic", safeBatch: file("mine.csv", "1") })).to.contain("must end in .json");
    expect(readFileSync(file("mine.json"), "utf8")).to.equal("[1]");
  });

  it("have the checksum that the Transaction Builder computes", () => {
    const meta = { name: "import", description: "One call", createdFromSafeAddress: `0x${"11".repeat(20)}` };
    const transactions = [{ to: `0x${"22".repeat(20)}`, value: "3", data: "0x04" }];
    const { checksum } = withChecksum({ version: "1.0", chainId: "8453", createdAt: 5, meta, transactions }).meta;
    expect(checksum).to.equal("0xd213f83a72b7e81c579c6e70545cfa67a5779c49661c6718724c5e811c731a6f");
  });
});
