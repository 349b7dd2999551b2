import { expect } from "chai";
import { readMoves } from "../../src/battles/contract.js";
import { commitmentOf, typedCommit } from "../../src/battles/rules/commitment.js";
import { findCells } from "../../src/battles/operations/cells.js";
import { workOnBattles } from "../../src/operate.js";
import { from, refusedBy, setUpArena, structOf } from "../battles/support.js";
import { alice, bob, ethers, networkHelpers, operator, range, stranger } from "../support/chain.js";

const LARGE = 2n ** 200n;
const ENOUGH = { gasLimit: 5_000_000 };
const opening = ({ player, move, salt }) => ({ player, move, secret: salt });
const closed = ({ player, commitment }) => ({ player, move: 0, secret: commitment });

describe("an Arena's inputs", () => {
  let ring, arena;
  const refused = (...args) => refusedBy(arena, ...args);
  const open = async (options) => ({ arena } = ring = await setUpArena(options));

  describe("moves", () => {
    let commits, reveals;
    const moves = () => readMoves(ring.deployment, 1n, [0, 1, 2 ** 17]);
    from(async () => {
      await open({ players: [0n, 1n, LARGE, ...range(2, 130)] });
      await ring.begin();
      ({ commits, reveals } = await ring.sign([
        [0, 2],
        [1, 255],
        [LARGE, 7],
      ]));
    });

    it("are sealed by a relay, which passes over false, foreign and second commitments", async () => {
      await ring.bind([LARGE + 1n]);
      const [second, unknown, unbound] = (
        await ring.sign([
          [0, 3],
          [LARGE + 1n, 3],
          [500, 3],
        ])
      ).commits;
      const forged = [
        { ...structOf(commits[1]), commitment: second.commitment },
        { ...structOf(commits[0]), player: 1 },
        { ...structOf(unbound), r: ethers.ZeroHash },
        ...[unknown, unbound].map(structOf),
      ];
      await expect(arena.commit(1, forged)).not.to.emit(arena, "Committed");
      const all = [...forged, ...[commits[0], second, commits[2]].map(structOf)];
      expect(await arena.commit.staticCall(1, all)).to.equal(2);
      const entries = ethers.concat(["0x000000", commits[0].commitment, "0x020000", commits[2].commitment]);
      await expect(arena.connect(stranger).commit(1, all)).to.emit(arena, "Committed").withArgs(1, 0, 1, entries);
      expect(await moves()).to.deep.equal([1, 0, 1]);
    });

    it("are signed for one day, one Arena and one chain", async () => {
      await ring.signers.bind([400], [alice]);
      const place = { chainId: 31337, arena: arena.target, day: 1n, player: 400n };
      for (const [change, accepted] of [
        [{}, 1],
        [{ day: 2n }, 0],
        [{ arena: ring.stadium.target }, 0],
        [{ chainId: 1 }, 0],
      ]) {
        const { domain, types, message } = typedCommit({ ...place, ...change }, ethers.ZeroHash);
        const signed = structOf({ ...message, signature: await alice.signTypedData(domain, types, message) });
        expect(await arena.commit.staticCall(1, [signed])).to.equal(accepted);
      }
    });

    it("can be posted by their signer alone, once", async () => {
      await ring.signers.bind([400, LARGE + 1n], [alice, alice]);
      const own = (by, player) => arena.connect(by).commitOwn(1, player, ethers.ZeroHash);
      await refused(own(operator, 400), "NotSigner", 400, operator.address);
      await refused(own(alice, LARGE + 1n), "UnknownPlayer", LARGE + 1n);
      await expect(own(alice, 400)).to.emit(arena, "Committed");
      await refused(own(alice, 400), "AlreadyCommitted", 400);
    });

    it("are revealed by handle, unless a handle or a player is not that of the commitment", async () => {
      await arena.commit(1, commits.map(structOf));
      await ring.toReveals();
      const packed = (handles) => ethers.concat(handles.map((handle) => ethers.toBeHex(handle, 3)));
      const reveal = (openings, handles) =>
        arena.revealByHandle(1, [{ number: 1, openings }], [packed(handles)], ENOUGH);
      const [honest, handles] = [reveals.map(opening), [0, 1, 2 ** 17]];
      for (const wrong of [
        [1, 0, 2 ** 17],
        [0, 1, 2 ** 17 + 1],
      ])
        await refused(reveal(honest, wrong), "WrongOpenings", 1);
      await refused(reveal(honest.with(2, { ...closed(commits[2]), player: LARGE + 1n }), handles), "WrongOpenings", 1);
      await reveal(honest, handles);
      expect(await moves()).to.deep.equal([2n, 255n, 7n]);
    });

    it("are revealed only as they were committed, together or one by one", async () => {
      await arena.commit(1, commits.map(structOf));
      await ring.toReveals();
      const reveal = (openings, number = 1) => arena.connect(stranger).reveal(1, [{ number, openings }], ENOUGH);
      const honest = reveals.map(opening);
      for (const openings of [
        honest.with(0, { ...honest[0], move: 3 }),
        honest.with(0, { ...honest[0], secret: ethers.ZeroHash }),
        honest.toReversed(),
        honest.slice(1),
        [...honest, honest[0]],
      ])
        await refused(reveal(openings), "WrongOpenings", 1);
      for (const number of [0, 2]) await refused(reveal(honest, number), "WrongOpenings", number);
      for (const move of [1, 256])
        await refused(reveal(honest.with(0, { ...honest[0], move })), "MoveOutOfRange", 0, move);
      await refused(reveal(honest.with(0, { ...honest[0], player: LARGE + 1n })), "UnknownPlayer", LARGE + 1n);
      expect(await moves()).to.deep.equal([1, 1, 1]);

      await reveal(commits.map(closed).with(1, honest[1]));
      expect(await moves()).to.deep.equal([1, 255, 1]);
      await expect(reveal(honest))
        .to.emit(arena, "Revealed")
        .withArgs(1, (block) => block > 0, "0x0000000202000007");
      await expect(reveal(honest)).not.to.emit(arena, "Revealed");
      expect(await moves()).to.deep.equal([2, 255, 7]);
    });

    it("cannot be opened from a batch that a deployer has planted in storage", async () => {
      await arena.commit(1, commits.map(structOf));
      const other = { ...reveals[0], move: 99n };
      const hashOf = (...entries) => ethers.keccak256(ethers.concat(entries.flat()));
      const batchHash = (entries, players) =>
        hashOf(hashOf(...entries), hashOf(players.map((id) => ethers.toBeHex(id, 32))));
      const stored = batchHash(
        ["0x000000", "0x000001", "0x020000"].map((handle, index) => [handle, commits[index].commitment]),
        [0n, 1n, LARGE],
      );
      const slotOf = (number, base) => ethers.solidityPackedKeccak256(["uint256", "uint256"], [number, base]);
      const held = await Promise.all(range(0, 12).map((base) => ethers.provider.getStorage(arena, slotOf(1, base))));
      expect(held).to.include(stored);
      await ring.toReveals();
      for (const number of [0, 2]) {
        await networkHelpers.setStorageAt(
          arena.target,
          slotOf(number, held.indexOf(stored)),
          batchHash([["0x000000", commitmentOf(other)]], [0n]),
        );
        await refused(arena.reveal(1, [{ number, openings: [opening(other)] }]), "WrongOpenings", number);
      }
    });

    it("cannot be copied from an opponent", async () => {
      await ring.signers.bind([400], [alice]);
      await arena.connect(alice).commitOwn(1, 400, commits[0].commitment);
      await ring.toReveals();
      await refused(
        arena.reveal(1, [{ number: 1, openings: [{ ...opening(reveals[0]), player: 400 }] }]),
        "WrongOpenings",
        1,
      );
    });

    it("go in batches of 128, and a batch of the day before cannot be opened", async () => {
      await ring.signers.bind([400], [alice]);
      await arena.commit(1, (await ring.sign(range(0, 129).map((id) => [id, 2]))).commits.map(structOf), ENOUGH);
      const ahead = { day: 2n, player: 400n, move: 9n, salt: ethers.ZeroHash };
      await arena.connect(alice).commitOwn(1, 400, commitmentOf(ahead));
      expect((await arena.dayOf(1)).batches).to.equal(3);
      await ring.toRequest();
      await workOnBattles(ring.session);
      await ring.reopen();
      await ring.begin();
      await arena.connect(alice).commitOwn(2, 400, ethers.ZeroHash);
      await ring.toReveals();
      await refused(arena.reveal(2, [{ number: 3, openings: [opening(ahead)] }]), "WrongOpenings", 3);
    });
  });

  describe("with a token", () => {
    let token;
    const signed = async (by, player, move = 2n) => {
      const reveal = { chainId: 31337, arena: arena.target, day: 1n, player, move, salt: ethers.ZeroHash };
      const { domain, types, message } = typedCommit(reveal, commitmentOf(reveal));
      return { ...structOf({ ...message, signature: await by.signTypedData(domain, types, message) }), reveal };
    };
    from(async () => {
      token = await ethers.deployContract("TestToken");
      await token.mint(alice, range(1, 4));
      await open({ token: token.target, players: range(1, 4) });
      await ring.begin();
    });

    it("takes the owner's signature at the time of posting; a sale or a burning after it changes nothing", async () => {
      const first = await signed(alice, 1n, 9n);
      await arena.commit(1, [first]);
      for (const id of [1, 2]) await token.connect(alice).transferFrom(alice, bob, id);
      await token.burn(3);
      const accepted = async (...who) => arena.commit.staticCall(1, [await signed(...who)]);
      expect([
        await accepted(bob, 1n),
        await accepted(alice, 2n),
        await accepted(bob, 2n),
        await accepted(alice, 3n),
      ]).to.deep.equal([0, 0, 1, 0]);
      await ring.toReveals();
      await token.burn(1);
      await arena.reveal(1, [{ number: 1, openings: [opening(first.reveal)] }]);
      await ring.toRequest();
      await workOnBattles(ring.session);
      const cellOf = await findCells(ring.deployment, [1, 3]);
      expect([cellOf(1).state >> 24n, cellOf(3).state > 0n]).to.deep.equal([1n, true]);
    });

    it("never passes over a commitment for want of gas", async () => {
      await token.setGasToFindOwner(3_000_000);
      const commit = await signed(alice, 1n);
      await refused(arena.commit(1, [commit], { gasLimit: 2_900_000 }), "SignerCheckRanOutOfGas", 1);
      await expect(arena.commit(1, [commit], ENOUGH)).to.emit(arena, "Committed");
    });
  });

  it("has signers whom the operator names once, and who then name their successors", async () => {
    const { signers } = await setUpArena();
    const fails = (call, error) => expect(call).to.be.revertedWithCustomError(signers, error);
    await fails(signers.connect(alice).bind([1], [alice]), "NotOperator");
    await fails(signers.bind([1, 2], [alice]), "LengthsDiffer");
    await expect(signers.bind([1], [alice]))
      .to.emit(signers, "SignerSet")
      .withArgs(1, alice.address);
    await fails(signers.bind([1], [bob]), "HasSigner");
    await fails(signers.handOver(1, bob), "NotSigner");
    await fails(signers.connect(alice).handOver(1, ethers.ZeroAddress), "SignerIsZero");
    await signers.connect(alice).handOver(1, bob);
    expect(await signers.ownerOf(1)).to.equal(bob.address);
  });
});
