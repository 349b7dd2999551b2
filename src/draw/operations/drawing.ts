// From the venues' words to their complete draws.
import { unless } from "../../chain/reverts.js";
import { type Deployment, isSecondBuild } from "../contracts.js";
import { MOST_PLAYERS_TO_SHARE } from "./gas-model.js";
import { type Draw, shorterStep } from "./model/drawing.js";
import type { Session } from "./session.js";
import { ALL_THE_WORK, tryShortcut } from "./shortcut.js";
import type { VenueStatus } from "./status.js";
import { readDayTerms } from "./terms.js";

/** Below what any draw takes, so that no batch is tried that cannot fit. */
const LEAST_GAS_A_VENUE = 35_000;
const LEAST_GAS_A_PLAYER = 100;

const GROUPS_OF_TWO_BYTES = 256n;

/** Undefined unless the draw is recomputed and keeps nobody apart, since no other has steps to plan. */
async function readDrawToPlan(deployment: Deployment, day: bigint, venue: number): Promise<Draw | undefined> {
  const { level, order, apart } = await readDayTerms(deployment, day);
  if (order !== "recomputed" || apart) return undefined;
  const { size, largeIds, groups, groupEnd, pageCount } = (await deployment.stadium.lockedRoster(day, venue)).shape;
  const counts = {
    players: Number(size),
    largeIds: Number(largeIds),
    groups: Number(groups),
    pages: Number(pageCount),
  };
  return { ...counts, width: groupEnd <= GROUPS_OF_TWO_BYTES ? 2 : 3, level, order, tagPages: 0 };
}

async function drawVenue(session: Session, day: bigint, { venue, players }: VenueStatus): Promise<void> {
  const { matchmaker } = session.deployment;
  let work: number | undefined;
  const step = async (drawn: number): Promise<void> => {
    const draw = players > MOST_PLAYERS_TO_SHARE ? await readDrawToPlan(session.deployment, day, venue) : undefined;
    const shorter = draw && shorterStep(draw, drawn, await session.budget());
    const filling = await session.sendWork(
      "draw",
      (offered) => matchmaker.advance.populateTransaction(day, venue, offered),
      shorter ?? work,
    );
    if (shorter === undefined) work = filling;
  };
  for (;;) {
    const { complete, loaded, rolled, drawn, announced } = await matchmaker.progressOf(day, venue);
    // A player counts once when drawn and once when announced. Drawing in storage takes three passes.
    const drawing = Math.max(Number(drawn), Math.floor(Number(loaded + rolled + drawn) / 3));
    session.onProgress({ stage: `Drawing venue ${venue}`, done: drawing + Number(announced), total: 2 * players });
    if (complete) return;
    await unless(["DrawAlreadyComplete"], step(Number(drawn)));
  }
}

/** Draws several small venues whole in each transaction, the smallest first, for as long as two fit. */
async function drawTogether(session: Session, day: bigint, venues: readonly VenueStatus[]): Promise<void> {
  const { matchmaker } = session.deployment;
  let left = venues.filter(({ players }) => players <= MOST_PLAYERS_TO_SHARE).sort((a, b) => a.players - b.players);
  for (let most = left.length; Math.min(most, left.length) > 1;) {
    let gas = 0;
    const batch = left
      .slice(0, most)
      .filter(({ players }) => (gas += LEAST_GAS_A_VENUE + players * LEAST_GAS_A_PLAYER) <= session.gasBudget)
      .map(({ venue }) => venue);
    const call = await matchmaker.advanceEach.populateTransaction(day, batch, ALL_THE_WORK);
    if (await tryShortcut(session, "draw", call)) left = left.slice(batch.length);
    else most = Math.floor((2 * batch.length) / 3);
  }
}

/** Completes the draws of venues that have their word, or need none. */
export async function drawVenues(session: Session, day: bigint, venues: readonly VenueStatus[]): Promise<void> {
  if (isSecondBuild(session.deployment)) await drawTogether(session, day, venues);
  for (const venue of venues) await drawVenue(session, day, venue);
}
