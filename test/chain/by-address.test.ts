import { expect } from "chai";
import { concat, getAddress, getCreate2Address, keccak256, toBeHex, ZeroAddress, ZeroHash } from "ethers";
import { readPinnedBuilds } from "../../scripts/pinned/builds.js";
import { readBanks } from "../../src/battles/files/banks.js";
import { blankCreationCode } from "../../src/chain/creation/blank.js";
import { Creator } from "../../src/chain/creator.js";
import { KNOWN_BUILDS } from "../../src/chain/evidence/known-builds.js";
import { send } from "../../src/chain/send.js";
import { stadiumAbi } from "../../src/draw/contracts.js";
import * as lib from "../../src/index.js";
import * as operate from "../../src/operate.js";
import { checksumOf } from "../../src/registry/protocols.js";
import { outcomeOf } from "../../web/worker/outcome.js";
import { create, deployFirstBuild, FIRST_BUILD } from "../support/first-build.js";
import { plantersChain } from "../support/planting.js";
import { withoutHistory } from "../support/pruned.js";
import { firstRoundIn } from "../support/rounds.js";

const { audit, checkEvidence, formatEvidence, readEvidence, rebuildWorld, verify, verifyAgainstChain, verifyEvent } =
  lib;
const { advanceDay, attach, deploy, deployArena, deployBook, Session } = operate;
const { contracts: BUILD } = readPinnedBuilds().at(-1);
const OF_A_DAY = ["Stadium", "Matchmaker", "Arena", "Gladiators", "Signers"];
const banks = await readBanks();

const having = (status, { creations }) =>
  creations.filter((each) => each.status === status).map((each) => each.contract);
const resealed = (evidence, changes) => ({
  ...evidence,
  ...changes,
  checksum: checksumOf({ ...evidence, ...changes }),
});

function expectGenuine(report, contracts = OF_A_DAY) {
  expect([report.verdict, having("genuine", report)], report.reason).to.deep.equal(["verified", contracts]);
}

function expectUnproved(report, contracts) {
  expect([report.verdict, having("not checked", report)]).to.deep.equal(["incomplete", contracts]);
  expect(report.reason).to.match(/^Neither the address nor this source shows the creation .* --creation/);
}

