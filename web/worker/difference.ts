// Where a mismatch is, as its headline names it.
import { endingOf, type Site, sitedCheck } from "../../src/core/checks.js";
import type { Report } from "../../src/core/report.js";
import { venueNameOf } from "./waiting.js";

export interface Difference {
  site: Site;
  /** From the widest to the narrowest, as "round 2", "match 1", "Ada v Ben". It may be empty. */
  place: string[];
  sentence: string | null;
}

/** By a check's name, for where it cannot be told more nearly. */
const PARTS: Partial<Record<string, string>> = {
  roster: "the locked players",
  owners: "the groups",
  inputs: "the moves",
  commitment: "the input",
  fingerprint: "the fingerprint",
  request: "the request for the random word",
  proof: "the random word",
  word: "the random word",
  entries: "the record",
  history: "the record",
  amendment: "the record",
  receipt: "your ticket",
};

export function differenceOf(report: Report): Difference | null {
  const { verdict, kind, code, sections, draws, battles, event } = report;
  if (verdict !== "mismatch") return null;
  // Those of the whole come last, as in the report's own order.
  const inOrder = [...sections.flatMap(({ where, checks }) => (where === undefined ? [] : checks)), ...report.checks];
  const failed = inOrder.filter(({ status }) => status === "failed");
  const deciding = failed.find((check) => check.code === code);
  // A digest that differs from the chain's names no place, where the file's own replay may.
  const check = deciding?.site && kind !== "event" ? deciding : (sitedCheck(failed) ?? deciding);
  const { name = "", site = {} } = check ?? {};
  const { round, chunk, tick, match, pair } = site;
  const draw = draws.find(({ venue }) => venue === site.venue);
  const isOneOff = kind === "commitment" || (kind === "event" && !event?.swiss);
  const part = isOneOff && name === "replay" ? "the result" : PARTS[name];
  // An altered entry shows only where a later one no longer fits it.
  const isVague =
    endingOf(check?.code ?? "") === "altered" &&
    name === "entries" &&
    match === undefined &&
    round !== undefined &&
    round > 1;
  const place = [
    battles?.checks.some((each) => each === check) && "the battles",
    draw && venueNameOf(draw),
    ...Object.entries({
      round: isVague ? `${round} or before` : round,
      chunk: match === undefined ? chunk : undefined,
      tick,
      match,
    }).map(([unit, number]) => number !== undefined && `${unit} ${number}`),
    match === undefined ? part : pair,
  ];
  const sentence = check === deciding ? report.sentence : (check?.sentence ?? null);
  return { site, place: place.filter((each) => typeof each === "string"), sentence };
}
