import { readFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { expect } from "chai";
import { sectionOf } from "../../scripts/support/sections.js";
import { spell } from "../../src/command/flags.js";
import { gasOf, rpc } from "../support/chain.js";
import { commandsOf, inProcess } from "../support/in-process.js";
import { root, runNode, scratchFolder } from "../support/process.js";
import { CUP, deployGame, LEAGUE, PIT, setUpGame } from "./support.js";

const read = (file) => readFileSync(path.join(root, file), "utf8");
const GUIDE = "docs/integration.md";
const unindented = (code) => code.replace(/^ +/gm, "");

describe("The integration guide", () => {
  const file = scratchFolder();

  it("quotes the example's source", () => {
    const source = unindented(read("examples/game/contracts/Game.sol"));
    const excerpts = [...sectionOf(GUIDE, "1. Write the game").matchAll(/```solidity\n(.*?)```/gs)];
    expect(excerpts).not.to.have.length(0);
    for (const [, excerpt] of excerpts) expect(source).to.include(unindented(excerpt));
  });

  it("uses commands and flags that exist", () => {
    const lines = [...read(GUIDE).matchAll(/^npx drawproof (\w+)(.*)$/gm)];
    expect(lines).not.to.have.length(0);
    for (const [line, name, rest] of lines) {
      const { flags } = commandsOf("draw").find((command) => command.name === name);
      expect(Object.keys(flags).map(spell), line).to.include.members(rest.match(/--[\w-]+/g) ?? []);
    }
  });

  it("runs and settles a day with the commands that it shows", async () => {
    const { collection, game } = await deployGame(24);
    const run = inProcess("draw", () => ({ rpc, project: file("") }));
    const steps = sectionOf(GUIDE, "3. Run it")
      .replaceAll("$COLLECTION", collection.target)
      .replaceAll("$GAME", game.target);
    const options = Object.fromEntries(["venues", "token", "game", "apart"].map((flag) => [flag, { type: "string" }]));
    const outputs = {};
    for (const [line] of steps.matchAll(/(?<=^npx drawproof )[^#\n]*/gm)) {
      const { positionals, values } = parseArgs({ args: line.trim().split(" "), options, strict: false });
      const [[name, operand], { "finish-import": finishImport, ...flags }] = [positionals, values];
      outputs[name] = await run(name, operand, finishImport ? { ...flags, finishImport } : flags);
      if (name === "deploy") await game.setStadium(outputs.deploy.stadium);
    }
    expect([outputs.verify.verdict, await game.battlesDone(1)]).to.deep.equal(["verified", true]);
    expect(outputs.reopen.text).to.include("open for day 2");
  });

  for (const [order, column] of Object.entries({ stored: 2, recomputed: 4 }))
    it(`gives the gas of a settlement with a ${order} order`, async () => {
      const world = await setUpGame({ league: 200, pit: 200, spare: 0, order });
      await world.lock();
      await world.draw(1);
      for (const [row, venue] of Object.entries({ "The Pit": PIT, "Another venue": LEAGUE, "An empty venue": CUP })) {
        const stated = RegExp(`^\\| ${row} +\\|.*`, "m").exec(sectionOf(GUIDE, "Gas"))[0].split("|")[column];
        const gas = await gasOf(world.game.settle(1, venue, 100));
        expect(Number(stated.replaceAll(",", "")), row).to.be.closeTo(gas, Math.ceil(gas / 100));
      }
    });

  it("has a script that plays and verifies two days", async () => {
    const { code, stdout, stderr } = await runNode(["--import", "tsx", "examples/game/play.ts"]);
    expect(code, stderr).to.equal(0);
    expect(stdout).to.match(/Day 1 is verified, in all 4 venues.*Day 2 is verified, in all 4 venues/s);
    expect(stdout).to.match(/Pit: (\d+ burns \d+, ){3}\d+ has the bye/);
    expect(stdout).to.include("reopens for day 2: Training 2, League 9, Cup 5, Pit 0");
    expect(stdout).to.include("reopens for day 3: Training 2, League 9, Cup 5, Pit 0");
    expect(stdout).to.include("The gate refuses.");
  });
});
