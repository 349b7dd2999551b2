import { expect } from "chai";
import { getCreate2Address, keccak256, ZeroAddress, ZeroHash } from "ethers";
import { withoutEstimates } from "../../scripts/support/no-estimates.js";
import { blankCreationCode } from "../../src/chain/creation/blank.js";
import { Creator } from "../../src/chain/creator.js";
import { ranOutOfGas } from "../../src/chain/reverts.js";
import { ask, wrapping } from "../../src/chain/rpc.js";
import { send } from "../../src/chain/send.js";
import { nonceOf } from "../../src/chain/submit.js";
import { DEPLOYMENT_GAS, GROUPS_GAS } from "../../src/draw/operations/deploy.js";
import * as compiled from "../../src/generated/index.js";
import { deploy, deployArena, deployBook } from "../../src/operate.js";
import { deployLocalOracle } from "../../src/randomness/chainlink/operations/local.js";
import { banks } from "../battles/support.js";
import { account as estimating, alice, ethers, rpc } from "../support/chain.js";
import { failureOf } from "../support/process.js";

const account = withoutEstimates(estimating);
const factoryOf = (name) => compiled[`${name}__factory`];

describe("deploying through a Creator", () => {
  let oracle, token;
  before(async () => {
    oracle = await deployLocalOracle(account);
    token = (await ethers.deployContract("TestToken")).target;
  });

  /** The one Creator whose CREATE2 of blank creation code gives all these addresses. */
  async function creatorOf(addresses) {
    const [[name, address]] = Object.entries(addresses);
    const creator = await factoryOf(name).connect(address, ethers.provider).creator();
    for (const [name, address] of Object.entries(addresses))
      expect(getCreate2Address(creator, ZeroHash, keccak256(blankCreationCode(factoryOf(name))))).to.equal(address);
    return creator;
  }

  async function expectRefused(deploying, message) {
    const nonce = await nonceOf(account, "latest");
    expect((await failureOf(deploying())).message).to.match(message);
    expect(await nonceOf(account, "latest")).to.equal(nonce);
  }

  it("ends blank creation code with zeros and empty lists, as the ABI encodes them", () => {
    const wordsOf = (name) => {
      const { bytecode } = factoryOf(name);
      const words = blankCreationCode(factoryOf(name)).slice(bytecode.length).match(/.{64}/g) ?? [];
      return words.map((word) => parseInt(word, 16));
    };
    expect(["Gladiators", "RoundBook", "Matchmaker", "Stadium"].map(wordsOf)).to.deep.equal([
      [],
      [0],
      Array(9).fill(0),
      [32, 0, 0, 0, 0, 320, 0, 0, 0, 0, 0, 0],
    ]);
  });

  it("gives each deployment a Creator of its own, though the account sends other things in between", async () => {
    const busy = wrapping(account.rpc, async (call) => {
      const answer = await account.rpc.request(call);
      if (call.method === "eth_sendTransaction")
        await ask(rpc, "eth_sendTransaction", { from: account.address, to: alice.address, gas: "0x5208" });
      return answer;
    });
    const deployment = await deploy({ ...account, rpc: busy }, { oracle, battles: { banks } });
    const { stadium, matchmaker, arena } = deployment.addresses;
    expect(await deployment.stadium.game()).to.equal(arena);
    const [signers, rules] = [await deployment.arena.signers(), await deployment.arena.rules()];
    const second = await deployArena({ ...deployment, rpc }, account, { banks, rules, signers });
    const creators = [
      await creatorOf({ Stadium: stadium, Matchmaker: matchmaker, Arena: arena, Signers: signers, Gladiators: rules }),
      await creatorOf({ Arena: second.addresses.arena }),
      await creatorOf({ RoundBook: (await deployBook(account, { oracle })).book.address }),
    ];
    expect(new Set(creators).size).to.equal(3);
  });

  it("fixes the order, who is kept apart and the gate", async () => {
    const chosen = async (options) => {
      const { matchmaker, stadium } = await deploy(account, { oracle, ...options });
      const { order, owners } = await matchmaker.drawSettings(1);
      return [Number(order), owners, await stadium.gate()];
    };
    const other = oracle.coordinator;
    expect(await chosen({})).to.deep.equal([0, ZeroAddress, ZeroAddress]);
    expect(await chosen({ token, apart: "owner", order: "recomputed", gate: other })).to.deep.equal([1, token, other]);
    expect(await chosen({ token, apart: other })).to.deep.equal([0, other, ZeroAddress]);
  });

  it("deploys the Groups of its Stadium, within the gas that it asks funds for", async () => {
    const gas = [];
    const onBroadcast = ({ hash }) => gas.push(ethers.provider.getTransactionReceipt(hash));
    const { coordinator, keyHash } = oracle;
    const options = { oracle: { coordinator, keyHash }, apart: "group" };
    const { matchmaker, addresses } = await deploy({ ...account, onBroadcast }, options);
    const { owners } = await matchmaker.drawSettings(1);
    expect(await factoryOf("Groups").connect(owners, ethers.provider).stadium()).to.equal(addresses.stadium);

    const receipts = await Promise.all(gas);
    const groups = receipts.find(({ contractAddress }) => contractAddress === owners).gasUsed;
    const others = receipts.reduce((sum, { gasUsed }) => sum + gasUsed, -groups);
    expect(Number(groups) / Number(GROUPS_GAS)).to.be.within(0.85, 1);
    expect(Number(others) / Number(DEPLOYMENT_GAS)).to.be.within(0.9, 1);
  });

  for (const [options, message] of [
    [{ apart: "owner" }, /Only tokens have owners/],
    [{ apart: "club" }, /cannot be kept apart by "club"/],
    [{ apart: alice.address }, /no contract at .* --apart/],
    [{ gate: alice.address }, /no contract at .* gate's address/],
    [{ order: "sorted" }, /The order is "sorted"/],
  ])
    it(`refuses ${JSON.stringify(options)} before its first transaction`, () =>
      expectRefused(() => deploy(account, options), message));

  it("explains a constructor's revert, and tells a creation that ran out of gas", async () => {
    const creator = await Creator.deploy(account);
    const vrf = [oracle.keyHash, oracle.subscriptionId, 100_000, 3, true];
    const matchmaker = factoryOf("Matchmaker").createInterface().encodeDeploy([token, oracle.coordinator, 0, 0, vrf]);
    // Its first words, with an order and owners before the oracle's terms.
    const withOwners = (owners) =>
      matchmaker.slice(0, 258) + owners.slice(2).padStart(128, "0") + matchmaker.slice(258);
    const refusal = await failureOf(creator.create(factoryOf("Matchmaker"), withOwners(alice.address)));
    expect([refusal.revert, ranOutOfGas(refusal)]).to.deep.equal(["OwnersHaveNoCode", false]);

    const create = [blankCreationCode(factoryOf("RoundBook")), [ethers.zeroPadValue(oracle.coordinator, 32)]];
    const data = factoryOf("Creator").createInterface().encodeFunctionData("create", create);
    const starved = await failureOf(send(account, { to: creator.address, data }, 1_000_000));
    expect([starved.revert, ranOutOfGas(starved)]).to.deep.equal(["FailedDeployment", true]);
    expect(starved.message).to.contain("ran out of gas");
  });
});
