// The day's cycle. All state is on the chain, so each function can be interrupted and run again.
import { settingsOf } from "../chain/contracts.js";
import { ContractError } from "../chain/reverts.js";
import { getBlock } from "../chain/rpc.js";
import { sleep } from "../chain/send.js";
import { UnavailableError } from "../errors.js";
import { LOCAL_KEY_HASH } from "../vrf/local-key.js";
import { packLargeIds } from "./enroll.js";
import { answerRequest, isLocalChain } from "./local-oracle.js";
import type { Session } from "./session.js";
import { stadiumStatus, venueStatus } from "./status.js";

export interface AdvanceOptions {
  /** Left out: the day that is due or was never locked, if there is one; else the day that was locked last. */
  day?: bigint;
  /** How long to wait for the oracle. */
  waitSeconds?: number;
}

const POLL_MS = 2_000;

/** Every step is open to anyone, so a step may have been taken between reading the state and sending. */
async function unlessDone(revert: string, step: Promise<unknown>): Promise<void> {
  try {
    await step;
  } catch (error) {
    if (!(error instanceof ContractError && error.revert === revert)) throw error;
  }
}

async function freezeRosters(session: Session, day: bigint): Promise<void> {
  const { stadium, venueNames } = session.deployment;
  for (const venue of venueNames.keys()) {
    while (!(await stadium.lockedRoster(day, venue)).frozen) {
      const freeze = session.sendWork("freeze", (work) => stadium.freeze.populateTransaction(venue, work));
      await unlessDone("RosterAlreadyFrozen", freeze);
      const done = Number((await stadium.lockedRoster(day, venue)).shape.size);
      session.onProgress({ stage: `Freezing venue ${venue}`, done, total: Number(await stadium.venueSize(venue)) });
    }
  }
}

/** Locks the open day, unless it is locked already, and freezes its rosters. Returns the day. */
export async function lockDay(session: Session): Promise<bigint> {
  const { stadium, rpc } = session.deployment;
  const { phase, currentDay } = await stadiumStatus(session.deployment);
  if (phase !== "locked") {
    // A local chain's window of one second is not worth an error.
    const openUntil = Number((await stadium.status()).openedAt + (await stadium.minOpenWindow()));
    if (openUntil - (await getBlock(rpc)).timestamp === 1) await sleep(1_000);
    await session.send("lock", await stadium.lock.populateTransaction());
  }
  await freezeRosters(session, currentDay);
  return currentDay;
}

/** Requests a venue's word unless it has been, and answers the request if the oracle is the local one. */
export async function requestWord(session: Session, day: bigint, venue: number): Promise<void> {
  const { matchmaker, rpc } = session.deployment;
  if ((await matchmaker.wordOf(day, venue)).requestId === 0n) {
    const request = session.send("request", await matchmaker.requestWord.populateTransaction(day, venue));
    await unlessDone("WordAlreadyRequested", request);
  }
  const { requestId, requestedIn, answeredIn } = await matchmaker.wordOf(day, venue);
  const { keyHash } = await settingsOf(session.deployment, day);
  if (answeredIn === 0n && keyHash === LOCAL_KEY_HASH && (await isLocalChain(rpc))) {
    const answer = answerRequest(session.account, await matchmaker.coordinator(), requestId, Number(requestedIn));
    await unlessDone("NoCorrespondingRequest", answer);
  }
}

async function drawVenue(session: Session, day: bigint, venue: number, players: number): Promise<void> {
  const { matchmaker } = session.deployment;
  for (;;) {
    const { complete, loaded, rolled, drawn, announced } = await matchmaker.progressOf(day, venue);
    // A player counts once when drawn and once when announced. Drawing in storage takes three passes.
    const drawing = Math.max(Number(drawn), Math.floor(Number(loaded + rolled + drawn) / 3));
    session.onProgress({ stage: `Drawing venue ${venue}`, done: drawing + Number(announced), total: 2 * players });
    if (complete) return;
    const step = session.sendWork("draw", (work) => matchmaker.advance.populateTransaction(day, venue, work));
    await unlessDone("DrawAlreadyComplete", step);
  }
}

async function chooseDay(session: Session, wanted: bigint | undefined): Promise<bigint> {
  const { phase, currentDay, lastLockedDay, dueAt } = await stadiumStatus(session.deployment);
  const isDue = (await getBlock(session.deployment.rpc)).timestamp >= dueAt;
  const day = wanted ?? (isDue || lastLockedDay === null ? currentDay : lastLockedDay);
  return day === currentDay && phase !== "reopening" ? lockDay(session) : day;
}

/** Takes a day from wherever it stands to complete draws in every venue. Returns the day. */
export async function advanceDay(session: Session, options: AdvanceOptions = {}): Promise<bigint> {
  const { deployment } = session;
  const day = await chooseDay(session, options.day);
  let venues = [...deployment.venueNames.keys()];

  // All requests go out first, so that the oracle works on them together.
  for (const venue of venues) {
    const { stage } = await venueStatus(deployment, day, venue);
    if (stage === "requesting" || stage === "waiting") await requestWord(session, day, venue);
  }

  const deadline = Date.now() + (options.waitSeconds ?? 600) * 1_000;
  for (;;) {
    const waiting: number[] = [];
    for (const venue of venues) {
      const { stage, players } = await venueStatus(deployment, day, venue);
      if (stage === "drawing") await drawVenue(session, day, venue, players);
      else if (stage !== "complete") waiting.push(venue);
    }
    if (waiting.length === 0) return day;
    if (Date.now() >= deadline) {
      throw new UnavailableError(
        `Day ${day} still waits for the word of venue ${waiting.join(", ")}. Check that the VRF subscription is ` +
          "funded, and run this again: the request stays valid.",
      );
    }
    const total = deployment.venueNames.length;
    session.onProgress({ stage: "Waiting for the oracle", done: total - waiting.length, total });
    venues = waiting;
    await sleep(POLL_MS);
  }
}

/** Ends the locked day, if there is one, and returns the day that is then open. */
export async function reopenDay(session: Session): Promise<bigint> {
  const { stadium } = session.deployment;
  for (;;) {
    const { phase, currentDay } = await stadiumStatus(session.deployment);
    if (phase === "open") {
      // Owners enrol their own tokens, so there may be new large ids without any `enroll` here.
      await packLargeIds(session);
      return currentDay;
    }
    if (phase === "locked") await freezeRosters(session, currentDay);
    await unlessDone(
      "NotLocked",
      session.sendWork("reopen", (work) => stadium.reopen.populateTransaction(work)),
    );
  }
}
