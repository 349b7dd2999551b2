import { expect } from "chai";
import { readFileSync } from "node:fs";
import { startAnvil } from "../../../src/chain/anvil.js";
import { runOnLocalBeacon } from "../../docs/local-beacon.js";
import { commandsOf } from "../../support/shown-commands.js";
import { runNode, scratchFolder } from "../../support/process.js";

describe("end to end: the Swiss guide", () => {
  const file = scratchFolder();
  let chain;
  before(async () => (chain = await startAnvil()));
  after(() => chain.stop());

  it("runs every command that it shows", async () => {
    const outputs = await runOnLocalBeacon(commandsOf("docs/swiss.md"), file(""), { DRAWPROOF_RPC: chain.url });
    expect(outputs.length).to.be.above(20);
    expect(
      outputs.filter((output) => /^Winter League: round \d.*The word came from round/s.test(output)),
    ).to.have.length(3);
    expect(outputs.at(-1))
      .to.match(/^VERIFIED: every round follows/m)
      .and.include("Player Ada: 1 point");
    expect(readFileSync(file("round-1.html"), "utf8")).to.include("<h1>Winter League: round 1</h1>");
  });

  it("has its commands as Hardhat tasks, which need no network offline", async () => {
    const { code, stderr, json } = await runNode([
      ...["node_modules/hardhat/dist/src/cli.js", "swiss", "pair", "docs/swiss-players.csv", "--word", "1", "--json"],
      ...["--config", "test/tasks/hardhat.config.mjs"],
    ]);
    expect(code, stderr).to.equal(0);
    expect(json().bye).to.equal("Inés");
  });
});
