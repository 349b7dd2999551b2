import { checkVenueSize } from "../limits.js";
import type { Snapshot } from "./stadium.js";
import { view } from "./views.js";

const STAGES = ["future", "open", "locked", "drawing", "drawn"] as const;

/** How far a draw has come. `locked` waits for the word, and `drawing` has it. Only `drawn` has matches. */
export type DrawStage = (typeof STAGES)[number];

/** One venue on one day. */
export interface VenueState {
  venue: number;
  name: string;
  stage: DrawStage;
  /** Until the lock, those who stand in it now. */
  players: number;
}

/** Which day an answer is about, and the block at which it was read. */
export interface Dated {
  day: bigint;
  block: number;
}

/** One day. Times are Unix seconds. */
export interface DayState extends Dated {
  /** That of the venue that is furthest behind. */
  stage: DrawStage;
  /** From when anyone may lock it. Null for a day after the open one. */
  dueAt: number | null;
  lockedAt: number | null;
  /** Whether the Stadium has gone on to the next day. After a time-out it does so with no draw, which may still come. */
  reopened: boolean;
  venues: VenueState[];
}

export function isLocked({ phase, currentDay }: Snapshot, day: bigint): boolean {
  return day < currentDay || (day === currentDay && phase !== "open");
}

/** Whether a day's players are those who stand in the venues now. */
export function hasLiveRoster({ phase, currentDay }: Snapshot, day: bigint): boolean {
  return day > currentDay || (day === currentDay && phase !== "reopening");
}

type Outline = Pick<DayState, "stage" | "dueAt" | "lockedAt" | "reopened"> & { size: number };

async function readOutline(now: Snapshot, day: bigint, venue: number): Promise<Outline> {
  if (!isLocked(now, day)) {
    const isOpen = day === now.currentDay;
    return {
      stage: isOpen ? "open" : "future",
      dueAt: isOpen ? now.dueAt : null,
      lockedAt: null,
      reopened: false,
      size: 0,
    };
  }
  const history = await view(now, now.matchmaker, "history(uint8,uint256,uint256)", [venue, day, 1]);
  const [dueAt = 0, lockedAt = 0, , reopenedIn, , , size = 0, , answeredIn, completedIn] = history
    .list(0, 10)
    .map(Number);
  const stage = completedIn ? "drawn" : answeredIn ? "drawing" : "locked";
  return { stage, dueAt, lockedAt, reopened: Boolean(reopenedIn), size };
}

async function describeVenue(now: Snapshot, day: bigint, venue: number, { stage, size }: Outline): Promise<VenueState> {
  const isLive = stage !== "drawn" && hasLiveRoster(now, day);
  const players = isLive ? (await view(now, now.stadium, "venueSize(uint8)", [venue])).number(0) : size;
  checkVenueSize(players);
  return { venue, name: now.venueNames[venue] ?? "", stage, players };
}

export async function readVenue(now: Snapshot, day: bigint, venue: number): Promise<VenueState> {
  return describeVenue(now, day, venue, await readOutline(now, day, venue));
}

export async function readDay(now: Snapshot, day: bigint): Promise<DayState> {
  const first = await readOutline(now, day, 0);
  const venues = [await describeVenue(now, day, 0, first)];
  while (venues.length < now.venueNames.length) venues.push(await readVenue(now, day, venues.length));
  const stage = STAGES.find((each) => venues.some((venue) => venue.stage === each)) ?? first.stage;
  const { dueAt, lockedAt, reopened } = first;
  return { day, block: now.block, stage, dueAt, lockedAt, reopened, venues };
}
