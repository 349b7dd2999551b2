import { expect } from "chai";
import { withoutEstimates } from "../../../scripts/support/no-estimates.js";
import { readNames, readPlayersIn } from "../../../src/draw/lists.js";
import { matchVenues } from "../../../src/draw/operations/migrate/venues.js";
import { idOfName, InputError } from "../../../src/index.js";
import { migrate, Session } from "../../../src/operate.js";
import { account, alice, ethers, MUCH_WORK, networkHelpers, range, rpc, setUp } from "../../support/chain.js";
import { deployFirstBuild } from "../../support/first-build.js";
import { inProcess } from "../../support/in-process.js";
import { failureOf, scratchFolder } from "../../support/process.js";

const venueNames = ["Pit", "Sky"];
const standing = ({ deployment }) =>
  Promise.all(deployment.venueNames.map((_, venue) => readPlayersIn(deployment, venue)));
const reasons = ({ differences }) =>
  Object.fromEntries(differences.map(({ id, name, reason }) => [name ?? id, reason]));

/** A Stadium of the first build with players 1 to 3 in venue 0 and 4 to 6 in venue 1, and an empty successor. */
async function setUpBoth(ofBoth = {}, ofSuccessor = {}) {
  const old = await setUp({ deployWith: deployFirstBuild, venues: 2, venueNames, players: range(1, 3), ...ofBoth });
  await old.enroll(range(4, 3), 1);
  if (ofBoth.token) await old.stadium.finishImport();
  const next = await setUp({ venueNames, ...ofBoth, ...ofSuccessor });
  const run = async (options = {}, node = rpc, gasBudget = undefined) => {
    const session = await Session.open(next.deployment, withoutEstimates({ ...account, rpc: node }), { gasBudget });
    return { ...(await migrate(session, old.stadium.target, options)), sent: session.sent.length };
  };
  return { old, next, run };
}

async function setUpTokens(ofSuccessor = {}) {
  const token = await ethers.deployContract("TestToken");
  await token.mint(alice, range(1, 9));
  return { token, ...(await setUpBoth({ token: token.target }, ofSuccessor)) };
}

/** A node that runs `act` before it takes its nth transaction. */
function beforeSending(nth, act) {
  let count = 0;
  return {
    async request(call) {
      if (call.method === "eth_sendTransaction" && ++count === nth) await act();
      return rpc.request(call);
    },
  };
}

describe("matching a successor's venues", () => {
  const match = (old, successor, into = undefined, hasPlayers = () => true) =>
    matchVenues(old.split(","), successor.split(","), hasPlayers, into);

  it("goes by name, else by number, or as it is told", () => {
    expect(match("Pit,Sky,Sea", "SEA,Air,pit,New")).to.deep.equal([2, 1, 0]);
    expect(match(",", "Pit,Sky")).to.deep.equal([0, 1]);
    expect(match("Pit,Sky", "All", ["all", 0])).to.deep.equal([0, 0]);
  });

  it("refuses to guess, unless the venue is empty", () => {
    expect(() => match("Pit,Sky", "Pit")).to.throw(InputError, "1 (Sky) has nowhere to go: the successor has none");
    expect(() => match("Pit,Sky", "New,Pit")).to.throw("1 (Pit) also matches the old venue 0 (Pit)");
    expect(() => match("Pit", "Pit,pit")).to.throw("several");
    expect(() => match("Pit,Sky", "Pit", ["Pit"])).to.throw("has 2 venues, and --into lists 1");
    expect(match("Pit,Sky", "Pit", undefined, (venue) => venue === 0)).to.deep.equal([0, null]);
  });
});

