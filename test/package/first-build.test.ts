// A studio that deployed with 0.2.0 upgrades the package, and goes on with the contracts that it has.
import { readdirSync, readFileSync } from "node:fs";
import { expect } from "chai";
import { isSecondBuild } from "../../src/draw/contracts.js";
import { checkEvidence, draw, formatEvidence, idOfName, parseRoster, readEvidence, verify } from "../../src/index.js";
import {
  advanceDay,
  configure,
  diagnose,
  enroll,
  Keeper,
  lockDay,
  readLockedPlayers,
  readResult,
  reopenDay,
  Session,
} from "../../src/operate.js";
import { setUpArena } from "../battles/support.js";
import { account, DAY, ethers, range, rpc, setUp, time } from "../support/chain.js";
import { deployFirstBuild as deployWith } from "../support/first-build.js";
import { inProcess } from "../support/in-process.js";
import { drawproof, scratchFolder } from "../support/process.js";

const csv = (text) => parseRoster(Buffer.from(text));

async function expectVerified({ stadium }, day) {
  const { report, evidence } = await verify(rpc, { address: stadium.target, day, forFile: true });
  const fromFile = checkEvidence(readEvidence(formatEvidence(evidence)), "file");
  for (const { verdict, reason } of [report, fromFile]) expect([verdict, reason]).to.deep.equal(["verified", null]);
  return report;
}

describe("a deployment of the first build", () => {
  const file = scratchFolder();

  it("goes through two days with the library, the second on other settings and a small budget", async () => {
    const world = await setUp({ deployWith, venues: 3 });
    const { deployment, session } = world;
    expect(isSecondBuild(deployment)).to.equal(false);
    await enroll(session, await csv(`id\n${[...range(1, 300), 2n ** 200n].join("\n")}`), { venue: 0 });
    await enroll(session, await csv("name\nAda\nBo\nCy"), { venue: 1 });
    const findings = await diagnose(deployment, account);
    expect(findings.filter(({ status }) => status === "failed")).to.deep.equal([]);
    await advanceDay(session, { day: await lockDay(session) });
    expect((await expectVerified(world, 1n)).draws.map(({ players }) => players)).to.deep.equal([301, 3, 0]);
    expect(await readLockedPlayers(deployment, 1n, 1)).to.deep.equal(["Ada", "Bo", "Cy"].map(idOfName));

    await configure(deployment, account, { rule: "classic", level: "compact" });
    expect(await reopenDay(session)).to.equal(2n);
    const frugal = await Session.open(deployment, account, { gasBudget: 500_000 });
    await advanceDay(frugal, { day: await lockDay(frugal) });
    await expectVerified(world, 2n);
    const { matches } = draw(await readLockedPlayers(deployment, 2n, 0), await world.wordOf(2n), "classic");
    const { matchups } = await readResult(deployment, 2n, 0);
    expect(matchups.map(({ playerOne, playerTwo }) => [playerOne, playerTwo])).to.deep.equal(matches);
  });

  it("goes through a day with the commands", async () => {
    const { stadium } = await setUp({ deployWith });
    const context = () => ({ rpc, namesNode: true, project: file("") });
    const draws = inProcess("draw", context);
    const run = (name, operand = undefined, flags = {}) => draws(name, operand, { address: stadium.target, ...flags });

    expect((await run("enroll", file("players.csv", "name\nAda\nBo\nCy\nDi\nEd"))).added).to.equal(5);
    expect((await run("doctor")).exitCode).to.equal(0);
    expect((await run("estimate")).players).to.equal(5);
    await run("lock");
    await run("advance");
    expect((await run("status")).venues.map(({ players, stage }) => [players, stage])).to.deep.equal([[5, "complete"]]);
    expect((await run("matchups")).text.match(/Ada|Bo|Cy|Di|Ed/g)).to.have.members(["Ada", "Bo", "Cy", "Di", "Ed"]);
    expect((await run("verify", undefined, { evidence: file("day.json") })).verdict).to.equal("verified");
    expect((await drawproof("verify", file("day.json"), "--json")).json().verdict).to.equal("verified");
    expect((await run("reopen")).currentDay).to.equal("2");
  });

  it("is locked, drawn, verified and reopened by the keeper", async () => {
    const { stadium } = await setUp({ deployWith, players: range(1, 9) });
    await time.increase(DAY + 1);
    const [stop, events, evidenceFolder] = [new AbortController(), [], file("kept")];
    const log = (line) => {
      events.push(line);
      if (line.event === "reopened" || line.level === "error") stop.abort();
    };
    await new Keeper(rpc, { address: stadium.target, evidenceFolder, signal: stop.signal, log, pollMs: 5 }).run();
    expect(events.filter(({ level }) => level === "error")).to.deep.equal([]);
    expect((await stadium.status()).day).to.equal(2n);
    const verdicts = readdirSync(evidenceFolder)
      .filter((name) => name.endsWith(".json"))
      .map((name) => checkEvidence(readEvidence(readFileSync(file(`kept/${name}`), "utf8")), "file").verdict);
    expect(verdicts).to.deep.equal(["verified"]);
  });

  it("imports tokens, and has the operator's lock end that", async () => {
    const token = await ethers.deployContract("TestToken");
    await token.mint(ethers.getAddress(token.target), range(1, 4));
    const world = await setUp({ deployWith, token: token.target });
    await enroll(world.session, await csv("id\n1\n2\n3\n4"));
    await advanceDay(world.session, { day: await lockDay(world.session) });
    expect((await world.stadium.status()).importing).to.equal(false);
    await expectVerified(world, 1n);
  });

  it("fights a day's battles in its Arena", async () => {
    const ring = await setUpArena({ deployWith, players: range(1, 5) });
    expect((await expectVerified(ring, await ring.fight([[1, 11]]))).battles).to.be.an("object");
  });
});
