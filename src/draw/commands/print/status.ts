import { table } from "../../../command/table.js";
import { withCommas } from "../../../core/counts.js";
import { formatTime } from "../../../core/time.js";
import type { DayStatus, StadiumStatus, VenueStatus } from "../../operations/status.js";
import { venueLabel } from "../../venues.js";

function stageText({ stage, drawn, announced, ownersFrozen = 0 }: VenueStatus): string {
  return {
    open: "open",
    freezing: "locked",
    owners: `${withCommas(ownersFrozen)} frozen with their owner or group`,
    requesting: "frozen; the word is not requested",
    waiting: "waiting for the word",
    drawing: `${withCommas(drawn)} drawn, ${withCommas(announced)} announced`,
    complete: "complete",
  }[stage];
}

export function dayLines({ day, rule, level, venues }: DayStatus): string[] {
  const names = venues.map(({ name }) => name);
  const rows = venues.map((venue) => [
    venueLabel(names, venue.venue),
    withCommas(venue.players),
    stageText(venue),
    venue.word?.toString() ?? "",
  ]);
  const header = ["Venue", "Players", "Stage", venues.some(({ word }) => word !== null) ? "Word" : ""];
  return [
    rule === null ? `Day ${day}` : `Day ${day}: rule ${rule}, events ${level ?? ""}`,
    ...table([header, ...rows]),
  ];
}

export function stadiumLine({ phase, currentDay, dueAt, timesOutAt }: StadiumStatus): string {
  return {
    open: `The Stadium is open for day ${currentDay}. Anyone may lock it from ${formatTime(dueAt)}.`,
    locked: `The Stadium is locked for day ${currentDay}, which times out at ${formatTime(timesOutAt ?? 0)}.`,
    reopening: `The Stadium is reopening after day ${currentDay}.`,
  }[phase];
}

export function nextStep({ phase, currentDay }: StadiumStatus, { day, venues }: DayStatus, ofGame?: string): string {
  if (venues.some(({ stage }) => stage !== "complete" && stage !== "open")) {
    return day === currentDay ? "draw advance" : `draw advance --day ${day}`;
  }
  return ofGame ?? (phase === "open" ? "draw enroll FILE, or draw lock" : "draw verify, then draw reopen");
}
