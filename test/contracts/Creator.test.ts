import { expect } from "chai";
import { hashOfBanks } from "../../src/battles/rules/banks.js";
import * as generated from "../../src/generated/index.js";
import { banks, from, refusedBy, setUpArena } from "../battles/support.js";
import { alice, AT_THE_CAP, DAY, ethers, HOUR, operator } from "../support/chain.js";

const { ZeroAddress, ZeroHash } = ethers;
const coder = ethers.AbiCoder.defaultAbiCoder();

const factoryOf = (name) => generated[`${name}__factory`];
const inputsOf = (name) => factoryOf(name).createInterface().deploy.inputs;
const blankCodeOf = (name) =>
  ethers.concat([factoryOf(name).bytecode, coder.encode(inputsOf(name), blankOf(inputsOf(name)))]);

function blankOf(types) {
  return types.map(({ baseType, components }) => {
    if (baseType === "tuple") return blankOf(components);
    return { address: ZeroAddress, bytes32: ZeroHash, bool: false, array: [] }[baseType] ?? 0;
  });
}

describe("Creator, and the contracts that it creates", () => {
  let ring, creator;
  const addressOf = (name) => ethers.getCreate2Address(creator.target, ZeroHash, ethers.keccak256(blankCodeOf(name)));

  from(async () => {
    ring = await setUpArena();
    creator = await ethers.deployContract("Creator");
  });

  function send(name, values, types = inputsOf(name), sender = operator) {
    const words = coder
      .encode(types, values)
      .slice(2)
      .match(/.{64}/g)
      .map((word) => `0x${word}`);
    return creator.connect(sender).create(blankCodeOf(name), words, AT_THE_CAP);
  }

  /** Holds that it stands at the address that its constant code gives. */
  async function create(name, ...args) {
    await expect(send(name, ...args))
      .to.emit(creator, "ContractCreated")
      .withArgs(addressOf(name));
    const contract = await ethers.getContractAt(name, addressOf(name));
    expect(await contract.creator()).to.equal(creator);
    return contract;
  }

  function createMatchmaker(owners = ZeroAddress) {
    const settings = `(uint8, uint8, uint8, address, ${inputsOf("Matchmaker").at(-1).format("full")})`;
    const values = [addressOf("Stadium"), ring.oracle.coordinator, [1, 2, 1, owners, ring.vrf]];
    return create("Matchmaker", values, ["address", "address", settings]);
  }

  function stadiumWith({ gate = ZeroAddress, token = ZeroAddress, game = ZeroAddress } = {}) {
    const roles = { operator: alice.address, matchmaker: addressOf("Matchmaker"), token, game };
    const schedule = { firstDay: 5, firstLockTime: 0, period: DAY, minOpenWindow: 1, timeout: HOUR };
    return ["Stadium", [{ ...roles, ...schedule, venueNames: ["Pit", ""] }, gate], [...inputsOf("Stadium"), "address"]];
  }

  async function arenaOn(stadium) {
    const { arena, signers } = ring;
    return {
      ...{ stadium: stadium.target, signers: signers.target, rules: await arena.rules() },
      ...{ banks: (await arena.banks()).toArray(true), banksHash: hashOfBanks(banks) },
      ...{ commitWindow: 60, revealWindow: 30, chunkSeats: 8 },
    };
  }

  it("gives a Matchmaker and its Stadium their arguments", async () => {
    const matchmaker = await createMatchmaker(ring.signers.target);
    const stadium = await create(...stadiumWith());
    expect([await matchmaker.stadium(), await matchmaker.coordinator()]).to.deep.equal([
      stadium.target,
      ring.oracle.coordinator,
    ]);
    expect((await matchmaker.settings(1)).toArray(true)).to.deep.equal([1, 2, Object.values(ring.vrf)]);
    expect(await matchmaker.drawSettings(1)).to.deep.equal([1, ring.signers.target]);
    const read = (name) => stadium[name]();
    expect(
      await Promise.all(["owner", "matchmaker", "venueNames", "firstDay", "timeout", "gate"].map(read)),
    ).to.deep.equal([alice.address, matchmaker.target, ["Pit", ""], 5, HOUR, ZeroAddress]);
  });

  it("gives an Arena, Signers and a RoundBook theirs", async () => {
    const { stadium, oracle } = ring;
    const arena = await create("Arena", [await arenaOn(stadium)]);
    expect([
      await arena.stadium(),
      await arena.coordinator(),
      await arena.banksHash(),
      await arena.chunkSeats(),
    ]).to.deep.equal([stadium.target, oracle.coordinator, hashOfBanks(banks), 8]);
    expect(await (await create("Signers", [stadium.target])).stadium()).to.equal(stadium);
    expect(await (await create("RoundBook", [oracle.coordinator])).coordinator()).to.equal(oracle.coordinator);
  });

  it("raises NotDeployer for anyone else, creates nothing twice, and keeps no arguments", async () => {
    const given = [ring.stadium.target];
    await refusedBy(creator, send("Signers", given, undefined, alice), "NotDeployer", alice);
    await create("Signers", given);
    await refusedBy(creator, send("Signers", [alice.address]), "FailedDeployment");
    expect(await creator.arguments()).to.equal("0x");
  });

  it("is needed for blank arguments, and only for those", async () => {
    for (const name of ["Matchmaker", "Stadium", "Arena", "Signers", "RoundBook"])
      await expect(operator.sendTransaction({ data: blankCodeOf(name), ...AT_THE_CAP }), name).to.revert(ethers);
    expect(await (await ethers.deployContract("Signers", [ring.stadium])).creator()).to.equal(operator);
  });

  for (const isNamed of [true, false]) {
    it(`makes ${isNamed ? "a named gate the gate, though the game is one" : "the game the gate if none is named"}`, async () => {
      const [game, other] = [await ethers.deployContract("TestGate"), await ethers.deployContract("TestGate")];
      await createMatchmaker();
      const stadium = await create(...stadiumWith({ game: game.target, gate: isNamed ? other.target : ZeroAddress }));
      await (isNamed ? other : game).ban(0, 1);
      await (isNamed ? game : other).ban(0, 2);
      await refusedBy(stadium, stadium.connect(alice).enroll(0, [2, 1]), "EntryRefused", 0, 1);
    });
  }

  it("passes on GateHasNoCode and OwnersHaveNoCode, after which the address is still free", async () => {
    await refusedBy(ring.matchmaker, createMatchmaker(alice.address), "OwnersHaveNoCode", alice);
    await createMatchmaker();
    await refusedBy(ring.stadium, send(...stadiumWith({ gate: alice.address })), "GateHasNoCode", alice);
    await create(...stadiumWith());
  });

  it("lets a Stadium with a token return to the owners that were named at its creation, and raises OwnersNotAllowed for later ones", async () => {
    const token = await ethers.deployContract("TestToken");
    const [first, later] = [await ethers.deployContract("TestOwners"), await ethers.deployContract("TestOwners")];
    const matchmaker = (await createMatchmaker(first.target)).connect(alice);
    await create(...stadiumWith({ token: token.target }));
    const keepApartBy = (owners) => matchmaker.configureDraw(0, 0, ring.vrf, 0, owners);
    for (const owners of [token, ZeroAddress, first])
      await expect(keepApartBy(owners)).to.emit(matchmaker, "DrawConfigured");
    await refusedBy(matchmaker, keepApartBy(later), "OwnersNotAllowed", later);
  });
});
