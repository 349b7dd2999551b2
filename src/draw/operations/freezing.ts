// From a venue's lock to the request for its word: the roster is frozen, and then the owners if they are kept apart.
import { unless } from "../../chain/reverts.js";
import type { Call } from "../../chain/send.js";
import { oracle } from "../../randomness/oracle.js";
import type { Session } from "./session.js";
import { ALL_THE_WORK, tryShortcut } from "./shortcut.js";
import { readAwaitedWords, readOrderAndOwners, readTerms } from "./terms.js";

/** Storing an owner's tag and logging the owner, before the source has been asked at all. */
const LEAST_GAS_AN_OWNER = 2_200;

/** A list that is copied in steps. */
interface Freeze {
  stage: string;
  total: number;
  readDone(): Promise<number>;
  step(work: number): Promise<Call>;
  /** The error of a step that somebody else has made needless. */
  alreadyDone: string;
  /** The last step with the request for the word, and the most players for whom that may fit. */
  ending?: { call: Call; mostPlayers: number };
}

export function mostOwnersWithin(gas: number): number {
  return gas / LEAST_GAS_AN_OWNER;
}

async function freeze(session: Session, list: Freeze): Promise<void> {
  const { stage, total, ending } = list;
  let [done, mostPlayers] = [await list.readDone(), ending?.mostPlayers ?? 0];
  let work: number | undefined;
  while (done < total) {
    if (ending && total - done <= mostPlayers && (await tryShortcut(session, "request", ending.call))) return;
    const step = async (): Promise<void> => {
      work = await session.sendWork("freeze", (offered) => list.step(offered), work);
    };
    await unless([list.alreadyDone], step());
    const before = done;
    done = await list.readDone();
    // Players differ in cost, so the ending is tried for up to twice as many as the last step took.
    mostPlayers = Math.min(2 * (done - before), ending?.mostPlayers ?? 0);
    session.onProgress({ stage, done, total });
  }
}

/** Freezes a venue's roster, unless it is frozen. `ending` is tried in place of the last step. */
export async function freezeRoster(
  session: Session,
  day: bigint,
  venue: number,
  ending?: Freeze["ending"],
): Promise<void> {
  const { stadium } = session.deployment;
  if ((await stadium.lockedRoster(day, venue)).frozen) return;
  const total = Number(await stadium.venueSize(venue));
  await freeze(session, {
    stage: `Freezing venue ${venue}`,
    total,
    async readDone() {
      const { frozen, shape } = await stadium.lockedRoster(day, venue);
      return frozen ? total : Number(shape.size);
    },
    step: (work) => stadium.freeze.populateTransaction(venue, work),
    alreadyDone: "RosterAlreadyFrozen",
    ending,
  });
}

/** Freezes all that a venue's draw rests on, and with the last step requests its word if that fits in the same transaction. */
export async function freezeForDraw(session: Session, day: bigint, venue: number): Promise<void> {
  const { stadium, matchmaker } = session.deployment;
  const { frozen, shape } = await stadium.lockedRoster(day, venue);
  const total = Number(frozen ? shape.size : await stadium.venueSize(venue));
  if (total < 2) return freezeRoster(session, day, venue);

  const { owners } = await readOrderAndOwners(session.deployment, day);
  const mostPlayers = owners === null ? Infinity : mostOwnersWithin(session.gasBudget);
  const call = await matchmaker.freezeAndRequestWord.populateTransaction(day, venue, ALL_THE_WORK);
  await freezeRoster(session, day, venue, total <= mostPlayers ? { call, mostPlayers } : undefined);
  if (owners === null) return;
  await freeze(session, {
    stage: `Freezing the owners of venue ${venue}`,
    total,
    readDone: async () => Number((await matchmaker.apartOf(day, venue)).frozen),
    step: (work) => matchmaker.freezeOwners.populateTransaction(day, venue, work),
    alreadyDone: "NoOwnersToFreeze",
    ending: {
      call: await matchmaker.freezeOwnersAndRequestWord.populateTransaction(day, venue, ALL_THE_WORK),
      mostPlayers,
    },
  });
}

export async function sendRequest(session: Session, day: bigint, venue: number): Promise<void> {
  const { matchmaker } = session.deployment;
  await freezeForDraw(session, day, venue);
  if ((await matchmaker.wordOf(day, venue)).requestedIn === 0n) {
    const request = session.send("request", await matchmaker.requestWord.populateTransaction(day, venue));
    await unless(["WordAlreadyRequested"], request);
  }
}

/** Does what the day's requests need while they wait, for all of them at once. */
export async function tendWords(session: Session, day: bigint): Promise<void> {
  const awaited = await readAwaitedWords(session.deployment, day);
  if (awaited.length > 0) await oracle.tend(session, await readTerms(session.deployment, day), awaited);
}

/** Requests a venue's word unless it has been. It answers the request if the oracle is the local one, or drand's beacon is out. */
export async function requestWord(session: Session, day: bigint, venue: number): Promise<void> {
  await sendRequest(session, day, venue);
  await tendWords(session, day);
}