describe("moving a roster to a successor", () => {
  const file = scratchFolder();

  it("carries ids and names to the venues of the same name, and then has nothing to send", async () => {
    const { old, next, run } = await setUpBoth({}, { venueNames: ["Sky", "Pit"] });
    await old.stadium.enrollNames(0, ["Zoë", "007"]);
    await old.enroll([2n ** 200n]);
    const before = await standing(old);
    expect(await run({ dryRun: true })).to.include({ sent: 0, matching: 0, complete: false });
    expect(await run()).to.deep.include({ into: [1, 0], added: 9, matching: 9, differences: [], complete: true });
    for (const [venue, players] of (await standing(next)).entries()) expect(players).to.have.members(before[1 - venue]);
    expect([...(await readNames(next.deployment, before[0])).values()]).to.deep.equal(["Zoë", "007"]);
    expect(await standing(old)).to.deep.equal(before);
    expect(await run()).to.include({ sent: 0, added: 0, matching: 9, complete: true });
  });

  it("ends the same wherever it was interrupted, and sends nothing twice", async () => {
    const { old, next, run } = await setUpBoth();
    await run();
    await old.stadium.unenroll([1]);
    await old.stadium.move(0, [4]);
    await old.enroll(range(2n ** 99n, 12), 1);
    await old.stadium.enrollNames(0, range(1, 5).map(String));
    const start = await networkHelpers.takeSnapshot();
    const whole = await run({}, rpc, 500_000);
    expect(whole).to.include({ added: 17, moved: 1, removed: 1, complete: true });
    expect(whole.sent).to.be.above(4);
    const ends = await standing(next);
    for (let nth = 2; nth <= whole.sent; nth++) {
      await start.restore();
      await failureOf(
        run(
          {},
          beforeSending(nth, () => Promise.reject(new InputError("Killed."))),
          500_000,
        ),
      );
      expect(await run({}, rpc, 500_000)).to.deep.include({ complete: true, differences: [] });
      expect(await standing(next)).to.deep.equal(ends);
      const arrivals = await next.stadium.queryFilter("PlayersEnrolled");
      expect(arrivals.flatMap(({ args }) => [...args.ids])).to.have.length(6 + 17);
    }
  });

  it("follows the old Stadium, but not over what the operator did by hand on the successor", async () => {
    const { old, next, run } = await setUpBoth();
    await run();
    await next.stadium.move(1, [1]);
    await next.stadium.unenroll([2, 4]);
    await next.enroll([7]);
    await old.stadium.move(0, [4, 5]);
    await old.stadium.unenroll([6]);
    expect(reasons(await run())).to.deep.equal({ 1: "kept", 2: "kept", 4: "kept" });
    expect(await standing(next)).to.deep.equal([[3n, 5n, 7n], [1n]]);
    await next.stadium.move(1, [5]);
    expect(await run()).to.include({ sent: 0, complete: true });
  });

  it("leaves out those whose removal is queued, but not one who enrolled after a removal that found nobody", async () => {
    const { old, next, run } = await setUpBoth();
    await old.stadium.queueRemovals([1]);
    await old.playDay();
    expect((await failureOf(run())).message).to.include("The old Stadium is not open");
    await old.stadium.reopen(MUCH_WORK);
    await old.stadium.queueRemovals([1, 2]);
    await old.stadium.move(1, [2]);
    await old.enroll([1]);
    expect(reasons(await run())).to.deep.equal({ 2: "leaving" });
    await old.stadium.queueRemovals([3]);
    expect(await run()).to.include({ removed: 1, complete: true });
    expect(await standing(next)).to.deep.equal([[1n], [4n, 5n, 6n]]);
  });

  it("lists whom the gate refuses, carries the rest, and takes them once it admits them", async () => {
    const gate = await ethers.deployContract("TestGate");
    const { old, next, run } = await setUpBoth({}, { gate: gate.target });
    await old.stadium.enrollNames(1, ["Ada", "Bo"]);
    const open = await networkHelpers.takeSnapshot();
    for (const id of [4, idOfName("Ada")]) await gate.ban(1, id);
    const first = await run();
    expect([reasons(first), first.added, first.complete]).to.deep.equal([{ 4: "refused", Ada: "refused" }, 6, false]);
    await old.stadium.move(0, [4, idOfName("Ada")]);
    expect(await run()).to.include({ added: 2, complete: true });

    await open.restore();
    const [yes, revert] = [1, 2];
    await gate.setAdmission(revert);
    expect(Object.values(reasons(await run()))).to.deep.equal(Array(8).fill("refused"));
    await gate.setAdmission(yes);
    await run();
    expect(await standing(next)).to.deep.equal(await standing(old));
  });

  it("fills a venue up to a gate's cap, and the others whole", async () => {
    const { old, next, run } = await setUpBoth({}, { gate: (await ethers.deployContract("CappingGate")).target });
    await old.enroll(range(7, 6));
    await old.enroll(range(13, 17), 1);
    const migration = await run();
    expect([migration.added, Object.values(reasons(migration))]).to.deep.equal([25, Array(4).fill("refused")]);
    expect((await standing(next)).map(({ length }) => length)).to.deep.equal([5, 20]);
  });

  it("leaves the import open while the gate refuses anybody, unless it is told to skip them", async () => {
    const gate = await ethers.deployContract("TestGate");
    const { run } = await setUpTokens({ gate: gate.target });
    await gate.ban(0, 2);
    expect(await run({ finishImport: true })).to.include({ added: 5, importing: true });
    expect(await run({ finishImport: true, skipRefused: true })).to.include({ importing: false, complete: false });
  });

  it("imports tokens but for the burnt, and leaves to their owners those that they have handled", async () => {
    const { token, old, next, run } = await setUpTokens();
    await token.burn(6);
    await next.stadium.connect(alice).enroll(1, [1]);
    const first = await run();
    expect([reasons(first), first.importing]).to.deep.equal([{ 1: "kept", 6: "burnt" }, true]);
    await next.stadium.connect(alice).unenroll([2]);
    await old.stadium.connect(alice).move(1, [2, 3]);
    const second = await run({ finishImport: true });
    expect([reasons(second), second.importing]).to.deep.equal([{ 1: "kept", 2: "kept", 6: "burnt" }, false]);
    expect(await standing(next)).to.deep.equal([[], [1n, 3n, 4n, 5n]]);

    await old.stadium.connect(alice).enroll(0, [7]);
    const late = await run({ finishImport: true });
    expect([reasons(late)[7], late.sent, late.complete]).to.deep.equal(["pending", 0, false]);
  });

  it("takes up what players do on either Stadium while it runs", async () => {
    const { old, next, run } = await setUpTokens();
    const migration = await run(
      {},
      beforeSending(1, async () => {
        await next.stadium.connect(alice).enroll(0, [4]);
        await old.stadium.connect(alice).move(1, [1]);
        await old.stadium.connect(alice).unenroll([2]);
      }),
    );
    expect([reasons(migration), migration.complete]).to.deep.equal([{ 4: "kept" }, true]);
    expect(await standing(next)).to.deep.equal([
      [3n, 4n],
      [1n, 5n, 6n],
    ]);
  });

  it("refuses itself, another token, another account and a locked successor", async () => {
    const { old, next, run } = await setUpTokens();
    const plain = await setUp({ venueNames });
    const asAlice = await Session.open(next.deployment, { rpc, address: alice.address });
    const refusals = {
      "are the same": old.session,
      "the successor has no token": plain.session,
      "not the successor's operator": asAlice,
    };
    for (const [sentence, session] of Object.entries(refusals))
      expect((await failureOf(migrate(session, old.stadium.target))).message).to.include(sentence);
    await next.stadium.lock();
    expect((await failureOf(run())).message).to.include("The successor is not open");
  });

  it("carries the groups, and keeps one that was changed on the successor", async () => {
    const { old, next, run } = await setUpBoth({ deployWith: undefined, apart: "group" });
    const groupsOf = async ({ matchmaker }) =>
      ethers.getContractAt("Groups", (await matchmaker.drawSettings(1)).owners);
    const [source, target] = [await groupsOf(old), await groupsOf(next)];
    await source.assign([
      ["red", [1, 2, 4]],
      ["blå", [3]],
    ]);
    const kill = beforeSending(2, () => Promise.reject(new InputError("Killed.")));
    const start = await networkHelpers.takeSnapshot();
    await failureOf(run({}, kill));
    expect([await standing(next), [...(await target.groupsOf([3]))]]).to.deep.equal([[[], []], ["blå"]]);
    await start.restore();
    expect((await run()).groups).to.deep.equal({ contract: target.target, assigned: 4, kept: 0, pending: 0 });
    await target.assign([["own", [1]]]);
    await source.assign([
      ["", [2]],
      ["blå", [4, 5]],
    ]);
    expect((await run()).groups).to.include({ assigned: 3, kept: 1 });
    expect([...(await target.groupsOf(range(1, 6)))]).to.deep.equal(["own", "", "blå", "blå", "blå", ""]);

    const { groups, complete } = await migrate((await setUp({ venueNames })).session, old.stadium.target);
    expect([groups.contract, groups.pending, complete]).to.deep.equal([null, 4, false]);
  });

  it("is one command, which also carries the names that a file gave to ids and tells of day numbers", async () => {
    const run = inProcess("draw", () => ({ rpc, project: file("") }));
    const { stadium } = await run("deploy", undefined, { firstDay: 43 });
    await run("enroll", file("players.csv", "id,name\n1,Ada\n2,Bo"));
    await run("deploy");
    const dry = await run("migrate", stadium, { dryRun: true });
    expect([dry.exitCode, dry.transactions]).to.deep.equal([1, []]);
    expect(dry.text).to.include("--first-day 43").and.include("Not carried over yet: 2 players.");
    const { exitCode, text } = await run("migrate", stadium);
    expect([exitCode, text.includes("2 of the old Stadium's 2 players")]).to.deep.equal([0, true]);
    await run("lock");
    await run("advance");
    expect((await run("matchups")).text).to.include("Ada");
  });
});
