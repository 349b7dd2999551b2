import { network } from "hardhat";
import { deliverWord } from "../../scripts/support/chosen-word.js";
import { withoutEstimates } from "../../scripts/support/no-estimates.js";
import { isSecondBuild } from "../../src/draw/contracts.js";
import { readResult } from "../../src/draw/lists.js";
import { toQuantity } from "../../src/chain/rpc.js";
import { firstAccount } from "../../src/chain/send.js";
import { hexWords } from "../../src/core/words.js";
import { VRFCoordinatorV2_5__factory } from "../../src/generated/index.js";
import { deploy } from "../../src/battles/operations/with-draw.js";
import { answerRequest, deployLocalOracle } from "../../src/randomness/chainlink/operations/local.js";
import { Session } from "../../src/draw/operations/session.js";

export const { ethers, networkHelpers, provider: rpc } = await network.create();
export const { time } = networkHelpers;
export const [operator, alice, bob, stranger] = await ethers.getSigners();
export const account = await firstAccount(rpc);

export const HOUR = 3_600;
export const DAY = 24 * HOUR;
export const MIN_WORK = 400_000;
export const MUCH_WORK = 12_000_000;
export const MAX_UINT = 2n ** 256n - 1n;

/** With a limit of its own a transaction runs once, and not a second time for its estimate. */
export const AT_THE_CAP = { gasLimit: 16_777_216 };

/** Parsed once, and not for each test. */
const coordinatorAbi = VRFCoordinatorV2_5__factory.createInterface();

export function range(first, count, step = 1n) {
  return Array.from({ length: count }, (_, index) => BigInt(first) + BigInt(index) * step);
}

export async function gasOf(transaction) {
  return Number((await (await transaction).wait()).gasUsed);
}

/** A fresh Stadium, Matchmaker and real coordinator, with the operator's signer and short ways through a day. */
export async function setUp({ venues = 1, players = [], gasBudget = undefined, deployWith = deploy, ...options } = {}) {
  const deployer = withoutEstimates(account);
  const oracle = await deployLocalOracle(deployer, options.payment);
  const settings = { venueNames: Array(venues).fill(""), oracle, timeout: DAY, ...options };
  // What a test sends through the deployment is estimated as usual.
  const deployment = { ...(await deployWith(deployer, settings)), rpc };
  const stadium = deployment.stadium.connect(operator);
  const matchmaker = deployment.matchmaker.connect(operator);
  const coordinator = new ethers.Contract(oracle.coordinator, coordinatorAbi, operator);
  const session = await Session.open(deployment, account, { gasBudget });

  const world = {
    deployment,
    stadium,
    matchmaker,
    coordinator,
    oracle,
    session,
    vrf: {
      keyHash: oracle.keyHash,
      subscriptionId: oracle.subscriptionId,
      callbackGas: 100_000,
      confirmations: 3,
      payInNative: true,
    },

    async enroll(ids, venue = 0) {
      const batch = ids.some((id) => id >= 2n ** 17n) ? 192 : 2_500;
      // Encoded here, since ethers takes longer over a long list than the chain does.
      const { selector } = stadium.interface.getFunction("enroll");
      for (let start = 0; start < ids.length; start += batch) {
        const part = ids.slice(start, start + batch);
        const data = selector + hexWords([venue, 64, part.length, ...part]);
        const gas = toQuantity(AT_THE_CAP.gasLimit);
        await rpc.request({
          method: "eth_sendTransaction",
          params: [{ from: operator.address, to: stadium.target, data, gas }],
        });
      }
    },

    async freeze(work = MUCH_WORK) {
      const { day } = await stadium.status();
      for (let venue = 0; venue < venues; venue++) {
        while (!(await stadium.lockedRoster(day, venue)).frozen) await stadium.freeze(venue, work, AT_THE_CAP);
      }
    },

    /** If the draw keeps owners apart, copies them with the given amounts of work in turn. Returns the receipts. */
    async freezeOwners(day, venue = 0, works = [MUCH_WORK]) {
      const receipts = [];
      if (!isSecondBuild(deployment)) return receipts;
      const { shape, settingsVersion } = await stadium.lockedRoster(day, venue);
      if (shape.size < 2n || (await matchmaker.drawSettings(settingsVersion)).owners === ethers.ZeroAddress)
        return receipts;
      while ((await matchmaker.apartOf(day, venue)).frozen < shape.size) {
        const work = works[receipts.length % works.length];
        receipts.push(await (await matchmaker.freezeOwners(day, venue, work, AT_THE_CAP)).wait());
      }
      return receipts;
    },

    /** Locks, freezes the rosters and any owners, and requests every venue's word. Returns the day. */
    async request({ locked = false } = {}) {
      if (!locked) await stadium.lock();
      await world.freeze();
      const { day } = await stadium.status();
      for (let venue = 0; venue < venues; venue++) {
        await world.freezeOwners(day, venue);
        await matchmaker.requestWord(day, venue);
      }
      return day;
    },

    /** With a real proof, unless a word is chosen. */
    async answer(day, venue = 0, word = undefined) {
      if (word !== undefined) return deliverWord(deployment, day, venue, word);
      return answerRequest(account, oracle.coordinator, await matchmaker.wordOf(day, venue));
    },

    /** Advances with the given amounts of work in turn, and returns the receipts. */
    async finish(day, venue = 0, works = [MUCH_WORK]) {
      const receipts = [];
      while (!(await matchmaker.isComplete(day, venue))) {
        const work = works[receipts.length % works.length];
        receipts.push(await (await matchmaker.advance(day, venue, work, AT_THE_CAP)).wait());
      }
      return receipts;
    },

    async playDay(word = undefined) {
      const day = await world.request();
      for (let venue = 0; venue < venues; venue++) {
        await world.answer(day, venue, word);
        await world.finish(day, venue);
      }
      return day;
    },

    async pairing(day, venue = 0) {
      const { matchups, bye } = await readResult(deployment, day, venue);
      return { matches: matchups.map(({ playerOne, playerTwo }) => [playerOne, playerTwo]), bye };
    },

    async wordOf(day, venue = 0) {
      return (await matchmaker.wordOf(day, venue)).value;
    },

    /** The venue that a player stands in, or null. */
    async venueOf(id) {
      const { enrolled, venue } = await stadium.venueOf(id);
      return enrolled ? Number(venue) : null;
    },
  };
  await world.enroll(players);
  return world;
}
