// An honest example of everything that is verified from a node. Each gives the function that verifies it through a node.
import { withoutEstimates } from "../../scripts/support/no-estimates.js";
import { rosterOfIds } from "../../src/draw/operations/demo.js";
import { freezeRoster } from "../../src/draw/operations/freezing.js";
import { encodeAnchor } from "../../src/queue/rules/tape.js";
import { QUEUE_FORMAT, QUEUE_VERSION } from "../../src/queue/rules/format.js";
import { httpTape, verify, verifyEvent, verifyTape, withRound } from "../../src/index.js";
import {
  advanceDay,
  countEvents,
  deploy,
  deployBook,
  enroll,
  EventWriter,
  lockDay,
  pairOnChain,
  registerEvent,
  Sender,
  Session,
  workOnBattles,
} from "../../src/operate.js";
import { setUpArena } from "../battles/support.js";
import { serve } from "../queue/serving.js";
import { eventOf, finished } from "../swiss/support.js";
import { account, MIN_WORK, MUCH_WORK, range, setUp, time } from "./chain.js";
import { deployFirstBuild } from "./first-build.js";
import { playApart, setUpGroups } from "./kept-apart.js";

/** Enough that another rule or word cannot give the same matches by chance. */
const PLAYERS = 25;

function verifierOf({ stadium }, query) {
  return (node) => verify(node, { address: stadium.target, retries: 0, ...query });
}

/** A day after another, frozen in two pages and announced in as many steps as the least work takes. */
async function secondDay(options, ids, query = {}, names = []) {
  const world = await setUp({ ...options, players: ids });
  if (names.length > 0) await world.stadium.enrollNames(0, names);
  await world.playDay();
  await world.stadium.reopen(1_000_000);
  await time.increase(2);
  await world.stadium.lock();
  await world.freeze(MIN_WORK);
  const day = await world.request({ locked: true });
  await world.answer(day);
  await world.finish(day, 0, [MIN_WORK]);
  return verifierOf(world, { day, ...query });
}

/** So many that the order is read as seats, and that the least work freezes the groups in several steps. */
async function dayWithGroupsApart() {
  const world = await setUpGroups(
    { Ajax: range(1, 60), Roma: range(61, 42), "": [103n] },
    { order: "recomputed", level: "compact" },
  );
  return verifierOf(world, { day: await playApart(world, MIN_WORK, MUCH_WORK) });
}

async function dayWithBattles(options) {
  const ring = await setUpArena({ ...options, players: range(1, PLAYERS), battles: { chunkSeats: 14 } });
  const day = await ring.begin();
  for (const confirmations of [4, 3]) await ring.matchmaker.configure(0, 0, { ...ring.vrf, confirmations });
  await ring.move([1, 2, 3].map((player) => [player, 10 + player]));
  await workOnBattles(ring.session);
  return verifierOf(ring, { day });
}

/** A new book, in which the organiser has another event. */
export async function openEvent(registration) {
  const sender = await Sender.of(withoutEstimates(account));
  const { book, terms } = await deployBook(sender.account);
  const register = async (title) =>
    registerEvent(sender, book, { ...registration, title, eventsBefore: await countEvents(sender, book) });
  await register("Another");
  const event = await register(registration.title);
  return { book, terms, event, writer: () => EventWriter.open(sender, book, event, terms) };
}

async function dayWithDrand() {
  const deployment = await deploy(withoutEstimates(account), { source: "drand" });
  const session = await Session.open(deployment, account);
  await enroll(session, rosterOfIds(range(1, PLAYERS)));
  // In blocks of their own, so that each block that the contracts name counts.
  const day = await lockDay(session);
  await freezeRoster(session, day, 0);
  return verifierOf(deployment, { day: await advanceDay(session, { day }) });
}

async function swissEvent() {
  let tournament = eventOf(5, { title: "League" });
  const { book, event, writer } = await openEvent({ format: "swiss", version: 1, title: "League" });
  for (let round = 1; round <= 2; round++)
    tournament = finished(withRound(tournament, (await pairOnChain(await writer(), tournament)).pairing));
  return (node) => verifyEvent(node, { address: book.address, event, retries: 0 });
}

async function anchoredTape(file) {
  const { service, url, enqueue, stop } = await serve(file("queue.db"));
  const { replica } = service;
  const title = replica.machine.head.queue;
  const { book, event, writer } = await openEvent({ format: QUEUE_FORMAT, version: QUEUE_VERSION, title });
  await service.perform({ op: "anchor", place: { chainId: 31_337, book: book.address.toLowerCase(), event } });
  for (const round of [1, 2]) {
    for (const player of "ab") await enqueue(player + round, 1_000);
    await service.tick();
    const anchoring = await writer();
    await anchoring.commit(encodeAnchor(await service.seal()));
    await service.perform({ op: "word", round, word: String(await anchoring.awaitWord()) });
  }
  const served = httpTape(url);
  const index = await served.index();
  const chunks = await Promise.all(range(1, index.last).map((number) => served.chunk(Number(number))));
  await stop();
  const source = { index: async () => index, chunk: async (number) => chunks[number - 1] };
  return (rpc) => verifyTape(source, { rpc, retries: 0 });
}

/** Each takes the function that names a scratch file. */
export const SUBJECTS = {
  "a day at the level matches": () => secondDay({ level: "matches" }, range(1, PLAYERS)),
  "a day at the level trace, for a player": () =>
    secondDay({ level: "trace", rule: "classic" }, range(1, PLAYERS, 1_000n), { player: 1n }),
  "a day at the level compact, with large ids and names, for a file": () =>
    secondDay({ level: "compact", payment: "link" }, [...range(1, PLAYERS - 4), 2n ** 200n], { forFile: true }, [
      ...["Ada", "Bo", "Cy"],
    ]),
  "a recomputed day with groups apart": dayWithGroupsApart,
  "a day with battles": () => dayWithBattles({}),
  "a day with battles on the first build, whose creation is searched for": () =>
    dayWithBattles({ deployWith: deployFirstBuild }),
  "a day with drand": dayWithDrand,
  "a Swiss event": swissEvent,
  "a tape's anchors": anchoredTape,
};
