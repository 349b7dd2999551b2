import { expect } from "chai";
import { drawApart } from "../../src/draw/rules/apart.js";
import { from, refusedBy } from "../battles/support.js";
import { alice, ethers, MAX_UINT, MUCH_WORK, range, setUp } from "../support/chain.js";

const addressOf = (name) => ethers.getAddress(ethers.dataSlice(ethers.id(name), 12));

describe("Groups", () => {
  const players = range(0, 10);
  let world, groups, game;
  const refused = (...args) => refusedBy(groups, ...args);

  from(async () => {
    game = await ethers.deployContract("TestGame");
    await game.setAnswer(1);
    world = await setUp({ players, game: game.target });
    groups = await ethers.deployContract("Groups", [world.stadium]);
  });

  it("stands for a group by the hash of its name, for any id, enrolled or not", async () => {
    await expect(
      groups.assign([
        ["Köln", [7, 8, MAX_UINT]],
        ["köln", [0]],
      ]),
    )
      .to.emit(groups, "Assigned")
      .withArgs(addressOf("Köln"), "Köln", [7, 8, MAX_UINT]);
    expect(await groups.groupsOf([0, 1, 6, 7, 8, 9, MAX_UINT])).to.deep.equal([
      "köln",
      "",
      "",
      "Köln",
      "Köln",
      "",
      "Köln",
    ]);
    expect(await Promise.all([0, 1, MAX_UINT].map((id) => groups.ownerOf(id)))).to.deep.equal([
      addressOf("köln"),
      ethers.ZeroAddress,
      addressOf("Köln"),
    ]);
    expect(await groups.namesOf([addressOf("Köln"), addressOf("Bonn"), ethers.ZeroAddress])).to.deep.equal([
      "Köln",
      "",
      "",
    ]);
  });

  it("adds to a group, moves a player to another, and takes one out by the empty name", async () => {
    await groups.assign([["Red", [1, 2, 3]]]);
    await expect(
      groups.assign([
        ["Blue", [2]],
        ["", [3]],
        ["Red", [4]],
      ]),
    )
      .to.emit(groups, "Assigned")
      .withArgs(ethers.ZeroAddress, "", [3]);
    expect(await groups.groupsOf([1, 2, 3, 4])).to.deep.equal(["Red", "Blue", "", "Red"]);
    expect(await groups.ownerOf(3)).to.equal(ethers.ZeroAddress);
  });

  it("lists each name once, in the order of first use, a page at a time", async () => {
    expect(await groups.groupNames(0, MAX_UINT)).to.deep.equal([]);
    await groups.assign([
      ["Red", [1]],
      ["", [2]],
      ["Blue", []],
      ["Red", [3]],
      ["Green", [1, 3]],
    ]);
    const pages = [
      [0, MAX_UINT],
      [1, 1],
      [2, 2],
      [3, 1],
      [MAX_UINT, MAX_UINT],
      [0, 0],
    ];
    expect(await Promise.all(pages.map((page) => groups.groupNames(...page)))).to.deep.equal([
      ["Red", "Blue", "Green"],
      ["Blue"],
      ["Green"],
      [],
      [],
      [],
    ]);
  });

  it("is for the Stadium's operator of the moment and its game", async () => {
    const assignments = [["Red", [1]]];
    await refused(groups.connect(alice).assign(assignments), "NotOperatorOrGame", alice);
    await expect(game.act(groups, groups.interface.encodeFunctionData("assign", [assignments]))).to.emit(
      groups,
      "Assigned",
    );
    await world.stadium.transferOwnership(alice);
    await world.stadium.connect(alice).acceptOwnership();
    await refused(groups.assign(assignments), "NotOperatorOrGame");
    await expect(groups.connect(alice).assign(assignments)).to.emit(groups, "Assigned");
  });

  it("takes a name of 128 bytes, and raises NameLengthOutOfRange for a longer one", async () => {
    await refused(groups.assign([[`${"é".repeat(64)}x`, [1]]]), "NameLengthOutOfRange", 129, 128);
    await groups.assign([["é".repeat(64), [1]]]);
    expect(await groups.ownerOf(1)).to.equal(addressOf("é".repeat(64)));
  });

  it("is kept apart by a draw, and is NotOpen from the lock to the reopening", async () => {
    const { stadium, matchmaker, vrf } = world;
    const longest = "x".repeat(128);
    await groups.assign([
      [longest, players.slice(0, 7)],
      ["Blue", players.slice(7, 9)],
    ]);
    await matchmaker.configureDraw(0, 0, vrf, 1, groups);
    const { inside, ...pairing } = drawApart(players, [...(await groups.groupsOf(players))], 7n);
    await world.playDay(7n);
    await refused(groups.assign([["Red", [1]]]), "NotOpen", 1);

    await stadium.reopen(MUCH_WORK);
    await groups.assign([["", players]]);
    expect(await world.pairing(1n)).to.deep.equal(pairing);
    expect([inside, (await matchmaker.apartOf(1, 0)).inside]).to.deep.equal([2, 2n]);
  });
});
