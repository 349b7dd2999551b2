import { ifAnswered } from "../../../chain/reader.js";
import type { Deployment } from "../../contracts.js";
import type { StadiumStatus } from "../status.js";
import { battlesDone, findGame } from "./game.js";

/** Where the Stadium's game stands with one day. */
export interface GameStatus {
  address: string;
  /** Whether it reports ISettlement, so that the keeper and `advance` settle it. */
  settles: boolean;
  /** Null until a day has been locked. */
  day: bigint | null;
  /** What its `battlesDone` says of that day. */
  done: boolean;
  /** Whether the game is all that the day waits for: its draws are complete, and the game is not done. */
  awaited: boolean;
  /** By venue, if it settles. Null where the draw is not complete, or the game gives no answer. */
  stepsLeft: (bigint | null)[];
}

/** Null if the Stadium names no game. For a day that is not locked yet, it tells of the one that was locked last. */
export async function gameStatus(
  deployment: Deployment,
  { lastLockedDay }: StadiumStatus,
  wanted: bigint,
): Promise<GameStatus | null> {
  const game = await findGame(deployment);
  if (game === undefined) return null;
  const { address, settles, contract } = game;
  if (lastLockedDay === null) return { address, settles, day: null, done: false, awaited: false, stepsLeft: [] };

  const day = wanted < lastLockedDay ? wanted : lastLockedDay;
  const stepsLeft = [];
  let isDrawn = true;
  for (const venue of deployment.venueNames.keys()) {
    const complete = await deployment.matchmaker.isComplete(day, venue);
    isDrawn &&= complete;
    if (settles) stepsLeft.push((complete ? await ifAnswered(contract.stepsLeft(day, venue)) : null) ?? null);
  }
  const done = await battlesDone(game, day);
  return { address, settles, day, done, awaited: isDrawn && !done, stepsLeft };
}
