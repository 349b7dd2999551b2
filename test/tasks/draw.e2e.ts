import { expect } from "chai";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { startHardhatNode } from "../support/hardhat-node.js";
import { drawproof, root, runNode, scratchFolder } from "../support/process.js";
import { HARDHAT, shownTasks } from "./shown.js";

describe("end to end: the draw tasks, against hardhat node over HTTP", function () {
  // The first test starts Hardhat 19 times, which takes two minutes on a busy machine.
  this.timeout(600_000);
  const file = scratchFolder();
  let node, env;

  const hardhat = (...args) =>
    runNode([HARDHAT, ...args.map(String), "--config", "test/tasks/hardhat.config.mjs"], env);
  const task = (...args) => hardhat("draw", ...args, "--network", "localhost");

  async function succeeding(running) {
    const result = await running;
    expect(result.code, result.stderr).to.equal(0);
    return result;
  }

  before(async () => {
    node = await startHardhatNode();
    env = { DRAWPROOF_TEST_URL: node.url, DRAWPROOF_RECORDS: file("records") };
  });
  after(() => node.stop());

  it("runs the guide's sequence for three days in three venues, with players moving in between", async () => {
    expect(shownTasks.map(([, name]) => name)).to.deep.equal([
      "deploy",
      "enroll",
      "lock",
      "advance",
      "matchups",
      "verify",
      "reopen",
    ]);
    const [deploy, ...daily] = shownTasks;
    const { stadium, venueNames } = (await succeeding(hardhat(...deploy, "--json"))).json();
    expect(venueNames).to.have.length(3);

    const [header, ...rows] = readFileSync(path.join(root, daily[0][2]), "utf8").trim().split("\n");
    const players = rows.map((row) => ({ id: row.split(",")[0], venue: row.split(",").at(-1), row }));

    for (const day of ["1", "2", "3"]) {
      const results = {};
      for (const line of daily) {
        const args = day === "1" || line[1] !== "enroll" ? line : line.with(2, file("players.csv"));
        results[line[1]] = (await succeeding(hardhat(...args, "--json"))).json();
      }
      expect(results.enroll.moved).to.equal(day === "1" ? 0 : 4);
      expect(results.verify.draws.map((draw) => `${draw.day} ${draw.verdict}`)).to.deep.equal(
        Array(3).fill(`${day} verified`),
      );
      for (const { name, matches, bye } of results.matchups.venues) {
        const expected = players.filter(({ venue }) => venue === name).map(({ id }) => id);
        expect([...matches.flat(), ...(bye === null ? [] : [bye])]).to.have.members(expected);
      }

      for (const player of players.slice(2 * day, 2 * day + 4))
        player.venue = venueNames[(venueNames.indexOf(player.venue) + 1) % 3];
      file("players.csv", [header, ...players.map(({ row, venue }) => row.replace(/[^,]*$/, venue))].join("\n"));
    }

    const past = await drawproof(
      "verify",
      "--rpc",
      env.DRAWPROOF_TEST_URL,
      "--address",
      stadium,
      "--day",
      2,
      "--venue",
      1,
      "--json",
    );
    expect([past.code, past.json().verdict]).to.deep.equal([0, "verified"]);
  });

  it("verifies a file offline, or against the network that is named", async () => {
    await succeeding(task("export", file("day.json"), "--day", 1));
    const [offline, online] = await Promise.all([
      hardhat("draw", "verify", file("day.json"), "--json"),
      task("verify", file("day.json"), "--json"),
    ]);
    expect([offline.json().source, online.json().source]).to.deep.equal(["file", "file and chain"]);
  });

  it("exports a past day's roster on which `pair` reproduces the chain", async () => {
    const { stderr } = await succeeding(task("roster", "--day", 1, "--venue", 2, "--out", file("locked.csv")));
    const [, ...pairArgs] = /drawproof (pair .*)/.exec(stderr)[0].split(" ");
    const [onChain] = (await task("matchups", "--day", 1, "--venue", 2, "--json")).json().venues;
    expect(onChain.matches).to.not.have.length(0);
    expect((await drawproof(...pairArgs, "--json")).json()).to.deep.include({
      matches: onChain.matches,
      bye: onChain.bye,
      names: onChain.names,
    });
  });

  it("draws names, keeps them text in CSV, and explains each refusal", async () => {
    const names = file("names.csv", 'name\n=HYPERLINK("x")\n"Smith, John"\n007');
    await succeeding(task("deploy", "--pay", "link", "--events", "compact"));
    await succeeding(task("enroll", names));
    await succeeding(task("lock"));
    for (const [args, message] of [
      [
        ["enroll", file("late.txt", "name\nAnn\nBob")],
        "Day 1 is locked. Run `draw advance` unless it is drawn, and then `draw reopen`.\n",
      ],
      [["matchups"], "The draw of day 1, venue 0 is not complete. Run `draw advance`.\n"],
    ]) {
      const { code, stderr } = await task(...args);
      // A task that has run for five seconds tells its progress first.
      expect([code, stderr.replace(/^.*: \d+%\n/gm, "")]).to.deep.equal([2, message]);
    }
    expect((await task("verify")).code).to.equal(3);
    expect((await succeeding(task("advance"))).stderr).to.contain("Drawing venue 0: 100%");

    expect((await task("matchups", "--format", "csv")).stdout)
      .to.contain(`"'=HYPERLINK(""x"")"`)
      .and.contain('"Smith, John"')
      .and.contain(",bye,");
    const exported = file("exported.csv", (await task("roster")).stdout);
    const { word } = (await task("status", "--json")).json().venues[0];
    const [{ matches, bye }] = (await task("matchups", "--json")).json().venues;
    expect((await drawproof("pair", exported, "--word", word, "--json")).json()).to.deep.include({ matches, bye });
  });

  it("moves a roster with its names to a successor", async () => {
    const { stadium } = (await succeeding(task("deploy", "--json"))).json();
    await succeeding(task("enroll", file("moving.csv", "name\nAda\nBo\nCy")));
    await succeeding(task("deploy"));
    expect((await succeeding(task("migrate", stadium, "--json"))).json()).to.include({ added: 3, complete: true });
  });

  it("reads a deployment record of version 1, and says when its chain has forgotten it", async () => {
    writeFileSync(
      file("records/chain-31337.json"),
      readFileSync(new URL("../samples/record-v1.json", import.meta.url)),
    );
    expect((await task("status")).stderr).to.contain("0x1111111111111111111111111111111111111111 is not on this chain");
  });

  it("says what to do without a network, and without a node", async () => {
    expect((await hardhat("draw", "status")).stderr).to.contain("add --network localhost");
    await node.stop();
    expect(await task("deploy")).to.include({
      code: 3,
      stderr: "No node answered on the network localhost. Start one with `npx hardhat node`.\n",
    });
    const unreachable = await drawproof(
      "verify",
      "--rpc",
      env.DRAWPROOF_TEST_URL,
      "--address",
      `0x${"11".repeat(20)}`,
      "--day",
      1,
      "--json",
    );
    expect([unreachable.code, unreachable.json().verdict]).to.deep.equal([3, "incomplete"]);
  });

  it("runs the demo on Hardhat's own chain", async () => {
    const { verdict, matches } = (
      await succeeding(runNode([HARDHAT, "draw", "demo", "--players", "20", "--json"]))
    ).json();
    expect([verdict, matches.length]).to.deep.equal(["verified", 10]);
  });
});
