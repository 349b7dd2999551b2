// Takes one case of draw-cases.ts through the contracts, and holds all that they log and answer against TypeScript.
import { expect } from "chai";
import { toQuantity } from "../../src/chain/rpc.js";
import { readWords } from "../../src/core/words.js";
import { EVENT_LEVELS, matchmakerAbi, ORDERS } from "../../src/draw/contracts.js";
import { readLockedPlayers, readResult } from "../../src/draw/lists.js";
import { drawApart } from "../../src/draw/rules/apart.js";
import { draw } from "../../src/draw/rules/draw.js";
import { battleId, SMALL_ID_LIMIT } from "../../src/draw/rules/ids.js";
import { MODULUS, MULTIPLIER, nextRoll, RULES } from "../../src/draw/rules/rolls.js";
import { AT_THE_CAP, ethers, MAX_UINT, MIN_WORK, MUCH_WORK, networkHelpers, rpc, setUp } from "./chain.js";
import { HAS_REACHED, IDS, MANNERS, OWNERS } from "./draw-cases.js";
import { topicOf } from "./events.js";

const DAY_ONE = 1n;

/** One deployment for many cases. */
export async function setUpForCases() {
  const [world, source] = [await setUp(), await ethers.deployContract("TestOwners")];
  return { ...world, source, fresh: await networkHelpers.takeSnapshot() };
}

const splitHex = (hex, width) =>
  (hex.slice(2).match(new RegExp(`.{${2 * width}}`, "g")) ?? []).map((n) => BigInt(`0x${n}`));

/** Comparing text is many times faster than chai's deep equality, and shows a difference as well. */
const expectSame = (actual, expected, what) => expect(actual.join(" "), what).to.equal(expected.join(" "));

function expectedOf({ size, ids, owners, word, rule }) {
  const players = IDS[ids](size);
  const groups = owners && players.map((_, position) => OWNERS[owners](position, size));
  const plain = draw(players, word, rule);
  const result = groups
    ? drawApart(
        players,
        groups.map((group) => group || null),
        word,
        rule,
      )
    : plain;

  // Large ids take 96 handles of each group, as they come.
  const large = players.filter((id) => id >= SMALL_ID_LIMIT).map(String);
  const handleOf = (id, nth = large.indexOf(String(id))) =>
    nth < 0 ? id : SMALL_ID_LIMIT + BigInt(256 * Math.floor(nth / 96) + (nth % 96));
  const seats = [...result.matches.flat(), ...(result.bye === null ? [] : [result.bye])].map((id) => handleOf(id));
  const width = seats.some((handle) => handle >= 65_536n) ? 3 : 2;
  return { ...result, players, groups, seats, width, isApart: groups && size >= 2, byeMoved: result.bye !== plain.bye };
}

/** Offers the amounts of work in turn until `isOver`, and each must move `standing` on. Returns what each left. */
async function stepUntil(isOver, standing, send, works, leastGas) {
  const steps = [await standing()];
  while (!isOver(steps.at(-1))) {
    const work = works[(steps.length - 1) % works.length];
    await send(work, work === MIN_WORK && leastGas ? { gasLimit: leastGas } : AT_THE_CAP);
    steps.push(await standing());
    expect(Object.values(steps.at(-1)).join(), "progress").to.not.equal(Object.values(steps.at(-2)).join());
  }
  return steps.slice(1);
}

async function freezeBy({ stadium, matchmaker }, { size, freezing, asking, leastGas }, { isApart }) {
  async function roster() {
    const { frozen, shape } = await stadium.lockedRoster(DAY_ONE, 0);
    return { frozen, size: shape.size };
  }
  await stepUntil(
    ({ frozen }) => frozen,
    roster,
    (...args) => stadium.freeze(0, ...args),
    freezing,
    leastGas,
  );
  if (!isApart) return;
  const owners = async () => ({ copied: (await matchmaker.apartOf(DAY_ONE, 0)).frozen });
  const copy = (...args) => matchmaker.freezeOwners(DAY_ONE, 0, ...args);
  await stepUntil(({ copied }) => copied >= size, owners, copy, asking, leastGas);
}

