import { expect } from "chai";
import { checksummed } from "../../../src/core/wallets.js";
import { checkDraw } from "../../../src/draw/checks/check.js";
import { apartReportOf, warningsOfGroups } from "../../../src/draw/checks/groups.js";
import { withTags } from "../../../src/draw/checks/owners.js";
import {
  audit,
  checkEvidence,
  drawApart,
  formatEvidence,
  parseEvidence,
  verifyAgainstChain,
} from "../../../src/index.js";
import { DAY, ethers, MIN_WORK, MUCH_WORK, range, rpc, setUp, time } from "../../support/chain.js";
import { topicOf } from "../../support/events.js";
import { forged, statusesOf, reportOnForged, setField } from "../../support/evidence.js";
import { deployFirstBuild } from "../../support/first-build.js";
import { fromRequest, playApart, setUpOwners, untilRequest, wallet } from "../../support/kept-apart.js";
import { nodeThat } from "../../support/node-that.js";
import { cautionsOf, textOf, verifyDay } from "./support.js";

async function reopen({ stadium }) {
  await stadium.reopen(MUCH_WORK);
  await time.increase(2);
}

describe("verifying a draw that keeps owners apart", () => {
  for (const [level, order, work] of [
    ["trace", "stored", MUCH_WORK],
    ["compact", "recomputed", MUCH_WORK],
  ])
    it(`replays it at the level ${level} with the order ${order}, where every match of one owner is avoided`, async () => {
      const world = await setUpOwners([range(1, 11), range(2n ** 200n, 10)], { level, order });
      const day = await playApart(world, work);
      const { report } = await verifyDay(world);
      expect([report.verdict, report.reason]).to.deep.equal(["verified", null]);
      expect(report.draws[0]).to.deep.include({ drawVersion: 2, order });
      expect(report.draws[0].replay.matches).to.deep.equal((await world.pairing(day)).matches);
      expect(textOf(report)).to.contain("No match is between players of one owner.");
      expect(report.notices.map(({ kind }) => kind))
        .to.not.include("classic apart")
        .and.not.include("late owners");
    });

  it("gives notice of the rule classic, and of owners who were frozen after the Stadium had reopened", async () => {
    const world = await setUpOwners([range(1, 3), range(4, 3)], { rule: "classic" });
    await world.stadium.lock();
    await world.freeze();
    await time.increase(DAY);
    await reopen(world);
    await world.freezeOwners(1n);
    await fromRequest(world, 1n);
    const { report, evidence } = await verifyDay(world);
    for (const each of [report, checkEvidence(evidence), await audit(rpc, { address: world.stadium.target })]) {
      expect(each.verdict).to.equal("verified");
      expect(each.notices.map(({ kind }) => kind)).to.include.members(["classic apart", "late owners"]);
      expect(textOf(each)).to.contain("owners were still frozen in block").and.contain("reaches who meets whom");
    }
  });

  it("is incomplete until the last owner is frozen, and a file from then agrees with the chain later", async () => {
    const world = await setUpOwners([range(1, 40), range(41, 40)]);
    await world.stadium.lock();
    await world.freeze();
    const files = [];
    do {
      const { report, evidence } = await verifyDay(world);
      expect([report.verdict, report.code]).to.deep.equal(["incomplete", "owners.under-way"]);
      files.push(evidence);
      await world.matchmaker.freezeOwners(1, 0, MIN_WORK);
    } while ((await world.matchmaker.apartOf(1, 0)).frozen < 80n);
    await fromRequest(world, 1n);
    expect(files.length).to.be.above(1);
    for (const file of files) expect((await verifyAgainstChain(rpc, file)).checks[0].code).to.equal("chain.holds");
  });

  it("has no owners to check in a venue of one", async () => {
    const world = await setUpOwners([[1n]]);
    await world.finish(await untilRequest(world));
    const { report } = await verifyDay(world);
    expect([report.verdict, report.draws[0].apart, statusesOf(report).owners]).to.deep.equal([
      "verified",
      null,
      undefined,
    ]);
  });

  describe("with an owner of over half, frozen and drawn in small steps", () => {
    let world, report, honest;
    before(async () => {
      world = await setUpOwners([range(1, 61), range(100, 20), range(200, 10)]);
      await world.token.burn(100);
      const day = await untilRequest(world, MIN_WORK);
      // What becomes of a token afterwards has no bearing.
      await world.token.burn(1);
      await fromRequest(world, day, MIN_WORK);
      ({ report, evidence: honest } = await verifyDay(world, { forFile: true }));
    });

    it("says how many matches could not be avoided and whose, from the chain, a file, and both", async () => {
      const file = parseEvidence(formatEvidence(honest));
      const source = world.token.target.toLowerCase();
      const largest = { address: wallet(0), name: null, size: 61 };
      for (const each of [report, checkEvidence(file), await verifyAgainstChain(rpc, file)]) {
        expect([each.verdict, each.reason, cautionsOf(each), each.gate]).to.deep.equal(["verified", null, [], null]);
        expect(each.draws[0].apart).to.deep.equal({
          ...{ source, isToken: true, groups: 3, ungrouped: 1, largest, inside: 15, sharedTags: [] },
        });
        expect(textOf(each))
          .to.contain(
            `By the word of the token ${world.token.target}: 3 owners, and 1 player with none. The largest, ${checksummed(wallet(0))}, has 61 players.`,
          )
          .and.contain("15 matches are between them")
          .and.contain(`- that ${world.token.target} told the truth`);
      }
    });

    it("tells a player their owner, and whether their match is one of those", () => {
      const { matches } = report.draws[0].replay;
      const [[inside], outside] = [
        matches.find(([a, b]) => a < 100n && b < 100n),
        matches.flat().find((id) => id >= 200n),
      ];
      const of = (player) => checkEvidence(honest, "chain", { player });
      expect(of(inside).player.apart).to.deep.include({ inside: true, group: report.draws[0].apart.largest });
      expect(textOf(of(inside))).to.match(/Opponent's owner +The same\. .* 15 such matches could not be avoided/);
      expect(of(outside).player.apart).to.deep.equal({
        ...{ inside: false, group: { address: wallet(2), name: null, size: 10 } },
        opponentGroup: report.draws[0].apart.largest,
      });
      expect(textOf(of(100n))).to.match(/Owner +None was named/);
    });

    it("is incomplete without any one log of the owners", async () => {
      const pages = honest.draws[0].logs.filter(({ topics }) => topics[0] === topicOf("OwnersFrozen"));
      expect(pages.length).to.be.above(2);
      for (const { data } of pages) {
        const dropping = nodeThat(rpc, "eth_getLogs", (logs) => logs.filter((log) => log.data !== data));
        expect((await verifyDay(world, {}, dropping)).report).to.include({
          verdict: "incomplete",
          code: "owners.missing",
        });
      }
    });

    const first = (logsOf) => logsOf("OwnersFrozen")[0];
    for (const [what, change, code, reason] of [
      ["another owner", ({ logsOf }) => setField(first(logsOf), 4, 7n), "owners", "not to their commitment"],
      ["another salt", ({ state }) => (state.apart.salt = `0x${"1".repeat(16)}`), "owners", "not to their commitment"],
      ["a wrong link", ({ logsOf }) => setField(first(logsOf), 1, 1n), "owners", "The block of the log before"],
      ["no owners", ({ state }) => (state.apart = null), "owners", "only 0 of 91 players"],
      [
        "owners before the roster",
        ({ logsOf, state }) => Object.assign(first(logsOf), { blockNumber: state.lockedIn, logIndex: 9 }),
        "owners",
        "before the roster",
      ],
      [
        "owners after the request",
        ({ state }) => (state.apart.frozenIn = state.requestedIn + 1),
        "owners",
        "after the request",
      ],
      [
        "fewer matches inside, by the state",
        ({ state }) => state.apart.inside--,
        "replay",
        "14 by the contract and 15",
      ],
      [
        "fewer matches inside, by the log",
        ({ logsOf }) => setField(logsOf("KeptApart")[0], 0, 0n),
        "replay",
        "0 by the logs and 15",
      ],
      ["no keeping apart", ({ settings, state }) => (settings.owners = state.apart = null), "replay", ""],
    ])
      it(`is a mismatch for a file with ${what}`, () => {
        const found = reportOnForged(honest, change);
        expect(found).to.include({ verdict: "mismatch", code: `${code}.mismatch` });
        expect(found.reason).to.contain(reason);
      });

    it("exposes a file with another source, order or commitment to the chain", async () => {
      for (const [change, reason] of [
        [({ settings }) => (settings.owners = wallet(9)), "the setting owners"],
        [({ settings }) => (settings.order = "recomputed"), "the setting order"],
        [({ settings, state }) => (settings.owners = state.apart = null), "the setting owners is none by the file"],
        [({ state }) => (state.apart.commitment = ethers.id("other")), "the owners' commitment"],
      ])
        expect(await verifyAgainstChain(rpc, forged(honest, change)))
          .to.include({ code: "chain.mismatch" })
          .and.satisfy((found) => found.reason.includes(reason));
    });

    describe("if two of its owners had one tag", () => {
      /** As if the contract had been told of these owners, and their tags were those that it drew with. */
      const reportIf = (ownersOf, evidence = honest) =>
        checkDraw(evidence, evidence.draws[0], undefined, (frozen) => ({
          ...withTags(frozen),
          owners: ownersOf(frozen.owners),
        })).report;
      const withStranger = (ids) => (owners) =>
        owners.map((owner, position) => (ids.includes(report.draws[0].replay.roster[position]) ? wallet(9) : owner));
      // Neither owner has over half then, so these matches of the stranger's could have been avoided.
      const halved = (owners) =>
        withStranger(report.draws[0].replay.matches.filter(([a, b]) => a < 100n && b < 100n).flat())(owners);

      it("is not verified where that changed the matches, and is no mismatch", () => {
        const { verdict, checks, apart } = reportIf(halved);
        expect([verdict, checks.at(-1).code]).to.deep.equal(["incomplete", "replay.shared-tag"]);
        expect(apart.sharedTags.flat()).to.have.members([wallet(9), wallet(0)]);
      });

      it("is verified where it changed nothing", () => {
        const { roster, word, matches, bye } = report.draws[0].replay;
        const owners = roster.map((id) => (id === 100n ? null : wallet(Number(id / 100n))));
        const harmless = [...range(101, 19), ...range(200, 10)].find((id) => {
          const drawn = drawApart(roster, withStranger([id])(owners), word);
          return String([drawn.matches, drawn.bye]) === String([matches, bye]);
        });
        const { verdict, apart } = reportIf(withStranger([harmless]));
        expect([verdict, apart.sharedTags.length]).to.deep.equal(["verified", 1]);
      });

      it("is still a mismatch for other matches than the tags give", () => {
        const rigged = forged(honest, ({ state }) => state.result.matches.reverse());
        expect(reportIf(halved, rigged).verdict).to.equal("mismatch");
      });
    });

    it("refuses a file that lacks a field of its version", () => {
      expect(() => forged(honest, ({ state }) => delete state.apart)).to.throw("damaged at draws.0.state.apart");
      expect(() => forged(honest, ({ settings }) => delete settings.owners)).to.throw("damaged at settings.0.owners");
      expect(() => forged(honest, ({ draw }) => (draw.drawVersion = 1))).to.throw("damaged at settings.0.order");
    });
  });

  it("takes owners who share a tag for one, and gives notice of it", () => {
    // Seventeen owners have sixteen tags of one digit between them.
    const owners = range(0, 17).flatMap((number) => [wallet(number), wallet(number)]);
    const frozen = { owners, salt: `0x${"0".repeat(16)}`, pages: [] };
    expect(apartReportOf(withTags(frozen), [], wallet(99)).sharedTags).to.deep.equal([]);

    const tagged = withTags(frozen, 1);
    const apart = apartReportOf(tagged, [], wallet(99));
    expect(apart.sharedTags).to.have.length(17 - new Set(tagged.groups).size);
    for (const [one, other] of apart.sharedTags) {
      expect(one).not.to.equal(other);
      expect(tagged.groups[owners.indexOf(one)]).to.equal(tagged.groups[owners.indexOf(other)]);
    }
    const [{ kind, detail }] = warningsOfGroups([{ day: 1n, venue: 0, apart }]);
    expect([kind, detail.includes(checksummed(apart.sharedTags[0][1]))]).to.deep.equal(["shared tag", true]);
  });
});

describe("a deployment that keeps owners apart on some days", () => {
  let world;
  before(async () => {
    const gate = await ethers.deployContract("FickleGate");
    world = { ...(await setUpOwners([range(1, 2), range(3, 2)], { gate: gate.target })), gate };
    for (let day = 1; day <= 4; day++) await playApart(world).then(() => reopen(world));
    await world.matchmaker.configureDraw(0, 0, world.vrf, 0, ethers.ZeroAddress);
    for (let day = 5; day <= 6; day++) await world.playDay().then(() => reopen(world));
  });

  it("is cautioned against on the day that it stops, and in an audit, and keeps a warning after that", async () => {
    const [four, five, six] = await Promise.all(
      [4n, 5n, 6n].map(async (day) => (await verifyDay(world, { day })).report),
    );
    const all = await audit(rpc, { address: world.stadium.target });
    expect([four, five, six, all].map((report) => [report.verdict, ...cautionsOf(report)].join())).to.deep.equal([
      ...["verified", "verified,groups-source-changed", "verified", "verified,groups-source-changed"],
    ]);
    expect(textOf(all)).to.contain(`For day 5 the operator changed it from ${world.token.target} to none`);
    expect(textOf(six)).to.contain(`owners from ${world.token.target.toLowerCase()} to none`);
    expect(all.draws.map(({ apart }) => apart?.groups)).to.deep.equal([2, 2, 2, 2, undefined, undefined]);
  });

  it("has its gate named", async () => {
    for (const report of [(await verifyDay(world)).report, await audit(rpc, { address: world.stadium.target })]) {
      expect(report.gate).to.equal(world.gate.target.toLowerCase());
      expect(textOf(report)).to.contain(`the gate ${world.gate.target}, which decides who may enter`);
    }
  });

  it("takes as many requests for a later day as for an earlier one", async () => {
    const requestsFor = async (day) => {
      let count = 0;
      await verifyDay(world, { day }, { request: (call) => (count++, rpc.request(call)) });
      return count;
    };
    expect(await requestsFor(4n)).to.equal(await requestsFor(2n));
  });
});

describe("the version of a draw", () => {
  const asVersion =
    (drawVersion) =>
    ({ draw, state, settings }) => {
      const [none, order, groupNames] = drawVersion === 2 ? [null, "stored", []] : [];
      Object.assign(settings, { order, owners: none });
      Object.assign(state, { apart: none });
      Object.assign(draw, { drawVersion, groupNames });
    };

  for (const [version, options] of [
    [1, { deployWith: deployFirstBuild }],
    [2, {}],
  ])
    it(`is ${version} in the evidence of that build, and no other goes with its code`, async () => {
      const world = await setUp({ players: range(1, 5), ...options });
      await world.playDay();
      const { report, evidence } = await verifyDay(world);
      expect([report.verdict, evidence.draws[0].drawVersion]).to.deep.equal(["verified", version]);
      expect(forged(evidence, asVersion(version))).to.deep.equal(evidence);
      expect(reportOnForged(evidence, asVersion(3 - version))).to.include({
        verdict: "mismatch",
        code: "code.mismatch",
      });
    });
});
