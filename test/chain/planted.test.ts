import { expect } from "chai";
import { AbiCoder, concat, getCreateAddress, keccak256, solidityPacked, toBeHex, ZeroAddress } from "ethers";
import { formatTag } from "../../src/book/contract.js";
import { stadiumAbi } from "../../src/draw/contracts.js";
import { attach, advanceDay, Session } from "../../src/operate.js";
import { send } from "../../src/chain/send.js";
import { nonceOf } from "../../src/chain/submit.js";
import { readBanks } from "../../src/battles/files/banks.js";
import { encodeRecord } from "../../src/swiss/rules/record.js";
import { hashWords } from "../../src/core/words.js";
import * as lib from "../../src/index.js";
import { checksumOf } from "../../src/registry/protocols.js";
import { KNOWN_BUILDS } from "../../src/chain/evidence/known-builds.js";
import { deployFirstBuild, FIRST_BUILD } from "../support/first-build.js";
import { plantersChain } from "../support/planting.js";
import { withStateOfLast } from "../support/pruned.js";
import { eventOf } from "../swiss/support.js";

const { audit, checkEvidence, commitmentOf, drawOrder, formatEvidence, idOfName, readEvidence, rebuildWorld } = lib;
const { verify, verifyAgainstChain, verifyEvent } = lib;
const [BUILD] = KNOWN_BUILDS;
const WORK = 2_000_000;

/** Everything else holds, so only the creation stands between this and `verified`. */
function expectRefusedForCreation(report, contract, reason) {
  const units = [report, ...report.draws, report.battles ?? [], report.event?.roundReports ?? []].flat();
  const faults = units.flatMap(({ checks }) => checks).filter(({ status, inScope }) => inScope && status !== "passed");
  expect(faults.map(({ name }) => name)).to.deep.equal(["creation"]);
  expect(report.verdict).to.equal("incomplete");
  expect(report.reason).to.match(reason).and.include(`The ${contract} at`);
  expect(report.creations.filter(({ status }) => status === "other").map((each) => each.contract)).to.deep.equal([
    contract,
  ]);
}

