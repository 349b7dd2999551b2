import { refuseIfFailed } from "../../chain/diagnosis.js";
import { ContractError, unless } from "../../chain/reverts.js";
import { getBlock, sleep } from "../../chain/rpc.js";
import { counted } from "../../core/counts.js";
import { type Deployment, isSecondBuild } from "../contracts.js";
import { IMPORT_IS_OPEN } from "../reverts.js";
import { diagnoseStalls } from "./doctor.js";
import { IMPORT_WILL_END } from "./enroll.js";
import { mostOwnersWithin } from "./freezing.js";
import type { DayGame } from "./game.js";
import type { Session } from "./session.js";
import { ALL_THE_WORK, tryShortcut } from "./shortcut.js";
import { stadiumStatus } from "./status.js";
import { readOrderAndOwners } from "./terms.js";

/** How to lock a day. */
export interface LockOptions {
  /** Lock even if the doctor finds that the day would stall. */
  force?: boolean;
}

/** A local chain's window of one second is not worth an error. */
export async function outwaitShortWindow({ stadium, rpc }: Deployment): Promise<void> {
  const openUntil = Number((await stadium.status()).openedAt + (await stadium.minOpenWindow()));
  if (openUntil - (await getBlock(rpc)).timestamp === 1) await sleep(1_000);
}

/** Whether the import is open, and this account cannot end it. In the first build anybody's lock does. */
export async function waitsForImport({ deployment, account }: Session): Promise<boolean> {
  const { stadium } = deployment;
  return isSecondBuild(deployment) && (await stadium.status()).importing && (await stadium.owner()) !== account.address;
}

/** Says whether it locked, froze and requested. */
async function tookShortcut(session: Session, day: bigint): Promise<boolean> {
  const { deployment } = session;
  const { stadium, venueNames } = deployment;
  if (!isSecondBuild(deployment)) return false;
  if ((await readOrderAndOwners(deployment)).owners !== null) {
    let players = 0;
    for (const venue of venueNames.keys()) players += Number(await stadium.venueSize(venue));
    if (players > mostOwnersWithin(session.gasBudget)) return false;
  }
  return tryShortcut(session, "request", await stadium.lockAndRequestWords.populateTransaction(day, ALL_THE_WORK));
}

/** For those who sign it. */
async function consequencesOfLock({ stadium, venueNames }: Deployment): Promise<string[]> {
  const sizes = await Promise.all(venueNames.map((_, venue) => stadium.venueSize(venue)));
  const enrolled = `The Stadium has ${counted(Number(sizes.reduce((sum, size) => sum + size)), "player")} now.`;
  return (await stadium.status()).importing ? [enrolled, IMPORT_WILL_END] : [enrolled];
}

async function lock(
  session: Session,
  force: boolean,
  game: DayGame | undefined,
  alsoRequest: boolean,
): Promise<bigint> {
  const { deployment } = session;
  const { phase, currentDay: day } = await stadiumStatus(deployment);
  if (phase === "locked") return day;
  if (await waitsForImport(session)) throw new ContractError("ImportNotFinished", IMPORT_IS_OPEN);
  if (!force) {
    // A multisig pays no gas: whoever executes its calls does, and the keeper pays for the rest of the day.
    const payer = session.account.draft ? undefined : session.account;
    const findings = await diagnoseStalls(deployment, payer, session.askedBudget, game);
    refuseIfFailed(findings, `Day ${day} was not locked, since it would stall.`);
  }

  await outwaitShortWindow(deployment);
  if (alsoRequest && (await tookShortcut(session, day))) return day;
  // A plain lock names no day, and a stranger may have taken this one to its end meanwhile.
  if ((await deployment.stadium.status()).day !== day) return day;
  await unless(
    phase === "open" ? ["NotOpen"] : [],
    session.send("lock", await deployment.stadium.lock.populateTransaction()),
  );
  if (session.account.draft) session.account.draft.notes.push(...(await consequencesOfLock(deployment)));
  return day;
}

/** Locks the open day, unless it is locked already, and returns it. */
export function lockDay(session: Session, { force = false }: LockOptions = {}, game?: DayGame): Promise<bigint> {
  return lock(session, force, game, false);
}

/** As `lockDay`, and in the same transaction freezes every venue and requests its word, if all of that fits. */
export function lockAndRequest(session: Session, { force = false }: LockOptions = {}, game?: DayGame): Promise<bigint> {
  return lock(session, force, game, true);
}
