import { copyFileSync, readFileSync } from "node:fs";
import { expect } from "chai";
import { Game__factory } from "../../../examples/game/build/types/index.js";
import { withoutEstimates } from "../../../scripts/support/no-estimates.js";
import { advanceDay, deploy, deployBook, diagnose, Session } from "../../../src/operate.js";
import { deployLocalOracle } from "../../../src/randomness/chainlink/operations/local.js";
import { banks } from "../../battles/support.js";
import { account, ethers, networkHelpers, operator, rpc, setUp } from "../../support/chain.js";
import { inProcess } from "../../support/in-process.js";
import { deployToken } from "../../support/kept-apart.js";
import { fundedKey } from "../../support/keys.js";
import { nodeThat } from "../../support/node-that.js";
import { failureOf, scratchFolder } from "../../support/process.js";

describe("mistakes that a deployment would keep for good", () => {
  const file = scratchFolder();
  const at = {};
  let oracle;

  /** What would be put before the user, or the refusal. Either way nothing may be sent. */
  async function proposalOf(options, deployWith = deploy) {
    const before = await ethers.provider.getBlockNumber();
    const approve = (proposal) => Promise.reject(Object.assign(new Error("Declined."), proposal));
    const outcome = await failureOf(deployWith({ ...account, approve }, { oracle, ...options }));
    expect(await ethers.provider.getBlockNumber()).to.equal(before);
    return outcome;
  }

  before(async () => {
    oracle = await deployLocalOracle(withoutEstimates(account));
    at.token = (await deployToken([[1n]])).target;
    const names = { game: "TestGame", gate: "TestGate", erc20: "LinkToken", beforeErc165: "TestOwners" };
    for (const [role, name] of Object.entries(names)) at[role] = (await ethers.deployContract(name)).target;
  });

  for (const [what, roles, message] of [
    ["a token and a game that are swapped", { token: "game", game: "token" }, /no ERC-721.*look swapped/],
    ["the same, where the game has ERC-165", { token: "gate", game: "token" }, /no ERC-721.*look swapped/],
    ["the same, where the token has none", { token: "game", game: "beforeErc165" }, /no ERC-721.*look swapped/],
    ["an ERC-20 as the token", { token: "erc20" }, /The token \w+ is no ERC-721/],
    ["the token as the game", { token: "token", game: "token" }, /is an ERC-721, and no game\. Check/],
    ["the token as the gate", { token: "token", gate: "token" }, /is an ERC-721, and no gate/],
  ]) {
    it(`refuses ${what}, unless forced`, async () => {
      const options = Object.fromEntries(Object.entries(roles).map(([role, name]) => [role, at[name]]));
      expect((await proposalOf(options)).message)
        .to.match(/^Nothing was deployed/)
        .and.match(message);
      expect((await proposalOf({ ...options, force: true })).warnings.join(" ")).to.contain("ERC-721");
    });
  }

  it("takes a collection from before ERC-165, and warns of a game or a gate that does not answer", async () => {
    expect((await proposalOf({ token: at.beforeErc165, game: at.game })).warnings).to.deep.equal([]);
    const { warnings } = await proposalOf({ game: at.erc20, gate: at.game });
    expect(warnings.join(" ")).to.match(/does not answer battlesDone.*does not answer admits/);
  });

  it("takes contracts that fail a probe in any way, as old and unwired ones do", async () => {
    const withCode = async (code) => {
      const address = ethers.getAddress(ethers.dataSlice(ethers.id(code), 12));
      await networkHelpers.setCode(address, code);
      return address;
    };
    // Each hits an invalid opcode or reverts with no reason, whatever is asked. The last two have ownerOf's selector.
    const [throws, oldToken, tokenFrom1000] = await Promise.all(
      ["0xfe", "0xfe636352211e", "0x5f5ffd636352211e"].map(withCode),
    );
    for (const token of [oldToken, tokenFrom1000]) expect((await proposalOf({ token })).warnings).to.deep.equal([]);
    expect((await proposalOf({ token: throws })).message).to.contain("is no ERC-721");
    const { warnings } = await proposalOf({ game: throws, operator: oldToken });
    expect(warnings.join()).to.contain("does not answer battlesDone");

    const unwired = await ethers.deployContract("TestGame");
    await unwired.setAnswer(2);
    expect((await proposalOf({ game: unwired.target })).warnings).to.deep.equal([]);
    const statusOf = async (game) =>
      (await diagnose((await setUp({ game })).deployment)).find(({ name }) => name === "game").status;
    expect([await statusOf(unwired.target), await statusOf(throws)]).to.deep.equal(["ok", "warning"]);
  });

  it("tells of a game that knows no Stadium, or another", async () => {
    const game = await new Game__factory(operator).deploy(at.token);
    const options = { oracle, token: at.token, game: game.target, venueNames: ["A", "B", "C", "D"] };
    const ofTheGame = async (deployment) => (await diagnose(deployment)).find(({ name }) => name === "game").detail;
    expect(await proposalOf(options))
      .to.deep.include({ warnings: [] })
      .and.have.property("fixed")
      .that.deep.includes(["Gate", "the game"]);
    const [first, second] = [
      await deploy(withoutEstimates(account), options),
      await deploy(withoutEstimates(account), options),
    ];
    expect(await ofTheGame(first)).to.contain("knows no Stadium yet");
    const { message } = await failureOf(advanceDay(await Session.open(first, account)));
    expect(message).to.contain("Does the game know its Stadium?");

    await game.setStadium(first.addresses.stadium);
    expect(await ofTheGame(first)).to.contain("It can remove players");
    expect(await ofTheGame(second)).to.contain(`knows another Stadium, ${first.addresses.stadium}`);
    expect((await proposalOf(options)).warnings.join()).to.contain("deploy a new game first");
  });

  it("names what the local oracle takes before it sends anything", async () => {
    const { address } = await fundedKey(rpc, "a poor deployer", "1");
    expect((await failureOf(deploy({ rpc, address }))).message).to.equal(`${address} has 1 ETH, and needs 11 ETH.`);
  });

  it("shows all that is fixed, and the gas, before the first transaction", async () => {
    const options = {
      token: at.token,
      venueNames: ["Cup"],
      period: 7_200,
      firstLockTime: 1_900_000_000,
      battles: { banks },
    };
    const { fixed, gas } = await proposalOf(options);
    expect(Object.fromEntries(fixed)).to.include({
      Token: at.token,
      Venues: "1 venue: Cup",
      Gate: "none",
      "First day": "1, due at 2030-03-17T17:46:40Z",
      Period: "2h",
      "Time-out": "1h",
      Windows: "15m to commit, 450s to reveal",
      Source: `Chainlink VRF, by the coordinator ${oracle.coordinator}`,
    });
    expect(gas).to.be.above((await proposalOf({})).gas);
    const { fixed: ofABook } = await proposalOf({ source: "drand", oracle: undefined }, deployBook);
    expect(ofABook.join()).to.match(/^Source,the LOCAL beacon, with a margin/);
  });

  for (const [group, kind, contract, later] of [
    ["draw", "chain", "stadium", "status"],
    ["book", "book", "book", "fund"],
  ]) {
    it(`tells of the ${contract} that a second deployment replaces, and compares a record's chain`, async () => {
      const on = (node) => inProcess(group, () => ({ rpc: node, project: file(group) }));
      const flags = { coordinator: oracle.coordinator, keyHash: oracle.keyHash };
      const first = await on(rpc)("deploy", undefined, flags);
      expect(first.replaced).to.equal(null);
      if (group === "draw") expect(first.text).to.match(/^Venues +1 venue$/m);
      const { replaced, note } = await on(rpc)("deploy", undefined, flags);
      expect([first.note, replaced]).to.deep.equal([undefined, first[contract]]);
      expect(note).to.contain(`${first[contract]} here already`);
      const record = (chainId) => file(`${group}/.drawproof/${kind}-${chainId}.json`);
      expect(JSON.stringify(JSON.parse(readFileSync(record(31337), "utf8")).earlier)).to.contain(first[contract]);

      const onBase = on(nodeThat(rpc, "eth_chainId", () => "0x2105"));
      expect((await failureOf(onBase(later, "1"))).message).to.contain(
        "on Base (chain 8453), and the folder knows chain 31337",
      );
      copyFileSync(record(31337), record(8453));
      for (const command of [later, "deploy"])
        expect((await failureOf(onBase(command, "1"))).message).to.contain("on chain 31337, and the node is on Base");
    });
  }
});
