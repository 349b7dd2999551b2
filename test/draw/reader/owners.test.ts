import { expect } from "chai";
import { askOnce } from "../../../src/chain/request.js";
import { readPlayersExcerpt } from "../../../src/draw/commands/own-matches.js";
import { readHolders } from "../../../src/draw/reader/holders.js";
import { UnavailableError } from "../../../src/reader.js";
import { losers, PIT, setUpGame } from "../../examples/support.js";
import { alice, bob, ethers, range, rpc, setUp, stranger } from "../../support/chain.js";
import { deployFirstBuild } from "../../support/first-build.js";
import { inProcess } from "../../support/in-process.js";
import { scratchFolder } from "../../support/process.js";
import { readerOf, resultOf, withCalls, withGasCap } from "./support.js";

/** A node that has the state of its latest block alone. */
const pruned = withCalls(async (call) =>
  Number(call.params[1]) < Number(await rpc.request({ method: "eth_blockNumber" }))
    ? Promise.reject(new Error("missing trie node"))
    : rpc.request(call),
);

/** The status, the owner's ids in ascending order, and those whose owner cannot be told. */
async function summary(reader, { address }, scope = {}) {
  const { status, matches, known, unknown = [] } = await reader.matchesOf(address, scope);
  const sorted = (ids) => ids.map(Number).sort((a, b) => a - b);
  return [status, sorted((matches ?? known).map(({ player }) => player.id)), sorted(unknown)];
}

describe("the reader's matches of one owner", () => {
  it("follow a sale and a burn in a collection that is not enumerable, on the first build", async () => {
    const token = await ethers.deployContract("TestToken");
    await token.mint(alice, range(1, 3));
    await token.mint(bob, range(4, 4));
    const world = await setUp({ deployWith: deployFirstBuild, token: token.target, players: range(1, 7) });
    const reader = readerOf(world);
    await token.burn(7);
    expect(await summary(reader, alice)).to.deep.equal(["pending", [1, 2, 3], [7]]);
    expect((await summary(reader, stranger))[0]).to.equal("pending");
    await world.request();
    expect(await summary(reader, alice)).to.deep.equal(["pending", [1, 2, 3], []]);
    await world.answer(1n, 0, 1n);
    await world.finish(1n);
    await token.connect(alice).transferFrom(alice, bob, 2);
    await token.burn(3);

    expect(await summary(reader, alice)).to.deep.equal(["drawn", [1, 3], []]);
    expect(await summary(reader, bob)).to.deep.equal(["drawn", [2, 4, 5, 6], []]);
    expect(await summary(reader, alice, { heldAt: "lock" })).to.deep.equal(["drawn", [1, 2, 3], []]);
    expect(await summary(reader, stranger)).to.deep.equal(["drawn", [], []]);
    expect(await summary(readerOf(world, pruned), alice)).to.deep.equal(["partial", [1], [3, 7]]);
    for (const placement of (await reader.matchesOf(bob.address.toLowerCase())).matches)
      expect(await reader.matchOf(placement.player.id)).to.deep.include(placement);
  });

  for (const apart of [true, false])
    it(`include stakes, also those that the game has burnt, with owners ${apart ? "" : "not "}kept apart`, async () => {
      const world = await setUpGame({ league: 2, pit: 4, spare: 1, apart });
      await world.collection.transferFrom(alice, bob, 1);
      await world.lock();
      await world.draw(1n);
      const all = [2, 3, 4, 5, 6];
      expect(await summary(readerOf(world, pruned), alice)).to.deep.equal(["drawn", all, []]);
      await world.settle(1n);
      const burnt = losers(await world.fought(1n, PIT)).map(Number);
      expect(burnt).to.have.length(2);
      expect(await summary(readerOf(world), alice)).to.deep.equal(["drawn", all, []]);
      expect(await summary(readerOf(world), bob)).to.deep.equal(["drawn", [1], []]);
      expect(await summary(readerOf(world, pruned), alice)).to.deep.equal(
        apart ? ["drawn", all, []] : ["partial", all.filter((id) => !burnt.includes(id)), burnt.sort()],
      );
    });

  it("are partial while a game holds tokens and does not say whose, unless another contract does", async () => {
    const [token, vault] = [await ethers.deployContract("TestToken"), await ethers.deployContract("TestOwners")];
    const game = await ethers.deployContract("TestGame");
    await token.mint(game, [1, 2]);
    await vault.setAnswers([1, 2], [alice.address, bob.address]);
    const world = await setUp({ token: token.target, game: game.target, players: range(1, 2) });
    await world.playDay(1n);
    expect(await summary(readerOf(world), alice)).to.deep.equal(["partial", [], [1, 2]]);
    expect(await summary(readerOf(world), alice, { owners: vault.target })).to.deep.equal(["drawn", [1], []]);
  });

  it("ask for owners by the thousand, and take no lack of gas for a burnt token", async () => {
    const source = await ethers.deployContract("TestOwners");
    const address = (number) => ethers.toBeHex(number, 20);
    const holders = (node, ids, contract = source) => {
      const call = (to, data) => askOnce(node, "eth_call", [{ to, data }, "latest"]);
      return readHolders({ call }, contract.target, ids, address(1), address(2));
    };
    await source.setAnswers(range(1, 4), [1, 1, 1, 1]);
    const [REVERTS, SAYS_NOTHING, SAYS_TOO_LITTLE] = [1, 2, 3];
    for (const [index, manner] of [REVERTS, SAYS_NOTHING, SAYS_TOO_LITTLE].entries())
      await source.setManner([index + 2], manner);
    expect(await holders(rpc, range(1, 4))).to.deep.equal(["wanted", "nobody", "nobody", "nobody"]);
    const slow = await ethers.deployContract("TestToken");
    await slow.setGasToFindOwner(200_000);
    await expect(holders(withGasCap(120_000), [1n], slow)).to.be.rejectedWith(UnavailableError, "needs more gas");
    await expect(holders({ request: async () => "0x" }, [1n])).to.be.rejectedWith(UnavailableError, "creation code");

    await source.setModulus(4);
    const ids = range(0, 1_100);
    const expected = ids.map((id) => ["nobody", "wanted", "game", "other"][id % 4n]);
    expect(await holders(rpc, ids)).to.deep.equal(expected);
    expect(await holders(withGasCap(120_000), ids.slice(0, 100))).to.deep.equal(expected.slice(0, 100));
  });
});