/** Returns where the draw stood before its first call, and after each. */
async function advanceBy({ matchmaker }, { split, leastGas }, { isApart }) {
  async function standing() {
    const { checked, partner, inside } = isApart ? await matchmaker.apartOf(DAY_ONE, 0) : {};
    // The block is left out, since a call that did nothing else might change it.
    const progress = { ...(await matchmaker.progressOf(DAY_ONE, 0)).toObject(), announcedIn: undefined };
    return { ...progress, checked, partner, inside };
  }
  const advance = (...args) => matchmaker.advance(DAY_ONE, 0, ...args);
  const steps = [await standing()];
  for (const [stage, works] of split) {
    const isOver = (step) => step.complete || HAS_REACHED[stage](step);
    steps.push(...(await stepUntil(isOver, standing, advance, works, leastGas)));
  }
  return steps;
}

async function expectLogs({ matchmaker }, fromBlock, { size, word, level }, expected) {
  const filter = { address: matchmaker.target, fromBlock: toQuantity(fromBlock) };
  const logs = await rpc.request({ method: "eth_getLogs", params: [filter] });
  const named = (name, topic = topicOf(name)) => logs.filter(({ topics }) => topics[0] === topic);
  const fieldsOf = (name) => named(name).map(({ data }) => readWords(data));
  const bytesOf = (name, field) => named(name).map((log) => matchmakerAbi.parseLog(log).args[field]);

  const owners = bytesOf("OwnersFrozen", "owners").flatMap((hex) => splitHex(hex, 20));
  expectSame(owners, expected.isApart ? expected.groups : [], "owners");

  const matchups = expected.matches.map((match) => [DAY_ONE, 0, ...match, BigInt(battleId(DAY_ONE, 0, ...match))]);
  expectSame(fieldsOf("MatchupCreated").reverse(), level === "compact" ? [] : matchups, "matchups");
  const packed = bytesOf("OrderPacked", "handles").reverse();
  expectSame(
    packed.flatMap((hex) => splitHex(hex, expected.width)),
    level === "compact" ? expected.seats : [],
    "order",
  );
  expectSame(fieldsOf("ByeAwarded"), expected.bye === null ? [] : [expected.bye], "bye");

  const rolls = [];
  for (let x = word; level === "trace" && rolls.length < size - 1; x = nextRoll(x))
    rolls.push([nextRoll(x), x, MODULUS, MULTIPLIER]);
  expectSame(fieldsOf("NextRandomNumber"), rolls, "rolls");

  // The batches cover the list from its back, and each names the block of the one before.
  let [end, previousIn] = [BigInt(size), 0n];
  for (const { data, blockNumber } of named("Announcing")) {
    expect(readWords(data).slice(1)).to.deep.equal([end, previousIn]);
    [end, previousIn] = [readWords(data)[0], BigInt(blockNumber)];
  }
  expect(end).to.equal(0);

  const ending = [...named("KeptApart"), ...named("DrawCompleted")];
  expect(logs.slice(-ending.length)).to.deep.equal(ending);
  expectSame(fieldsOf("KeptApart"), expected.isApart ? [expected.inside] : [], "inside");
  expectSame(fieldsOf("DrawCompleted"), [expected.matches.length], "count");
}

async function expectSeats({ matchmaker }, { seats, width }, start, count) {
  const { handles, width: given } = await matchmaker.seatsFrom(DAY_ONE, 0, start, count);
  expect(given).to.equal(width);
  expectSame(splitHex(handles, width), seats.slice(Number(start), Number(start) + Number(count)), `from ${start}`);
}

async function expectGetters(world, expected, endedIn) {
  const { deployment, matchmaker } = world;
  const { players, matches, bye } = expected;
  const matchups = matches.map((match) => [...match, battleId(DAY_ONE, 0, ...match)]);
  const result = await readResult(deployment, DAY_ONE, 0);
  expectSame(result.matchups.map(Object.values), matchups, "matches");
  expect(result.bye).to.equal(bye);
  expect(await matchmaker.matchCount(DAY_ONE, 0)).to.equal(matches.length);
  expect([...(await matchmaker.byeOf(DAY_ONE, 0))]).to.deep.equal([bye !== null, bye ?? 0]);
  const [{ size: outlined, completedIn }] = await matchmaker.history(0, DAY_ONE, 1);
  expect([outlined, completedIn]).to.deep.equal([players.length, endedIn]);
  expectSame(await readLockedPlayers(deployment, DAY_ONE, 0), players, "roster");
  expect((await matchmaker.apartOf(DAY_ONE, 0)).inside).to.equal(expected.inside ?? 0);

  const [size, middle] = [players.length, Math.floor(matches.length / 2)];
  await expectSeats(world, expected, 1, middle);
  await expectSeats(world, expected, Math.max(size - 1, 0), MAX_UINT);
  await expectSeats(world, expected, size, 1);
  if (bye !== null) expect([...(await matchmaker.opponentOf(DAY_ONE, 0, bye))]).to.deep.equal([false, 0, 0]);
  if (matches.length === 0) return;

  const last = matches.length - 1;
  expectSame(await matchmaker.matchAt(DAY_ONE, 0, middle), matchups[middle], "a match");
  expectSame(await matchmaker.matchesFrom(DAY_ONE, 0, last, MAX_UINT), [matchups[last]], "the last match");
  expectSame(await matchmaker.opponentOf(DAY_ONE, 0, matches[0][0]), [true, matches[0][1], 0], "an opponent");
  expectSame(await matchmaker.opponentOf(DAY_ONE, 0, matches[last][1]), [true, matches[last][0], last], "an opponent");
}

