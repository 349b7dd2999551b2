import { ZeroAddress } from "ethers";
import { enumValue } from "../../chain/reader.js";
import { oracle } from "../../randomness/oracle.js";
import {
  type Deployment,
  type EventLevel,
  isSecondBuild,
  type Order,
  type Phase,
  PHASES,
  settingsOf,
} from "../contracts.js";
import { readLastLockedDay } from "../days.js";
import type { Rule } from "../rules/rolls.js";
import { type ApartBy, readApart } from "./apart.js";
import { readOrderAndOwners, readTerms } from "./terms.js";

/** Each stage names what is being waited for. */
export type Stage = "open" | "freezing" | "owners" | "requesting" | "waiting" | "drawing" | "complete";

/** Where one venue's draw stands. */
export interface VenueStatus {
  venue: number;
  name: string;
  players: number;
  stage: Stage;
  word: bigint | null;
  /** How many players have their place, and how many have their logs. */
  drawn: number;
  announced: number;
  /** Only where the draw keeps owners or groups apart: how many players' are frozen. */
  ownersFrozen?: number;
  /** Only once such a draw is complete: its matches inside an owner or a group, which no draw could have avoided. */
  inside?: number;
  /** Only once a draw of the second build is complete: how its order is kept, which its size and its steps may decide. */
  order?: Order;
  /** Only in a day's status, while the word waits for drand: the round, and when it is published, in Unix seconds. */
  beacon?: { round: number; dueAt: number };
}

/** The Stadium as it is now. Times are Unix seconds. */
export interface StadiumStatus {
  phase: Phase;
  /** The day that is locked or, while open, the one that will be. */
  currentDay: bigint;
  lastLockedDay: bigint | null;
  dueAt: number;
  /** While locked. */
  timesOutAt: number | null;
  /** Whether the operator still acts for the token's owners. */
  importing?: boolean;
  /** The IGate that may refuse entry to a venue, or null. */
  gate?: string | null;
}

/** Where each of a day's draws stands. */
export interface DayStatus {
  day: bigint;
  /** Null until the lock fixes them. */
  rule: Rule | null;
  level: EventLevel | null;
  /** For the open day, these two are what a lock would fix now. */
  order?: Order;
  apart?: ApartBy | null;
  venues: VenueStatus[];
}

/** Reads the Stadium's phase, day and deadlines. */
export async function stadiumStatus(deployment: Deployment): Promise<StadiumStatus> {
  const { stadium } = deployment;
  const status = await stadium.status();
  const phase = enumValue(PHASES, status.phase);
  const gate = isSecondBuild(deployment) ? await stadium.gate() : ZeroAddress;
  return {
    phase,
    currentDay: status.day,
    lastLockedDay: await readLastLockedDay(deployment, status),
    dueAt: Number(status.dueAt),
    timesOutAt:
      phase === "locked" ? Number((await stadium.dayRecord(status.day)).lockedAt + (await stadium.timeout())) : null,
    importing: status.importing,
    gate: gate === ZeroAddress ? null : gate,
  };
}

/** For a day that has been locked. */
export async function venueStatus(deployment: Deployment, day: bigint, venue: number): Promise<VenueStatus> {
  const { stadium, matchmaker, venueNames } = deployment;
  const { frozen, shape } = await stadium.lockedRoster(day, venue);
  const word = await matchmaker.wordOf(day, venue);
  const { complete, drawn, announced, pageCount, rolled, size } = await matchmaker.progressOf(day, venue);
  const players = Number(frozen ? shape.size : await stadium.venueSize(venue));
  const keepsApart = players >= 2 && (await readOrderAndOwners(deployment, day)).owners !== null;
  const apart = keepsApart ? await matchmaker.apartOf(day, venue) : undefined;

  let stage: Stage = "drawing";
  if (complete) stage = "complete";
  else if (!frozen) stage = "freezing";
  else if (apart && apart.frozen < players) stage = "owners";
  else if (players >= 2 && word.answeredIn === 0n) stage = word.requestedIn === 0n ? "requesting" : "waiting";

  const value = word.answeredIn === 0n ? null : word.value;
  const name = venueNames[venue] ?? "";
  return {
    venue,
    name,
    players,
    stage,
    word: value,
    drawn: Number(drawn),
    announced: Number(announced),
    ...(apart && { ownersFrozen: Number(apart.frozen) }),
    ...(apart && complete && { inside: Number(apart.inside) }),
    ...(complete &&
      isSecondBuild(deployment) && { order: pageCount === 0n && rolled !== size ? "recomputed" : "stored" }),
  };
}

async function withBeacon(deployment: Deployment, day: bigint, status: VenueStatus): Promise<VenueStatus> {
  if (status.stage !== "waiting") return status;
  const word = await deployment.matchmaker.wordOf(day, status.venue);
  const expected = await oracle.expected(deployment.rpc, await readTerms(deployment, day), word);
  return expected ? { ...status, beacon: { round: expected.round, dueAt: expected.dueAt } } : status;
}

/** For a day that has been locked, or the one that is open. */
export async function dayStatus(deployment: Deployment, day: bigint): Promise<DayStatus> {
  const { phase, currentDay } = await stadiumStatus(deployment);
  const venues: VenueStatus[] = [];
  const isOpen = phase === "open" && day === currentDay;
  const { order } = await readOrderAndOwners(deployment, isOpen ? undefined : day);
  const apart = await readApart(deployment, isOpen ? undefined : day);
  if (isOpen) {
    for (const [venue, name] of deployment.venueNames.entries()) {
      const players = Number(await deployment.stadium.venueSize(venue));
      venues.push({ venue, name, players, stage: "open", word: null, drawn: 0, announced: 0 });
    }
    return { day, rule: null, level: null, order, apart, venues };
  }
  const { rule, level } = await settingsOf(deployment, day);
  for (const venue of deployment.venueNames.keys())
    venues.push(await withBeacon(deployment, day, await venueStatus(deployment, day, venue)));
  return { day, rule, level, order, apart, venues };
}