describe("matchups for one player or one owner", () => {
  const file = scratchFolder();
  let world, token, matches, bye, node;
  const run = (name, flags) =>
    inProcess("draw", () => ({ rpc: node, namesNode: true, project: file("") }))(name, undefined, {
      address: world.stadium.target,
      ...flags,
    });

  before(async () => {
    node = rpc;
    token = await ethers.deployContract("TestToken");
    await token.mint(alice, range(1, 7));
    world = await setUp({ token: token.target, players: range(1, 7), venues: 2 });
    await world.request();
  });

  it("cannot tell before the draw", async () => {
    for (const flags of [{ player: 1 }, { owner: alice.address }])
      await expect(run("matchups", flags)).to.be.rejectedWith(UnavailableError, "not been drawn yet in venue 0");
  });

  describe("after it", () => {
    before(async () => {
      await world.answer(1n, 0, 1n);
      await world.finish(1n);
      ({ matches, bye } = await resultOf(world, 1n));
      for (const id of [matches[1][1], ...matches[2].slice(0, 2), bye])
        await token.connect(alice).transferFrom(alice, bob, id);
    });

    it("lists those rows of the whole, with their own numbers, in each format", async () => {
      const rows = async (flags) => (await run("matchups", { venue: 0, ...flags })).text.trimEnd().split(/\r?\n/);
      for (const [format, head] of [
        ["table", 2],
        ["csv", 1],
      ]) {
        const whole = await rows({ format });
        const only = (...numbers) => [...whole.slice(0, head), ...numbers.map((number) => whole[head + number])];
        expect(await rows({ format, player: matches[2][1] })).to.deep.equal(only(2));
        expect(await rows({ format, player: bye })).to.deep.equal(only(3));
        if (format === "csv") expect(await rows({ format, owner: bob.address })).to.deep.equal(only(1, 2, 3));
      }
      const json = JSON.parse((await run("matchups", { owner: bob.address, format: "json" })).text);
      expect(json).to.deep.include({ day: "1", owner: bob.address, status: "drawn", unknown: [] });
      expect([json.players.length, json.venues.length]).to.deep.equal([4, 1]);
      expect(json.venues[0]).to.deep.include({
        matches: matches.slice(1).map(([one, two]) => [String(one), String(two)]),
        battleIds: matches.slice(1).map((match) => match[2]),
        numbers: [1, 2],
        bye: String(bye),
      });
    });

    it("marks the owner's side of each match in the table", async () => {
      const rows = (await run("matchups", { owner: bob.address })).text.trimEnd().split("\n").slice(2);
      expect(rows.map((row) => row.trim().split(/ {2,}/))).to.deep.equal([
        ["1", `${matches[1][0]}`, `${matches[1][1]} *`],
        ["2", `${matches[2][0]} *`, `${matches[2][1]} *`],
        ["Bye", `${bye} *`],
        [""],
        ["* marks the owner's players."],
      ]);
    });

    it("suggests --owner for a wallet that is given as a player, and for nothing else", async () => {
      expect((await run("matchups", { player: bob.address })).note).to.include("give --owner");
      expect((await run("matchups", { player: 99 })).note).not.to.include("--owner");
    });

    it("says so if there is nothing to list", async () => {
      const [absent, none] = [
        await run("matchups", { player: "Eve" }),
        await run("matchups", { owner: stranger.address }),
      ];
      expect([absent.status, absent.venues, none.venues]).to.deep.equal(["absent", [], []]);
      expect([absent.note, none.note].join()).to.match(/not among the players on day 1.*has no players on day 1/);
      await expect(run("matchups", { player: 1, owner: bob.address })).to.be.rejectedWith("Leave out --player");
    });

    it("finds a player by the name that a roster gave their id", async () => {
      const labels = new Map(Object.entries({ 1: "Ada", 2: "Ben", 3: "Ben" }));
      const find = (name) => readPlayersExcerpt(world.deployment, name, { day: 1n }, labels);
      expect((await find("ada")).json.player).to.equal("1");
      await expect(find("Ben")).to.be.rejectedWith("Several players");
    });

    it("exits with 3 if an owner's list may lack a burnt token", async () => {
      await token.burn(bye);
      node = pruned;
      const { status, unknown, exitCode, note } = await run("matchups", { owner: bob.address });
      expect([status, unknown, exitCode]).to.deep.equal(["partial", [String(bye)], 3]);
      expect(note).to.include("may lack matches");
    });
  });
});