/** Names what a draw went through, so that a test can hold that its cases came by every way. */
function waysOf(steps, { isApart, inside, byeMoved }) {
  const end = steps.at(-1);
  if (end.size === 0n) return ["nobody"];
  const isPiled = end.rolled === end.size;
  const risesIn = (cursor) => steps.filter((step, at) => steps[at + 1]?.[cursor] > step[cursor]);
  const before = risesIn("drawn").at(-1);
  const ways = [isPiled ? "pile" : end.pageCount > 0 ? "pages" : "recomputed"];

  if (isPiled) {
    if (before.drawn > 0) ways.push(before.pageCount > 0 ? "pile overtakes pages" : "pile overtakes logs");
    if (risesIn("checked").length > 1) ways.push("repair resumed");
  } else {
    if (before.drawn > 0) ways.push(`${ways[0]} resumed`);
    const stage = before.checked > 0 ? "repair" : before.rolled > 0 ? "rolls" : before.loaded > 0 && "load";
    if (stage) ways.push(`replay overtakes ${stage}`);
    if (before.inside > 0) ways.push("replay overtakes a count of inside matches");
  }
  if (inside > 0) ways.push(`inside matches in ${isPiled ? "storage" : "memory"}`);
  if (byeMoved) ways.push(`bye moved in ${isPiled ? "storage" : "memory"}`);
  return ways.map((way) => (isApart ? `apart: ${way}` : way));
}

/**
 * Returns the ways that the draw took. The chain is left with the next day locked. A case may also name the `manner`
 * of every `ownerOf`, and `leastGas`, the gas limit of each call that offers the least work.
 */
export async function expectDrawOf(world, drawCase) {
  const { stadium, matchmaker, source, vrf } = world;
  const { size, rule, level, order, word } = drawCase;
  const expected = expectedOf(drawCase);
  const { players, groups } = expected;
  const [ruleNumber, orderNumber] = [RULES.indexOf(rule), ORDERS.indexOf(order)];

  await world.fresh.restore();
  const owners = groups ? source : ethers.ZeroAddress;
  await matchmaker.configureDraw(ruleNumber, EVENT_LEVELS.indexOf(level), vrf, orderNumber, owners, AT_THE_CAP);
  await world.enroll(players);
  for (let start = 0; groups && start < size; start += 500)
    await source.setAnswers(players.slice(start, start + 500), groups.slice(start, start + 500), AT_THE_CAP);
  if (drawCase.manner) await source.setManner(players, MANNERS.indexOf(drawCase.manner), AT_THE_CAP);
  const { blockNumber } = await stadium.lock(AT_THE_CAP);
  await freezeBy(world, drawCase, expected);
  await matchmaker.requestWord(DAY_ONE, 0, AT_THE_CAP);
  await world.answer(DAY_ONE, 0, word);
  const steps = await advanceBy(world, drawCase, expected);
  const endedIn = await ethers.provider.getBlockNumber();

  await expectLogs(world, blockNumber, drawCase, expected);
  await expectSeats(world, expected, 0, size);
  const { pageCount, rolled } = steps.at(-1);
  if (rolled < size) expect(pageCount > 0, "whether it is stored").to.equal(order === "stored" && size > 16);

  // All that the draw was made from is another by the next day.
  await stadium.reopen(MUCH_WORK, AT_THE_CAP);
  await matchmaker.configureDraw(1 - ruleNumber, 0, vrf, 1 - orderNumber, groups ? ethers.ZeroAddress : source);
  await source.setModulus(2, AT_THE_CAP);
  if (size > 0) await stadium.unenroll(players.slice(0, 1), AT_THE_CAP);
  await stadium.lock(AT_THE_CAP);
  await expectGetters(world, expected, endedIn);
  return waysOf(steps, expected);
}
