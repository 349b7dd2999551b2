// The day's cycle. All state is on the chain, so each function can be interrupted and run again.
import { unless } from "../../chain/reverts.js";
import { getBlock } from "../../chain/rpc.js";
import { UnavailableError } from "../../core/errors.js";
import { WordWait } from "../../randomness/wait.js";
import { drawVenues } from "./drawing.js";
import { packLargeIds } from "./enroll.js";
import { freezeForDraw, freezeRoster, requestWord, sendRequest, tendWords } from "./freezing.js";
import type { DayGame } from "./game.js";
import { lockAndRequest, lockDay, type LockOptions } from "./lock.js";
import type { Session } from "./session.js";
import { findGame } from "./settlement/game.js";
import { Settler } from "./settlement/settler.js";
import { stadiumStatus, type VenueStatus, venueStatus } from "./status.js";
import { readAwaitedWords, readTerms } from "./terms.js";

export { lockAndRequest, lockDay, type LockOptions, requestWord };

/** Which day to advance, and how patiently. */
export interface AdvanceOptions extends LockOptions {
  /** Left out: the day that is due or was never locked, if there is one; else the day that was locked last. */
  day?: bigint;
  /** How long to wait for a word. The default is ten minutes from when it is due. */
  waitSeconds?: number;
  /** False leaves a game with ISettlement unsettled. */
  settle?: boolean;
}

async function chooseDay(session: Session, { day: wanted, force }: AdvanceOptions, game?: DayGame): Promise<bigint> {
  const { phase, currentDay, lastLockedDay, dueAt } = await stadiumStatus(session.deployment);
  const isDue = (await getBlock(session.deployment.rpc)).timestamp >= dueAt;
  const day = wanted ?? (isDue || lastLockedDay === null ? currentDay : lastLockedDay);
  return day === currentDay && phase !== "reopening" ? lockAndRequest(session, { force }, game) : day;
}

/** Does all that can be done for a locked day without waiting. Returns the venues whose word has not come. */
export async function workOnDay(session: Session, day: bigint): Promise<number[]> {
  const { deployment } = session;
  const unfinished: number[] = [];
  // All requests go out first, so that the oracle works on them together.
  for (const venue of deployment.venueNames.keys()) {
    if (await deployment.matchmaker.isComplete(day, venue)) continue;
    unfinished.push(venue);
    await freezeForDraw(session, day, venue);
    const { stage } = await venueStatus(deployment, day, venue);
    if (stage === "requesting") await sendRequest(session, day, venue);
  }
  if (unfinished.length > 0) await tendWords(session, day);

  const venues: VenueStatus[] = [];
  for (const venue of unfinished) venues.push(await venueStatus(deployment, day, venue));
  await drawVenues(
    session,
    day,
    venues.filter(({ stage }) => stage === "drawing"),
  );
  return venues.filter(({ stage }) => stage !== "drawing" && stage !== "complete").map(({ venue }) => venue);
}

/** Takes the steps that are due in a day's drawn venues, if the Stadium's game has ISettlement. */
export async function settleDay(session: Session, day: bigint): Promise<void> {
  const game = await findGame(session.deployment);
  if (game?.settles) await new Settler(game).settle(session, day);
}

/** Takes a day from wherever it stands to complete draws, and its game as far as that can go. Returns the day. */
export async function advanceDay(session: Session, options: AdvanceOptions = {}, game?: DayGame): Promise<bigint> {
  const day = await chooseDay(session, options, game);
  const settle = async (): Promise<void> => (options.settle === false ? undefined : settleDay(session, day));
  await seeWordsThrough(session, day, new WordWait(session, options.waitSeconds), game).catch(
    async (error: unknown) => {
      // A word that has not come holds up no other venue. It stays the failure to tell of.
      if (error instanceof UnavailableError) await settle().catch(() => undefined);
      throw error;
    },
  );
  await settle();
  return day;
}

async function seeWordsThrough(session: Session, day: bigint, wait: WordWait, game?: DayGame): Promise<void> {
  const { deployment } = session;
  for (;;) {
    const waiting = await workOnDay(session, day);
    const ofGame = await game?.advance(session);
    if (waiting.length === 0 && ofGame === undefined) return;
    const [word] = await readAwaitedWords(deployment, day);
    const [whose, what] =
      game && waiting.length === 0 ? [ofGame?.day, `its ${game.name}`] : [day, `venue ${waiting.join(", ")}`];
    const total = deployment.venueNames.length;
    await wait.pause(
      word ? { word, terms: await readTerms(deployment, day) } : ofGame,
      { done: total - waiting.length, total },
      (why) =>
        `Day ${whose ?? day} still waits for the word of ${what}. ` +
        `${why === undefined ? "Run `draw doctor`, and then" : `${why} Run`} this again: the request stays valid.`,
    );
  }
}

/** Ends the locked day, if there is one, and returns the day that is then open. */
export async function reopenDay(session: Session): Promise<bigint> {
  const { stadium, venueNames } = session.deployment;
  for (;;) {
    const { phase, currentDay } = await stadiumStatus(session.deployment);
    if (phase === "open") {
      // Owners enrol their own tokens, so there may be new large ids without any `enroll` here.
      await packLargeIds(session);
      return currentDay;
    }
    for (const venue of venueNames.keys()) await freezeRoster(session, currentDay, venue);
    await unless(
      ["NotLocked"],
      session.sendWork("reopen", (work) => stadium.reopen.populateTransaction(work)),
    );
  }
}
