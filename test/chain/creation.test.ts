import { expect } from "chai";
import { concat, getCreate2Address, keccak256, toBeHex } from "ethers";
import * as fc from "fast-check";
import { isPruned } from "../../src/chain/retry.js";
import { ask, getCode, NoAnswerError } from "../../src/chain/rpc.js";
import { send } from "../../src/chain/send.js";
import { readBanks } from "../../src/battles/files/banks.js";
import * as lib from "../../src/index.js";
import * as operate from "../../src/operate.js";
import { StateHistory } from "../../src/chain/creation/first-block.js";
import { sampleJson } from "../support/evidence.js";
import { deployFirstBuild, FIRST_BUILD } from "../support/first-build.js";
import { plantersChain } from "../support/planting.js";
import { withStateOfLast } from "../support/pruned.js";
import { failureOf } from "../support/process.js";
import { firstRoundIn } from "../support/rounds.js";

const { checkEvidence, formatEvidence, readEvidence, rebuildWorld, verify, verifyAgainstChain, verifyEvent } = lib;
const { advanceDay, Session } = operate;

const statusesOf = ({ creations }) => Object.fromEntries(creations.map(({ contract, status }) => [contract, status]));
const uncheckedIn = ({ creations }) =>
  creations.filter(({ status }) => status === "not checked").map(({ contract }) => contract);

/** Passes all but the calls that `refusal` has an answer to. */
const except = (rpc, refusal) => ({
  request: async (call) => ((await refusal(call)) === null ? null : rpc.request(call)),
});
const withoutIndex = (rpc) => except(rpc, ({ method }) => (method === "eth_getTransactionByHash" ? null : undefined));
const withoutBlocks = (rpc) => except(rpc, ({ params }) => (params[1] === true ? null : undefined));

describe("the creation of an honest deployment of the first build", () => {
  const chain = plantersChain({ build: FIRST_BUILD });
  const OF_BATTLES = ["Arena", "Gladiators", "Signers"];
  let query, evidence, report;

  before(async () => {
    const deployment = await deployFirstBuild(chain.account, {
      oracle: chain.oracle,
      battles: { banks: await readBanks() },
    });
    await chain.wait(2);
    query = {
      address: deployment.addresses.stadium,
      day: await advanceDay(await Session.open(deployment, chain.account)),
    };
    ({ evidence, report } = await verify(chain.rpc, { ...query, forFile: true }));
  });

  it("is found for each contract, and goes into the evidence", async () => {
    expect([report.verdict, uncheckedIn(report), report.checks[0].status]).to.deep.equal(["verified", [], "passed"]);
    expect(report.scope).not.to.include("CREATION");
    expect(report.creations.map(({ contract }) => contract)).to.deep.equal(["Stadium", "Matchmaker", ...OF_BATTLES]);
    for (const { address, transactionHash, blockNumber } of readEvidence(formatEvidence(evidence)).creations) {
      const receipt = await ask(chain.rpc, "eth_getTransactionReceipt", transactionHash);
      expect([receipt.contractAddress, Number(receipt.blockNumber)]).to.deep.equal([address, blockNumber]);
    }
    expect(checkEvidence(evidence).creations).to.deep.equal(report.creations);
  });

  const PRUNINGS = {
    "says that it has pruned it": undefined,
    "wants a paid plan for it": () => Promise.reject(new Error("Archive requests are not part of your plan")),
    "takes it for a block that it has yet to see": () => Promise.reject(new Error("header not found")),
    "answers as if it were empty": ({ method }) => (method === "eth_getCode" ? "0x" : "0x0"),
  };
  for (const [how, old] of Object.entries(PRUNINGS))
    it(`leaves the verdict standing, and the scope saying so, on a node without old state that ${how}`, async () => {
      const { report } = await verify(withStateOfLast(chain.rpc, 1, old), { ...query, retries: 1, firstPauseMs: 1 });
      // The draw's own two are found from the block that the Stadium names.
      expect([report.verdict, uncheckedIn(report)]).to.deep.equal(["verified", OF_BATTLES]);
      expect(report.scope).to.match(/CREATION NOT CHECKED of the Arena, the Gladiators and the Signers: .*--creation/);
    });

  it("is found in what state a node still has", async () => {
    const signersIn = report.creations.at(-1).blockNumber;
    const { report: pruned } = await verify(withStateOfLast(chain.rpc, (await chain.head()) - signersIn + 2), query);
    expect(uncheckedIn(pruned)).to.deep.equal(["Gladiators"]);
  });

  it("is not taken for pruned when the node is only busy", async () => {
    const busy = withStateOfLast(chain.rpc, 1, () => Promise.reject(new NoAnswerError("busy", "It is busy.")));
    expect((await verify(busy, { ...query, retries: 0 })).report).to.include({
      verdict: "incomplete",
      reason: "It is busy.",
    });
  });

  it("is checked on a pruned node from the transactions' hashes, among which wrong ones do no harm", async () => {
    const hashes = [toBeHex(1, 32), ...report.creations.map(({ transactionHash }) => transactionHash).reverse()];
    const creations = hashes.map((transactionHash) => ({ transactionHash }));
    const node = withoutBlocks(withStateOfLast(chain.rpc, 1));
    expect(uncheckedIn((await verify(node, query)).report)).to.have.length(5);
    expect((await verify(node, { ...query, creations })).report.creations).to.deep.equal(report.creations);
    expect(uncheckedIn(await rebuildWorld(node, query))).to.have.length(5);
    expect((await rebuildWorld(node, { ...query, creations })).creations).to.deep.equal(report.creations);
  });

  it("is checked on a pruned node from an evidence file, whose own word is not taken for it", async () => {
    const pruned = withoutIndex(withStateOfLast(chain.rpc, 1));
    expect((await verifyAgainstChain(pruned, evidence)).creations).to.deep.equal(report.creations);
    const blind = await verifyAgainstChain(withoutBlocks(pruned), evidence);
    expect([blind.verdict, uncheckedIn(blind).length]).to.deep.equal(["verified", 5]);
  });

  it("is not checked by evidence of version 1, which verifies with that scope", () => {
    const old = checkEvidence(readEvidence(sampleJson("uniform-compact-ids")));
    expect([old.verdict, statusesOf(old)]).to.deep.equal([
      "verified",
      { Stadium: "not checked", Matchmaker: "not checked" },
    ]);
    expect(old.scope).to.include("CREATION NOT CHECKED of the Stadium and the Matchmaker");
  });

  describe("of a RoundBook", () => {
    const eventIn = (address) => firstRoundIn(chain.account, address);

    it("is genuine with other metadata, as a studio's own build of the sources has", async () => {
      const code = await chain.creationOf("RoundBook", chain.oracle.coordinator);
      const data = code.replace(/(?<=697066735822)[0-9a-f]{68}/, "ab".repeat(34));
      expect(data).not.to.equal(code);
      const { report } = await verifyEvent(
        chain.rpc,
        await eventIn((await send(chain.account, { data })).contractAddress),
      );
      expect([report.verdict, statusesOf(report)]).to.deep.equal(["verified", { RoundBook: "genuine" }]);
    });

    it("is genuine through a CREATE2 factory, whatever later call to it is given as a hint", async () => {
      // As the deterministic deployment proxy, but that it does not revert where the address is taken.
      const runtime = "0x602036038060205f375f35905f5ff500";
      const factory = await send(chain.account, { data: concat(["0x6f", runtime, "0x5f5260106010f3"]) });
      const [salt, code] = [toBeHex(7, 32), await chain.creationOf("RoundBook", chain.oracle.coordinator)];
      const call = {
        from: chain.account.address,
        to: factory.contractAddress,
        data: concat([salt, code]),
        gas: "0x500000",
      };
      const created = await ask(chain.rpc, "eth_sendTransaction", call);
      await chain.wait(1);
      const query = await eventIn(getCreate2Address(call.to, salt, keccak256(code)));
      const creations = [{ transactionHash: await ask(chain.rpc, "eth_sendTransaction", call) }];
      await chain.wait(1);
      const { report } = await verifyEvent(chain.rpc, { ...query, creations });
      expect([report.verdict, report.creations[0].transactionHash]).to.deep.equal(["verified", created]);
    });
  });
});

