import { expect } from "chai";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { readBanks } from "../../../src/battles/files/banks.js";
import { formatInput } from "../../../src/battles/files/moves.js";
import { checkEvidence, parseEvidence } from "../../../src/index.js";
import { startAnvil } from "../../../src/chain/anvil.js";
import { demoInputs, demoSignerOf } from "../../../src/battles/operations/demo.js";
import { arenaStatus, bindSigners, Session } from "../../../src/operate.js";
import { cleanUp, startStudio, until } from "../../draw/operations/keeper/support.js";
import { drawproof, scratchFolder } from "../../support/process.js";
import { commandsOf, runShown } from "../../support/shown-commands.js";

describe("end to end: battles", () => {
  const folder = scratchFolder();
  afterEach(cleanUp);

  it("run every command that their pages show", async () => {
    const chain = await startAnvil();
    const commands = ["battles", "arena", "gladiators"].flatMap((page) => commandsOf(`docs/${page}.md`));
    const outputs = await runShown(commands, folder(""), { DRAWPROOF_RPC: chain.url }).finally(chain.stop);
    expect(outputs.join(""))
      .to.match(/^VERIFIED: the matches .* and the battles/m)
      .and.include("Posted 1 commitment.");
  });

  it("are fought by a keeper that relays a folder of moves, and is killed on the way", async () => {
    const studio = await startStudio({
      sizes: [5, 4],
      battles: { banks: await readBanks(), commitWindow: 600, revealWindow: 600, chunkSeats: 2 },
    });
    const { deployment } = studio;
    await bindSigners(
      await Session.open(deployment, studio.operator),
      [0n, 1n, 1_000n].map((player) => ({ player, signer: demoSignerOf(player) })),
    );
    const moves = path.join(studio.folder, "moves");
    mkdirSync(path.join(moves, "day-1"), { recursive: true });
    const inputs = await demoInputs(deployment, 1n, [
      [0n, 5n],
      [1n, 6n],
      [2n, 7n],
      [1_000n, 8n],
    ]);
    writeFileSync(
      path.join(moves, "day-1", "all.jsonl"),
      inputs
        .flat()
        .filter((input) => input.move !== 6n)
        .map(formatInput)
        .join(""),
    );
    writeFileSync(path.join(moves, "day-1", "junk.json"), "{");

    let keeper = await studio.keeper({ flags: ["--moves", moves] });
    await studio.makeDue();
    await until(async () => (await arenaStatus(deployment)).stage === "commitments");
    await studio.pass(310);
    expect(await keeper.logs("relayed", { stage: "commitments" })).to.deep.include({ posted: 3, refused: ["2"] });
    await keeper.logs("unreadable");
    expect((await (await keeper.get("/health")).json()).problems).to.deep.equal([]);
    expect(keeper.logged("mined", { purpose: "commit" })).to.have.length(1);
    await bindSigners(await Session.open(deployment, studio.operator), [{ player: 2n, signer: demoSignerOf(2n) }]);
    await keeper.logs("relayed", { posted: 1 });
    keeper.kill("SIGKILL");
    keeper = await studio.keeper({ flags: ["--moves", moves] });
    await studio.pass(600);
    expect(await keeper.logs("relayed", { stage: "reveals" })).to.include({ posted: 3 });
    await studio.pass(300);
    await keeper.logs("reopened", { day: "1" });

    const { file } = await keeper.logs("verified", { day: "1" });
    const { verdict, battles } = checkEvidence(parseEvidence(readFileSync(file, "utf8")));
    expect([verdict, ...battles.venues.map(({ counts }) => counts)]).to.deep.equal([
      "verified",
      { battles: 2, defaults: 2, forfeits: 1 },
      { battles: 2, defaults: 3, forfeits: 0 },
    ]);
  });

  it("are played for three days by the demo, within a small gas budget", async () => {
    const { code, stderr, json } = await drawproof(
      "demo",
      "--battles",
      "--players",
      301,
      "--gas-budget",
      3_000_000,
      "--json",
    );
    expect(code, stderr).to.equal(0);
    expect(json()).to.include({ verdict: "verified", battles: 450 });
    expect(json().gas.battles / 450).to.be.within(15_000, 45_000);
  });
});