describe("a creation of the second build", () => {
  const chain = plantersChain();
  let pruned, honest, query, evidence;

  async function dayOf(address) {
    await chain.wait(2);
    return { address, day: await advanceDay(await Session.open(await attach(chain.rpc, address), chain.account)) };
  }

  before(async () => {
    // A word's proof is in the transaction that brought it.
    pruned = withoutHistory(chain.rpc, ({ to }) => to === chain.oracle.coordinator.toLowerCase());
    honest = await deploy(chain.account, { oracle: chain.oracle, battles: { banks } });
    query = await dayOf(honest.addresses.stadium);
    ({ evidence } = await verify(chain.rpc, { ...query, forFile: true }));
  });

  describe("through a Creator", () => {
    it("is proved with no request, on a node that has no old state, blocks or creating transactions", async () => {
      const { report } = await verify(pruned, query);
      expectGenuine(report);
      expect(report.checks[0].detail).to.contain("the Gladiators and the Signers, as their addresses show");
      expect(report.creations[0]).to.deep.equal({
        ...{ contract: "Stadium", address: query.address.toLowerCase(), status: "genuine" },
        ...{ blockNumber: Number(await honest.stadium.deployedIn()), transactionHash: null },
      });
      expectGenuine(await audit(pruned, query));
      expectGenuine(await rebuildWorld(pruned, query));
      expectGenuine(await verifyAgainstChain(pruned, evidence));
      expect(pruned.refused).to.deep.equal([]);
    });

    it("is proved by a file's addresses, whatever the file says of it, and for the page", () => {
      expect(evidence.creations).to.deep.equal([]);
      const report = checkEvidence(readEvidence(formatEvidence(evidence)));
      expectGenuine(report);
      expect(outcomeOf(report, String, []).uncheckedCreations).to.deep.equal([]);
      const creations = [{ address: evidence.matchmaker, blockNumber: 9, transactionHash: null, codeHash: null }];
      expect(checkEvidence(resealed(evidence, { creations })).creations).to.deep.equal(report.creations);
    });

    it("is proved for a RoundBook", async () => {
      const { book } = await deployBook(chain.account, { oracle: chain.oracle });
      const { report, evidence } = await verifyEvent(pruned, await firstRoundIn(chain.account, book.address));
      expectGenuine(report, ["RoundBook"]);
      expectGenuine(checkEvidence(evidence), ["RoundBook"]);
    });

    it("needs no proof of Gladiators that another deployment made, and says so", async () => {
      const battles = { banks, rules: await honest.arena.rules() };
      const { addresses } = await deploy(chain.account, { oracle: chain.oracle, battles });
      const other = await dayOf(addresses.stadium);
      const { report } = await verify(pruned, other);
      expect([report.verdict, having("not checked", report)]).to.deep.equal(["verified", ["Gladiators"]]);
      expectGenuine((await verify(chain.rpc, other)).report);
    });
  });

  describe("that its address does not prove", () => {
    let created, account;
    beforeEach(() => {
      created = [];
      account = { ...chain.account, onCreated: (contract) => created.push(contract) };
    });

    it("is proved by transactions with plain arguments, and is never verified without them", async () => {
      const { addresses } = await deployFirstBuild(account, { oracle: chain.oracle, battles: { banks } }, BUILD);
      const plain = await dayOf(addresses.stadium);
      const { report, evidence } = await verify(chain.rpc, { ...plain, forFile: true });
      expectGenuine(report);
      expectGenuine(checkEvidence(evidence));
      expectGenuine(
        (
          await verify(
            withoutHistory(chain.rpc, () => true),
            { ...plain, creations: created },
          )
        ).report,
      );

      const blind = (await verify(pruned, plain)).report;
      expect([blind.code, blind.advice]).to.satisfy(
        ([code, advice]) => code === "creation.unproved" && /hashes/.test(advice),
      );
      for (const report of [
        blind,
        await audit(pruned, plain),
        await rebuildWorld(pruned, plain),
        await verifyAgainstChain(pruned, evidence),
        checkEvidence(resealed(evidence, { creations: [] })),
      ])
        expectUnproved(report, OF_A_DAY);

      for (const [index, contract] of OF_A_DAY.entries()) {
        const { verdict } = checkEvidence(resealed(evidence, { creations: evidence.creations.toSpliced(index, 1) }));
        expect(verdict, contract).to.equal(contract === "Gladiators" ? "verified" : "incomplete");
      }
    });

    it("is proved by the call to a Creator, if a studio's own compilation has other metadata", async () => {
      const bytecode = BUILD.RoundBook.bytecode.replace(/(?<=697066735822)[0-9a-f]{68}/, "ab".repeat(34));
      const creator = await Creator.deploy(account);
      const address = await creator.create({ ...BUILD.RoundBook, bytecode }, toBeHex(chain.oracle.coordinator, 32));
      await chain.wait(1);
      const event = await firstRoundIn(chain.account, address);
      const { report } = await verifyEvent(chain.rpc, event);
      expectGenuine(report, ["RoundBook"]);
      expect(report.creations[0].transactionHash).to.equal(created.at(-1).transactionHash);
      expectUnproved((await verifyEvent(pruned, event)).report, ["RoundBook"]);
    });
  });

  describe("by a deployer who cheats", () => {
    /** Genuine code over a model's storage, at an address where other code ran first and may have logged. */
    async function plantStadium(creatorFor, logs = []) {
      const [plot, since] = [await chain.plot(), await chain.head()];
      if (logs.length > 0) await plot.plant({ logs });
      const matchmaker = await chain.create("Matchmaker", plot.address, chain.oracle.coordinator, 0, 0, chain.vrf);
      await chain.addConsumer(matchmaker.target);
      const model = await deploy(chain.account, { oracle: chain.oracle });
      await chain.call(model.stadium.enroll, 0, [1, 2, 3, 4]);
      const storage = await chain.storageOf(model.addresses.stadium, since);
      const creator = await creatorFor(plot, model);
      const immutables = { creator, matchmaker: matchmaker.target, deployedIn: (await chain.head()) + 1 };
      await plot.plant({ storage, template: model.addresses.stadium, build: KNOWN_BUILDS.at(-1).stadium, immutables });
      return dayOf(plot.address);
    }

    const lock = stadiumAbi.encodeEventLog("Locked", [1, ZeroAddress, 1, 1]);
    for (const [cheat, creatorFor, logs] of [
      ["names a genuine Creator that did not make it", (_, model) => model.stadium.creator()],
      ["names the factory that made it with salt 0, after logs at its address", (plot) => plot.planter, [lock]],
    ])
      it(`is not verified if the Stadium ${cheat}`, async () => {
        const planted = await plantStadium(creatorFor, logs);
        const { report, evidence } = await verify(chain.rpc, { ...planted, forFile: true });
        for (const each of [report, checkEvidence(evidence)])
          expect([each.verdict, each.code, having("other", each)]).to.deep.equal([
            "incomplete",
            "creation.other-creation",
            ["Stadium"],
          ]);
        expectUnproved((await verify(pruned, planted)).report, ["Stadium", "Matchmaker"]);

        // Its file may claim any creation. A node that cannot show one does not take the file's word.
        const codeHash = `0x${KNOWN_BUILDS.at(-1).stadium.creation.hash}`;
        const [stadium, matchmaker] = evidence.creations;
        const creations = [{ ...stadium, transactionHash: matchmaker.transactionHash, codeHash }, matchmaker];
        expectUnproved(await verifyAgainstChain(pruned, resealed(evidence, { creations })), ["Stadium", "Matchmaker"]);
      });

    it("is not verified with planted Signers, nor does a file get past by hiding or ageing their code", async () => {
      const [plot, template] = [await chain.plot(), await honest.arena.signers()];
      await plot.plant({ storage: [[1, 1]], template });
      const { addresses } = await deploy(chain.account, {
        oracle: chain.oracle,
        battles: { banks, signers: plot.address },
      });
      const { report, evidence } = await verify(pruned, { ...(await dayOf(addresses.stadium)), forFile: true });
      expectUnproved(report, ["Signers"]);
      for (const signers of ["0x", readPinnedBuilds()[0].contracts.Signers.deployedBytecode]) {
        const battles = { ...evidence.battles, code: { ...evidence.battles.code, signers } };
        const { verdict, reason } = await verifyAgainstChain(pruned, resealed(evidence, { battles }));
        expect([verdict, reason]).to.deep.equal(["mismatch", "The code in the file is not the code on the chain."]);
      }
    });

    it("gets no benefit of the doubt for planted Signers of the first build", async () => {
      const [plot, template] = [await chain.plot(), await create(chain.account, FIRST_BUILD.Signers, query.address)];
      await plot.plant({ storage: [[1, 1]], template });
      const battles = { banks, signers: plot.address };
      const { addresses } = await deploy(chain.account, { oracle: chain.oracle, battles });
      expectUnproved((await verify(pruned, await dayOf(addresses.stadium))).report, ["Signers"]);
    });

    it("is not verified with a planted Arena, as a day or as a world", async () => {
      const [plot, since] = [await chain.plot(), await chain.head()];
      const model = await deployArena(await deploy(chain.account, { oracle: chain.oracle }), chain.account, { banks });
      const template = model.addresses.arena;
      await plot.plant({ storage: await chain.storageOf(template, since), template });
      await chain.addConsumer(plot.address);
      const planted = await dayOf(plot.address);
      expectUnproved((await verify(pruned, planted)).report, ["Arena"]);
      expectUnproved(await rebuildWorld(pruned, planted), ["Arena"]);
    });

    it("is a mismatch if a file has other code than the chain for any contract", async () => {
      const withOtherMetadata = (code) => code.replace(/(?<=697066735822)[0-9a-f]{68}/, "ab".repeat(34));
      const change = (code, name) => ({ code: { ...code, [name]: withOtherMetadata(code[name]) } });
      const { code, battles } = evidence;
      for (const changes of [
        ...Object.keys(code).map((name) => change(code, name)),
        ...Object.keys(battles.code).map((name) => ({ battles: { ...battles, ...change(battles.code, name) } })),
      ])
        expect((await verifyAgainstChain(pruned, resealed(evidence, changes))).verdict).to.equal("mismatch");
    });

    it("gains nothing from a Creator of its own, which cannot make other code pass for the blank one", async () => {
      // It creates what it is sent with salt 0, and answers `arguments()` with the coordinator.
      const answer = ["0x5b60205f526020602052", "0x73", chain.oracle.coordinator, "0x60405260605ff3"];
      const runtime = concat(["0x60043614601157365f5f375f365f5ff500", ...answer]);
      const size = toBeHex((runtime.length - 2) / 2, 1);
      const data = concat(["0x60", size, "0x8060095f395ff3", runtime]);
      const { contractAddress: creator } = await send(chain.account, { data });
      const eventFrom = async (code) => {
        await send(chain.account, { to: creator, data: code, spareGas: 4_000_000 });
        const address = getCreate2Address(creator, ZeroHash, keccak256(code));
        expect(await (await chain.at("RoundBook", address)).creator()).to.equal(getAddress(creator));
        return (await verifyEvent(pruned, await firstRoundIn(chain.account, address))).report;
      };
      const blank = blankCreationCode(BUILD.RoundBook);
      expectGenuine(await eventFrom(blank), ["RoundBook"]);
      expectUnproved(await eventFrom(concat([blank, "0x00"])), ["RoundBook"]);
    });
  });
});