describe("genuine code of the first build, from a deployer who cheats", () => {
  const chain = plantersChain({ build: FIRST_BUILD });

  async function matchmakerFor(stadium) {
    const matchmaker = await chain.create("Matchmaker", stadium, chain.oracle.coordinator, 0, 0, chain.vrf);
    await chain.addConsumer(matchmaker.target);
    return matchmaker;
  }

  async function stadiumFor(matchmaker, roles = {}) {
    const stadium = await chain.create("Stadium", {
      ...{ operator: chain.account.address, matchmaker, token: ZeroAddress, game: ZeroAddress, venueNames: [""] },
      ...{ firstDay: 1, firstLockTime: 1, period: 86_400, minOpenWindow: 1, timeout: 43_200, ...roles },
    });
    await chain.wait(2);
    return stadium;
  }

  const addressAfter = async (transactions) =>
    getCreateAddress({ from: chain.account.address, nonce: (await nonceOf(chain.account, "pending")) + transactions });

  async function honestStadium(roles) {
    return stadiumFor((await matchmakerFor(await addressAfter(2))).target, roles);
  }

  async function draw(address) {
    const session = await Session.open(await attach(chain.rpc, address), chain.account);
    return advanceDay(session, { day: 1n, force: true });
  }

  describe("with a starting order that is chosen after the word", () => {
    // Whichever seat the word puts opposite the first, one of these has Dee in it.
    const ORDERS = ["Ada Ben Cy Dee", "Ada Cy Dee Ben", "Ada Dee Ben Cy"].map((order) => order.split(" "));
    let address, matchmaker, evidence, report;

    function logsOfRoster(names) {
      const [group, ids] = [512, concat(names.map((name) => toBeHex(idOfName(name), 32)))];
      const entries = solidityPacked(["uint16", "uint256"], [group, 2 ** names.length - 1]);
      const commitment = keccak256(concat([toBeHex(0, 32), entries, ids]));
      return [
        stadiumAbi.encodeEventLog("LargeIdsFrozen", [1, 0, group, ids]),
        stadiumAbi.encodeEventLog("RosterFrozen", [1, 0, 0, entries, commitment, 0, 0]),
      ];
    }

    /** That of an ordinary Stadium which froze this order, pointed at the logs that were left earlier. */
    async function storageFor(names, { dueAt, lockedIn, frozenIn }) {
      const since = await chain.head();
      const model = await honestStadium();
      await chain.call(model.enrollNames, 0, names);
      await chain.call(model.lock);
      await chain.call(model.freeze, 0, WORK);
      const [day, [page]] = [await model.dayRecord(1), await model.rosterPages(1, 0)];
      const times = (due, locked, block) => BigInt(due) | (BigInt(locked) << 48n) | (BigInt(block) << 96n);
      const storage = await chain.storageOf(model.target, since);
      for (const [slot, value] of storage) {
        const logged = times(day.dueAt, day.lockedAt, day.lockedIn);
        if (BigInt.asUintN(144, value) === logged) storage.set(slot, value - logged + times(dueAt, dueAt, lockedIn));
        if (BigInt.asUintN(160, value) === BigInt(page.code))
          storage.set(slot, BigInt.asUintN(208, value) | (BigInt(frozenIn) << 208n));
      }
      return { storage, template: model.target };
    }

    before(async () => {
      const plot = await chain.plot();
      [address, matchmaker] = [plot.address, await matchmakerFor(plot.address)];
      const dueAt = await chain.now();
      const lockedIn = await plot.plant({ logs: [stadiumAbi.encodeEventLog("Locked", [1, address, dueAt, 1])] });
      const blocks = [];
      for (const names of ORDERS) blocks.push(await plot.plant({ logs: logsOfRoster(names) }));
      await plot.poseAsStadium(await matchmaker.requestWord.populateTransaction(1, 0));
      await chain.answer(matchmaker.wordOf(1, 0));

      const seats = [...drawOrder(4, (await matchmaker.wordOf(1, 0)).value)];
      const chosen = ORDERS.findIndex((names) => names[seats[seats.indexOf(0) ^ 1]] === "Dee");
      await plot.plant({
        ...(await storageFor(ORDERS[chosen], { dueAt, lockedIn, frozenIn: blocks[chosen] })),
        ...{ build: BUILD.stadium, immutables: { matchmaker: matchmaker.target, deployedIn: lockedIn } },
      });
      await chain.call(matchmaker.advance, 1, 0, WORK);
      ({ report, evidence } = await verify(chain.rpc, { address, day: 1n, player: "Ada", forFile: true }));
    });

    it("gives Ada the opponent that the deployer wanted, and is not verified", async () => {
      expect(report.player.match.opponent).to.equal(idOfName("Dee"));
      expectRefusedForCreation(report, "Stadium", /has a log in block \d+, before its creation in block \d+/);
      expectRefusedForCreation(await audit(chain.rpc, { address }), "Stadium", /before its creation/);
    });

    it("is not verified through a node without old state either, since its code names a block", async () => {
      const { report } = await verify(withStateOfLast(chain.rpc, 1), { address, day: 1n });
      expectRefusedForCreation(report, "Stadium", /not created by a transaction that shows its creation code/);
    });

    it("is not verified from its file, also against a node that cannot show the creation", async () => {
      const file = readEvidence(formatEvidence(evidence));
      expectRefusedForCreation(checkEvidence(file), "Stadium", /before its creation/);
      const node = withStateOfLast(chain.rpc, 1);
      const withoutBlocks = { request: async (call) => (call.params[1] === true ? null : node.request(call)) };
      expectRefusedForCreation(await verifyAgainstChain(withoutBlocks, file), "Stadium", /before its creation/);
    });

    it("is exposed by the chain if its file leaves the creation out, or claims a genuine one", async () => {
      const [stadium, other] = evidence.creations;
      const codeHash = `0x${BUILD.stadium.creation.hash}`;
      const blockNumber = evidence.draws[0].state.lockedIn;
      for (const creations of [[], [{ ...stadium, blockNumber, transactionHash: other.transactionHash, codeHash }]]) {
        const file = { ...evidence, creations };
        file.checksum = checksumOf(file);
        expect(checkEvidence(file).verdict).to.equal("verified");
        expectRefusedForCreation(await verifyAgainstChain(chain.rpc, file), "Stadium", /before its creation/);
      }
    });
  });

  it("is not verified with a Stadium whose time-out is 136 years", async () => {
    const [plot, since] = [await chain.plot(), await chain.head()];
    const [matchmaker, model] = [await matchmakerFor(plot.address), await honestStadium()];
    await chain.call(model.enroll, 0, [1, 2, 3, 4]);
    const storage = await chain.storageOf(model.target, since);
    const immutables = { matchmaker: matchmaker.target, timeout: 2 ** 32 - 1, deployedIn: (await chain.head()) + 1 };
    await plot.plant({ storage, template: model.target, build: BUILD.stadium, immutables });
    await draw(plot.address);
    expect(await (await chain.at("Stadium", plot.address)).timeout()).to.equal(2n ** 32n - 1n);
    const { report } = await verify(chain.rpc, { address: plot.address, day: 1n });
    expectRefusedForCreation(report, "Stadium", /not created by a transaction that shows its creation code/);
  });

  it("is not verified with a Matchmaker from other creation code, though a plain transaction made it", async () => {
    const since = await chain.head();
    const model = await matchmakerFor(await addressAfter(4));
    const stores = [...(await chain.storageOf(model.target, since))].map(([slot, value]) =>
      concat(["0x7f", toBeHex(value, 32), "0x7f", toBeHex(slot, 32), "0x55"]),
    );
    // EXTCODECOPY of the model's whole code, and RETURN.
    const copy = concat(["0x73", model.target, "0x803b5f5f833c", "0x3b5ff3"]);
    const { contractAddress, hash } = await send(chain.account, { data: concat([...stores, copy]) });
    await chain.addConsumer(contractAddress);
    const stadium = await stadiumFor(contractAddress);
    await chain.call(stadium.enroll, 0, [1, 2, 3, 4]);
    const query = { address: stadium.target, day: await draw(stadium.target) };
    const reason = new RegExp(`other creation code than drawproof's, in transaction ${hash}`);
    expectRefusedForCreation((await verify(chain.rpc, query)).report, "Matchmaker", reason);

    const pruned = withStateOfLast(chain.rpc, 1);
    expect((await verify(pruned, query)).report.scope).to.include("CREATION NOT CHECKED of the Matchmaker");
    const hinted = await verify(pruned, { ...query, creations: [{ transactionHash: hash }] });
    expectRefusedForCreation(hinted.report, "Matchmaker", reason);
  });

  it("is not verified with an Arena whose first day has no time to reveal, as a day, an audit or a world", async () => {
    const DAYS = 2;
    const [plot, token] = [await chain.plot(), await chain.create("TestToken")];
    await chain.call(token.mint, chain.account.address, [1, 2]);
    const [since, battles] = [await chain.head(), { banks: await readBanks() }];
    const model = await deployFirstBuild(chain.account, { oracle: chain.oracle, token: token.target, battles });
    const { stadium } = model;
    await chain.call(stadium.enroll, 0, [1, 2]);
    await chain.wait(2);
    const storage = await chain.storageOf(model.addresses.arena, since);
    await draw(stadium.target);
    // Venue 0 fights and is unsettled, and both windows end together.
    const [record, until] = [hashWords(1, DAYS), BigInt((await chain.now()) + 3_600)];
    storage.set(record, 1n | (1n << 128n) | (until << 192n));
    storage.set(record + 1n, until | (BigInt((await chain.head()) + 1) << 48n));
    await plot.plant({ storage, template: model.addresses.arena });
    await chain.addConsumer(plot.address);

    const [address, arena] = [plot.address, await chain.at("Arena", plot.address)];
    await chain.call(arena.commitOwn, 1, 1, commitmentOf({ day: 1n, player: 1n, move: 5n, salt: toBeHex(7, 32) }));
    await chain.wait(3_600);
    await draw(address);
    expect(await arena.winnerOf(1, 0, 0)).to.deep.equal([true, 2n]);
    // The day's deadlines also contradict the Arena's code, which proves it wrong.
    for (const report of [
      (await verify(chain.rpc, { address, day: 1n })).report,
      await audit(chain.rpc, { address }),
    ]) {
      const other = report.creations.filter(({ status }) => status === "other").map(({ contract }) => contract);
      expect([report.verdict, other]).to.deep.equal(["mismatch", ["Arena"]]);
      expect(report.reason).to.include("The time to reveal is 0");
    }
    const world = await rebuildWorld(chain.rpc, { address });
    expect(world.verdict).to.equal("incomplete");
    expect(world.reason).to.match(/^The Arena at \w+ was not created by/);
  });

  it("is not verified with Signers that had signers from the start", async () => {
    const [plot, model] = [await chain.plot(), await chain.create("Signers", ZeroAddress)];
    await plot.plant({ storage: [[hashWords(1, 0), chain.account.address]], template: model.target });
    const battles = { banks: await readBanks(), signers: plot.address };
    const { addresses } = await deployFirstBuild(chain.account, { oracle: chain.oracle, battles });
    await chain.wait(2);
    const { report } = await verify(chain.rpc, { address: addresses.stadium, day: await draw(addresses.stadium) });
    expectRefusedForCreation(report, "Signers", /not created by/);
  });

  it("is not verified with a RoundBook that does not list the organiser's other tries", async () => {
    const [DIGESTS, EVENTS_OF] = [4, 5];
    const [plot, since, organiser] = [await chain.plot(), await chain.head(), chain.account.address];
    const model = await chain.create("RoundBook", chain.oracle.coordinator);
    const [tournament, format] = [eventOf(4, { title: "Cup" }), formatTag("swiss")];
    for (let tries = 0; tries < 3; tries++) await chain.call(model.register, format, 1, "Cup");
    const storage = await chain.storageOf(model.target, since);
    storage.delete(hashWords(BigInt(organiser), EVENTS_OF));
    const registration = AbiCoder.defaultAbiCoder().encode(
      ["uint256", "address", "uint256", "address", "bytes16", "uint16", "string"],
      [31337, plot.address, 2, organiser, format, 1, "Cup"],
    );
    storage.set(hashWords(0, hashWords(2, DIGESTS)), keccak256(registration));
    await plot.plant({ storage, template: model.target });
    await chain.addConsumer(plot.address);

    const book = await chain.at("RoundBook", plot.address);
    await chain.call(book.commit, 2, await book.headOf(2), 0, Buffer.from(encodeRecord(tournament)), chain.vrf);
    await chain.answer(book.wordOf(2, 1));
    const { report } = await verifyEvent(chain.rpc, { address: plot.address, event: 2 });
    expect(report.event.otherEventCount).to.equal(0);
    expectRefusedForCreation(report, "RoundBook", /not created by/);
  });
});
