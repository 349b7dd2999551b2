import { table } from "../../../command/table.js";
import { counted, withCommas } from "../../../core/counts.js";
import { formatTime } from "../../../core/time.js";
import { type Deployment, isSecondBuild } from "../../contracts.js";
import { describeApart } from "../../operations/apart.js";
import type { DayStatus, StadiumStatus, VenueStatus } from "../../operations/status.js";
import { venueLabel } from "../../venues.js";

export function insideText(inside: number): string {
  return inside === 0
    ? "No match is inside an owner or a group."
    : `${counted(inside, "match is", "matches are")} inside one owner or group. It has over half of the players, so no pairing has fewer.`;
}

function stageText({ stage, drawn, announced, ownersFrozen = 0, beacon }: VenueStatus): string {
  return {
    open: "open",
    freezing: "locked",
    owners: `${withCommas(ownersFrozen)} frozen with their owner or group`,
    requesting: "frozen; the word is not requested",
    waiting: `waiting for ${beacon ? `drand's round ${beacon.round}, of ${formatTime(beacon.dueAt)}` : "the word"}`,
    drawing: `${withCommas(drawn)} drawn, ${withCommas(announced)} announced`,
    complete: "complete",
  }[stage];
}

export function dayLines({ day, rule, level, order = "stored", apart, venues }: DayStatus): string[] {
  const names = venues.map(({ name }) => name);
  const rows = venues.map((venue) => [
    venueLabel(names, venue.venue),
    withCommas(venue.players),
    stageText(venue),
    venue.word?.toString() ?? "",
  ]);
  const header = ["Venue", "Players", "Stage", venues.some(({ word }) => word !== null) ? "Word" : ""];
  return [
    rule === null ? `Day ${day}: order ${order}` : `Day ${day}: rule ${rule}, events ${level ?? ""}, order ${order}`,
    ...(apart ? [`Kept apart: ${describeApart(apart)}.`] : []),
    ...table([header, ...rows]),
    ...venues.flatMap(({ venue, inside }) =>
      inside ? [`Venue ${venueLabel(names, venue)}: ${insideText(inside)}`] : [],
    ),
  ];
}

export function stadiumLine(
  { phase, currentDay, dueAt, timesOutAt, importing }: StadiumStatus,
  deployment: Deployment,
): string {
  // In the first build anybody's lock ends it.
  const proviso = importing && isSecondBuild(deployment) ? ", if the operator has ended the import" : "";
  return {
    open: `The Stadium is open for day ${currentDay}. Anyone may lock it from ${formatTime(dueAt)}${proviso}.`,
    locked: `The Stadium is locked for day ${currentDay}, which times out at ${formatTime(timesOutAt ?? 0)}.`,
    reopening: `The Stadium is reopening after day ${currentDay}.`,
  }[phase];
}

/** Who may enter, and who acts for them. */
export function entryLines({ importing, gate }: StadiumStatus): string[] {
  return [
    ...(importing ? ["The import is open: the operator still acts for the token's owners."] : []),
    ...(gate ? [`The gate ${gate} may refuse entry to a venue.`] : []),
  ];
}

export function nextStep({ phase, currentDay }: StadiumStatus, { day, venues }: DayStatus, ofGame?: string): string {
  if (venues.some(({ stage }) => stage !== "complete" && stage !== "open")) {
    return day === currentDay ? "draw advance" : `draw advance --day ${day}`;
  }
  return ofGame ?? (phase === "open" ? "draw enroll FILE, or draw lock" : "draw verify, then draw reopen");
}
