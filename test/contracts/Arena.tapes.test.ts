import { expect } from "chai";
import { findCells } from "../../src/battles/operations/cells.js";
import { from, refusedBy, setUpArena } from "../battles/support.js";
import { alice, bob, ethers, networkHelpers, range, stranger } from "../support/chain.js";
import { failureOf } from "../support/process.js";

const LARGE = 2n ** 200n;

describe("the Arena's tapes, on a second day", () => {
  let ring, arena, honest, yesterday;
  const refused = (...args) => refusedBy(arena, ...args);
  const valueAt = (hex, width, seat) => ethers.dataSlice(hex, width * seat, width * (seat + 1));
  const withValue = (hex, width, seat, value) =>
    ethers.concat([
      ethers.dataSlice(hex, 0, width * seat),
      ethers.toBeHex(value, width),
      ethers.dataSlice(hex, width * (seat + 1)),
    ]);
  const WIDTHS = { handles: 3, states: 4, moves: 1, sources: 6 };
  const fieldOf = (submission, field) => submission[field] ?? submission.tape[field];
  const changed = (submission, field, hex) =>
    field === "sources"
      ? { ...submission, sources: hex }
      : { ...submission, tape: { ...submission.tape, [field]: hex } };

  from(async () => {
    ({ arena } = ring = await setUpArena({ players: [...range(0, 10), LARGE] }));
    await ring.fight();
    yesterday = await findCells(ring.deployment, [...range(0, 10).map(Number), 2 ** 17]);
    await ring.fight();
    await ring.begin();
    await ring.move(
      range(0, 6).map((id) => [id, 20n + id]),
      [0],
    );
    await ring.getWord();
    honest = await ring.submissions();
  });

  it("are refused if any field of any seat is altered", async () => {
    const errors = {
      handles: /WrongPlayers/,
      states: /WrongState/,
      moves: /WrongMove/,
      sources: /WrongState/,
    };
    const [day, previous] = [3, await arena.stateHash(0)];
    for (const [index, submission] of honest.entries())
      for (const [field, width] of Object.entries(WIDTHS))
        for (let seat = 0; seat < ethers.dataLength(submission.tape.moves); seat++) {
          const hex = fieldOf(submission, field);
          const altered = changed(
            submission,
            field,
            withValue(hex, width, seat, BigInt(valueAt(hex, width, seat)) ^ 1n),
          );
          const { data } = await failureOf(arena.settle.staticCall(day, 0, previous, honest.with(index, altered)));
          expect(arena.interface.parseError(data).name).to.match(errors[field]);
        }
  });

  it("are refused if the bye goes to a player who has fought", async () => {
    const [first, , last] = honest;
    const handles = withValue(last.tape.handles, 3, 2, valueAt(first.tape.handles, 3, 0));
    await refused(ring.settle(honest.with(2, changed(last, "handles", handles))), "WrongPlayers", 5);
  });

  it("are refused with an older state, as a newcomer's, or with a seat past a page's end", async () => {
    const [first] = honest;
    const handle = Number(valueAt(first.tape.handles, 3, 0));
    const claiming = (cell, state) =>
      changed(
        changed(first, "sources", withValue(first.sources, 6, 0, cell)),
        "states",
        withValue(first.tape.states, 4, 0, state),
      );
    await refused(ring.settle([claiming(yesterday(handle).cell, yesterday(handle).state)]), "WrongState", handle);
    await refused(ring.settle([claiming(0, 0)]), "WrongState", handle);
    for (const cell of [0, yesterday(0).cell, 6 * 256 + 200, 99 * 256])
      await refused(arena.stateOf(0, cell), "WrongState", 0);
  });

  it("are refused if an unused handle stands in for player 0", async () => {
    const index = honest.findIndex(({ tape }) => /^0x(.{6})*0{6}/.test(tape.handles));
    const handles = honest[index].tape.handles.replace(/^(0x(?:.{6})*?)0{6}/, "$10200ff");
    await refused(ring.settle(honest.with(index, changed(honest[index], "handles", handles))), "WrongPlayers");
  });

  it("are refused if repeated, reordered, too long or too short, or after another hash; and nothing changes", async () => {
    const before = await arena.stateHash(0);
    await refused(ring.settle([honest[0], honest[0]]), "WrongPlayers", 2);
    await refused(ring.settle([honest[1], honest[0]]), "WrongPlayers", 0);
    await refused(ring.settle([...honest, honest[2]]), "NoChunkLeft", 3, 0);
    for (const field of Object.keys(WIDTHS))
      for (const hex of [`${fieldOf(honest[0], field)}00`, fieldOf(honest[0], field).slice(0, -2)])
        await refused(ring.settle([changed(honest[0], field, hex)]), "WrongTapeLength", 4);
    await refused(arena.settle(3, 0, ethers.ZeroHash, honest), "WrongPriorHash", ethers.ZeroHash, before);
    expect([await arena.stateHash(0), await arena.chunkCount(0)]).to.deep.equal([before, 6]);
  });

  it("are refused once the code of the rules or of a bank's page is another", async () => {
    const pages = (await arena.banks()).flatMap(({ pages }) => [...pages]);
    for (const address of [await arena.rules(), pages[0], pages.at(-1)]) {
      const code = await ethers.provider.getCode(address);
      await networkHelpers.setCode(address, `${code}00`);
      await refused(ring.settle(honest), "RulesChanged");
      await networkHelpers.setCode(address, code);
    }
    await expect(ring.settle(honest)).to.emit(arena, "DaySettled");
  });

  it("lead to the same hash from seats that anybody has kept, against which they are held as well", async () => {
    const start = await networkHelpers.takeSnapshot();
    await ring.settle(honest);
    const hash = await arena.stateHash(0);
    await start.restore();
    await ring.settle([honest[0]]);
    expect(await arena.keptSeatsEnd(3, 0)).to.equal(0);
    await arena.connect(stranger).keepSeats(3, 0);
    expect(await arena.keptSeatsEnd(3, 0)).to.equal(11);
    await refused(ring.settle([honest[0]]), "WrongPlayers", 2);
    await ring.settle([honest[1]]);
    await ring.settle([honest[2]]);
    expect(await arena.stateHash(0)).to.equal(hash);
  });

  it("have no seats to keep in a venue that has no chunk left", () =>
    refused(arena.keepSeats(3, 1), "NoChunkLeft", 3, 1));

  it("lead to the same hash however they are split, and whoever brings them", async () => {
    const start = await networkHelpers.takeSnapshot();
    await ring.settle(honest);
    const hash = await arena.stateHash(0);
    await start.restore();
    for (const [index, by] of [alice, stranger, bob].entries()) {
      await refused(arena.winnerOf(3, 0, 2 * index), "NotSettled", 3, 0, 2 * index);
      await arena.connect(by).settle(3, 0, await arena.stateHash(0), [honest[index]]);
    }
    expect([await arena.stateHash(0), ...(await arena.chunksOf(3, 0))]).to.deep.equal([hash, 7, 3]);
  });

  it("leave each winner to be read, and each state to be proved", async () => {
    await ring.settle(honest);
    const { matches, bye } = await ring.pairing(3);
    for (const [index, players] of matches.entries()) {
      const [decided, winner] = await arena.winnerOf(3, 0, index);
      expect([decided, players.filter((id) => id !== 0n).includes(winner)]).to.deep.equal([true, true]);
    }
    expect([...(await arena.winnerOf(3, 0, 5))]).to.deep.equal([true, bye]);
    for (const index of [6, 2n ** 255n]) await refused(arena.winnerOf(3, 0, index), "NotSettled");
    const { cell, state } = (await findCells(ring.deployment, [2 ** 17]))(2 ** 17);
    expect([await arena.stateOf(LARGE, cell), await arena.stateOf(99, 0)]).to.deep.equal([state, 0]);
    await refused(arena.stateOf(1, cell), "WrongState", 1);
    for (const [first, count, length] of [
      [0, 5, 0],
      [1, 5, 5],
      [8, 2n ** 255n, 2],
      [10, 1, 0],
      [11, 1, 0],
    ])
      expect(await arena.chunksFrom(0, first, count)).to.have.length(length);
  });
});
