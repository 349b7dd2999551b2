// The keeper's steps that have their time: each is taken once it is due, and is a problem once it is overdue.
import { ZeroAddress } from "ethers";
import { reader } from "../../../chain/reader.js";
import { getBlock, type Rpc } from "../../../chain/rpc.js";
import { oracle } from "../../../randomness/oracle.js";
import type { Awaited } from "../../../randomness/wait.js";
import { isSecondBuild } from "../../contracts.js";
import { IMPORT_IS_OPEN } from "../../reverts.js";
import { lockAndRequest, reopenDay } from "../day.js";
import type { DayGame } from "../game.js";
import type { Session } from "../session.js";
import type { StadiumStatus } from "../status.js";
import { Waiting } from "./duties.js";

/** By the clock or the chain, in Unix seconds. */
async function hasCome(rpc: Rpc, time: number): Promise<boolean> {
  return Math.max(Date.now() / 1_000, (await getBlock(rpc)).timestamp) >= time;
}

/** A word whose time has not come is no problem. */
export async function complainIfDue(session: Session, awaited: readonly Awaited[], whose: string): Promise<void> {
  const { rpc } = session.deployment;
  const expected = [];
  for (const { terms, word } of awaited) {
    await oracle.checkCanCome(rpc, terms, word);
    expected.push(await oracle.expected(rpc, terms, word));
  }
  if (expected.length > 0 && expected.every((each) => each?.isDue === false)) return;
  const why = await expected.find((each) => each?.isDue)?.explain(session.options);
  throw new Waiting(`The word of ${whose} has not come.${why === undefined ? "" : ` ${why}`}`);
}

/** Returns the day, if it locked one. */
export async function lockIfDue(
  session: Session,
  { dueAt, importing }: StadiumStatus,
  game: DayGame | undefined,
): Promise<bigint | undefined> {
  const { stadium, rpc } = session.deployment;
  // Asked for a stranger, since the operator's key could lock at any time; and of the next block, since the latest
  // may be long ago.
  if (await stadium.connect(reader(rpc, "pending")).canLock(ZeroAddress)) return lockAndRequest(session, {}, game);
  if (isSecondBuild(session.deployment) && importing) {
    if (await hasCome(rpc, dueAt)) throw new Waiting(IMPORT_IS_OPEN);
  } else if (Date.now() >= dueAt * 1_000)
    throw new Waiting("The day is due by the clock, but not by the node. The node or the chain may have stalled.");
  return undefined;
}

/** Returns the day, if it ended one. */
export async function reopenIfAllowed(session: Session, { timesOutAt }: StadiumStatus): Promise<bigint | undefined> {
  const { stadium, rpc } = session.deployment;
  const { day } = await stadium.status();
  if (await stadium.connect(reader(rpc, "pending")).canReopen()) {
    await reopenDay(session);
    return day;
  }
  // A game may rightly take hours, so it counts as a problem only from halfway to the time-out.
  if (await hasCome(rpc, (timesOutAt ?? Infinity) - Number(await stadium.timeout()) / 2))
    throw new Waiting("Half of the time-out has passed, and the draws or the game's battles are not done.");
  return undefined;
}
