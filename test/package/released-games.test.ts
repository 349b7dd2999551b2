// Solidity that was written against 0.2.0, unchanged, on today's package.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { expect } from "chai";
import solc from "solc";
import manifest from "../../package.json" with { type: "json" };
import { readPinnedBuilds } from "../../scripts/pinned/builds.js";
import { isSecondBuild } from "../../src/draw/contracts.js";
import { advanceDay, lockDay, reopenDay } from "../../src/operate.js";
import { losers, PIT, setUpGame } from "../examples/support.js";
import { alice, ethers, operator, range, setUp } from "../support/chain.js";
import { deployFirstBuild } from "../support/first-build.js";
import { root } from "../support/process.js";

const { resolve } = createRequire(import.meta.url);
const today = readPinnedBuilds().at(-1).contracts;

/** By plain creations with the arguments in the open, as a studio's own script does. */
const deployWith = (account, options) => deployFirstBuild(account, options, today);

/** With solc's defaults, and no package but ours and those that are `installed`. */
function factoryOf(sample, installed = []) {
  const content = readFileSync(path.join(root, "test", "samples", `${sample}-0.2.0.sol.txt`), "utf8");
  const settings = { evmVersion: "cancun", outputSelection: { sample: { Game: ["abi", "evm.bytecode.object"] } } };
  const read = (file) =>
    [manifest.name, ...installed].includes(file.split("/")[0])
      ? { contents: readFileSync(resolve(file), "utf8") }
      : { error: "It is not installed." };
  const input = JSON.stringify({ language: "Solidity", sources: { sample: { content } }, settings });
  const { errors = [], contracts } = JSON.parse(solc.compile(input, { import: read }));
  expect(errors.map(({ formattedMessage }) => formattedMessage)).to.deep.equal([]);
  return new ethers.ContractFactory(contracts.sample.Game.abi, contracts.sample.Game.evm.bytecode.object, operator);
}

describe("a game that was written against 0.2.0", () => {
  it("compiles with no other package, and reads today's contracts", async () => {
    const world = await setUp({ players: range(1, 4) });
    const game = await factoryOf("smallest-game").deploy(world.matchmaker);
    await world.request();
    expect(await game.battlesDone(1)).to.equal(false);
    await world.answer(1);
    await world.finish(1);
    expect(await game.battlesDone(1)).to.equal(true);
  });

  it("plays a day on today's contracts, which are given the constructor arguments of then", async () => {
    const world = await setUpGame({ deployWith, factory: factoryOf("example-game", ["@openzeppelin"]), pit: 19 });
    const { deployment, session, stadium } = world;
    expect([isSecondBuild(deployment), await stadium.gate()]).to.deep.equal([true, ethers.ZeroAddress]);
    const unstaked = 25n;
    await stadium.connect(alice).enroll(PIT, [unstaked]);
    await advanceDay(session, { day: await lockDay(session) });
    await world.settle(1, 4);
    const fought = (await world.expected(1, PIT)).filter((pair) => !pair.includes(unstaked));
    expect(fought).to.have.length(9);
    expect([await world.fought(1, PIT), await world.burnt()]).to.deep.equal([fought, losers(fought)]);
    expect([await reopenDay(session), await stadium.venueSize(PIT)]).to.deep.equal([2n, 0n]);
  });
});
