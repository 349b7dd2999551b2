import { expect } from "chai";
import { startAnvil } from "../../../src/chain/anvil.js";
import { published } from "../../support/examples.js";
import { deployForeign } from "../../support/foreign.js";
import { drawproof, scratchFolder } from "../../support/process.js";
import { drawproofHere } from "../../support/program.js";

describe("drawproof verify, for a foreign contract on anvil", () => {
  const file = scratchFolder();
  const ids = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
  const others = [25, 24, 23, 22, 21];
  const roster = file("roster.csv", ["id", ...ids].join("\n"));
  const venues = file(
    "venues.csv",
    ["id,venue", ...ids.map((id) => `${id},0`), ...others.map((id) => `${id},1`)].join("\n"),
  );

  let chain, foreign;
  before(async () => {
    chain = await startAnvil();
    foreign = await deployForeign(chain.rpc);
    await foreign.play(1, 0, ids, published.word);
    await foreign.playSwapped(2, 0, ids);
    await foreign.play(2, 1, others);
  });
  after(() => chain.stop());

  const verifying = (day) => ["verify", "--rpc", chain.url, "--address", foreign.address, "--day", day];
  const verify = (day, ...args) => drawproofHere(...verifying(day), ...args);

  it("exits 0 for the published example, with the scope beside the verdict", async () => {
    const { code, stdout } = await drawproof(...verifying(1), "--roster", roster);
    expect(stdout).to.match(/^VERIFIED: .*\nScope: only the replay of a foreign .* proof are not checked\.$/m);
    expect(stdout).to.contain("that no earlier draw was dropped or made again");
    expect(code).to.equal(0);
  });

  it("takes a venue's players in the file's order, and exits 1 for a swapped pair", async () => {
    const [cheated, fair] = await Promise.all(
      [0, 1].map((venue) => verify(2, "--roster", venues, "--venue", venue, "--json")),
    );
    expect([cheated.code, cheated.json().verdict]).to.deep.equal([1, "mismatch"]);
    expect([fair.code, fair.json().verdict]).to.deep.equal([0, "verified"]);
    expect(fair.json().scope).to.contain("only the replay of a foreign contract's logs");
  });

  it("exits 3 if the blocks do not hold the whole draw", async () => {
    const { code, stdout } = await verify(1, "--roster", roster, "--from-block", 3, "--to-block", 9);
    expect(stdout).to.match(/^INCOMPLETE: .*RequestSent log of request 1 is not in these blocks/m);
    expect(code).to.equal(3);
  });

  it("exits 2 without a roster, or without the venue where there are several", async () => {
    const [bare, vague] = await Promise.all([verify(1), verify(2, "--roster", roster)]);
    expect(bare.stderr).to.contain("If it emits the four published events, give its players with --roster.");
    expect(vague.stderr).to.contain("Day 2 has the venues 0, 1. Say which with --venue.");
    expect([bare.code, vague.code]).to.deep.equal([2, 2]);
  });
});