describe("the creation, on a node that really prunes", () => {
  const chain = plantersChain({ anvilFlags: ["--prune-history", "3"] });

  for (const [build, deployWith] of Object.entries({ first: deployFirstBuild, second: operate.deploy }))
    it(`is checked for a draw of the ${build} build with no hint`, async () => {
      const deployment = await deployWith(chain.account, { oracle: chain.oracle });
      for (let block = 0; block < 5; block++) await chain.wait(1);
      const day = await advanceDay(await Session.open(deployment, chain.account));
      const { report } = await verify(chain.rpc, { address: deployment.addresses.stadium, day });
      expect([report.verdict, statusesOf(report)]).to.deep.equal([
        "verified",
        { Stadium: "genuine", Matchmaker: "genuine" },
      ]);
      const { address, blockNumber } = report.creations[0];
      expect(isPruned(await failureOf(getCode(chain.rpc, address, blockNumber)))).to.equal(true);
    });
});

describe("the search for a contract's first block", () => {
  const HEAD = 400_000_000;

  async function search(createdIn, near, oldestState = 0) {
    let requests = 0;
    const request = async ({ params: [, block] }) => {
      requests++;
      if (Number(block) < oldestState) throw new Error("missing trie node");
      return Number(block) >= createdIn ? "0x00" : "0x";
    };
    return { found: await new StateHistory({ request }, HEAD).firstBlockOf("0x", near), requests };
  }

  it("finds it wherever the node has the state before it, in no more steps than a binary search and its first guesses", async () => {
    const block = fc.oneof(fc.integer({ min: 0, max: HEAD }), fc.constantFrom(0, 1, 2, HEAD - 1, HEAD));
    const property = fc.asyncProperty(block, block, block, async (createdIn, near, oldestState) => {
      const { found, requests } = await search(createdIn, near, oldestState);
      expect(found).to.equal(createdIn > oldestState ? createdIn : undefined);
      expect(requests).to.be.at.most(Math.ceil(Math.log2(HEAD)) + 3);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it("costs the same at any age for contracts that were deployed together", async () => {
    const costs = [];
    for (const near of [HEAD - 100, 1_000_000, 100]) costs.push((await search(near - 2, near)).requests);
    expect(costs).to.deep.equal([6, 6, 6]);
  });
});
