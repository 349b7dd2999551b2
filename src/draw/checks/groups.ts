// What the verifier finds of the groups that a draw keeps apart, and of whoever named them.
import { counted, withCommas } from "../../core/counts.js";
import type { Caution, Limit } from "../../core/report.js";
import { checksummed } from "../../core/wallets.js";
import { unavoidableInside } from "../rules/apart.js";
import type { Rule } from "../rules/rolls.js";
import { type ApartReport, groupNoun, type GroupReport } from "./apart-report.js";
import { addressOfGroup, type TaggedOwners } from "./owners.js";
import type { Outline, Settings } from "./schema.js";
import type { Warning } from "./warnings.js";

interface Subject {
  day: bigint;
  venue: number;
  rule: Rule;
  players: number | null;
  apart: ApartReport | null;
}

/** A day whose source of owners is not that of the day before. Null is none. */
export interface SourceChange {
  day: string;
  from: string | null;
  to: string | null;
}

/** Burnt tokens and blank cells make a few. */
const USUAL_SHARE_UNGROUPED = 0.1;
const SOURCES_NAMED = 3;

export function groupReportOf(
  { owners }: TaggedOwners,
  names: readonly string[],
  address: string | null,
): GroupReport | null {
  if (address === null) return null;
  const name = names.find((each) => addressOfGroup(each) === address) ?? null;
  return { address, name, size: owners.filter((owner) => owner === address).length };
}

export function apartReportOf(
  frozen: TaggedOwners,
  names: readonly string[],
  source: string,
  token: string | undefined,
): ApartReport {
  const { owners, groups } = frozen;
  const [sizes, sizesByTag] = [new Map<string, number>(), new Uint32Array(owners.length)];
  const sharedTags: ApartReport["sharedTags"] = [];
  let [largest, most, ungrouped] = [null as string | null, 0, 0];
  for (const [position, owner] of owners.entries()) {
    const first = groups[position] as number;
    if (first !== position && (owner === null || !sizes.has(owner))) sharedTags.push([owners[first] ?? null, owner]);
    if (owner === null) ungrouped++;
    else sizes.set(owner, (sizes.get(owner) ?? 0) + 1);
    sizesByTag[first] = (sizesByTag[first] as number) + 1;
  }
  for (const [owner, size] of sizes) if (size > most) [largest, most] = [owner, size];
  return {
    ...{ source, isToken: token === undefined ? null : token === source, groups: sizes.size, ungrouped },
    largest: groupReportOf(frozen, names, largest),
    inside: unavoidableInside(
      owners.length,
      sizesByTag.reduce((one, other) => Math.max(one, other), 0),
    ),
    sharedTags,
  };
}

function warningsOfTags(draws: readonly Subject[]): Warning[] {
  const shown = (owner: string | null): string => (owner === null ? "a player with no owner" : checksummed(owner));
  return draws.flatMap(({ day, venue, apart }) =>
    (apart?.sharedTags ?? []).map(([one, other]) => ({
      ...{ kind: "shared tag" as const, day, venue },
      detail: `The draw took ${shown(one)} and ${shown(other)} for one owner, since they have the same tag. That is most unlikely by chance.`,
    })),
  );
}

export function warningsOfGroups(draws: readonly Subject[]): Warning[] {
  const biased = draws.filter(({ apart, rule }) => apart && rule === "classic");
  const ofRule = biased.slice(-1).map(({ day, venue }) => ({
    ...{ kind: "classic apart" as const, day, venue },
    detail: `Groups were kept apart under the rule classic${andOthers(biased, "draw")}. Its bias of the sides then reaches who meets whom.`,
  }));
  return [...ofRule, ...warningsOfTags(draws)];
}

/** `days` are in order, without a gap. */
export function changesOfSource(days: readonly Outline[], settings: readonly Settings[]): SourceChange[] {
  const sources = days.map((day) => settings.find(({ version }) => version === day.settingsVersion)?.owners);
  return days.flatMap(({ day }, index) => {
    const [from, to] = [sources[index - 1], sources[index]];
    return from === undefined || to === undefined || from === to ? [] : { day, from, to };
  });
}

function sourcesOf(draws: readonly Subject[]): string {
  const sources = [...new Set(draws.flatMap(({ apart }) => (apart ? checksummed(apart.source) : [])))];
  const more = sources.length - SOURCES_NAMED;
  return sources.slice(0, SOURCES_NAMED).join(", ") + (more > 0 ? ` and ${withCommas(more)} more` : "");
}

function andOthers({ length }: readonly unknown[], unit: string): string {
  return length > 1 ? `, as in ${counted(length - 1, `other ${unit}`)}` : "";
}

/** Whoever names the groups has a say in who meets. */
export function cautionsOfGroups(draws: readonly Subject[], changes: readonly SourceChange[]): Caution[] {
  const cautions: Caution[] = [];
  const named = draws.filter(({ apart }) => apart?.isToken === false);
  if (named.length > 0)
    cautions.push({
      code: "groups-not-by-token",
      title: "GROUPS NOT BY THE STADIUM'S TOKEN",
      detail: `They were named by ${sourcesOf(named)}. Whoever controls that can keep any players from meeting, and so has a say in who meets.`,
    });

  const change = changes.at(-1);
  const shown = (source: string | null): string => (source === null ? "none" : checksummed(source));
  if (change)
    cautions.push({
      code: "groups-source-changed",
      title: "THE SOURCE OF GROUPS CHANGED",
      detail: `For day ${change.day} the operator changed it from ${shown(change.from)} to ${shown(change.to)}, which changes who can meet.${changes.length > 1 ? ` It changed on ${counted(changes.length - 1, "earlier day")} too.` : ""}`,
    });

  const loose = draws.filter(
    ({ apart, players }) => apart && apart.ungrouped > Math.max(1, USUAL_SHARE_UNGROUPED * (players ?? 0)),
  );
  const last = loose.at(-1);
  if (last?.apart)
    cautions.push({
      code: "many-ungrouped",
      title: "MANY PLAYERS NOT KEPT APART",
      detail: `The source named no ${groupNoun(last.apart)} for ${withCommas(last.apart.ungrouped)} of the ${counted(last.players ?? 0, "player")} of day ${last.day}, venue ${last.venue}${andOthers(loose, "draw")}. They may meet anybody. A source that fails looks the same.`,
    });
  return cautions;
}

export function limitsOfGroups(draws: readonly Subject[]): Limit[] {
  if (!draws.some(({ apart }) => apart)) return [];
  const truth = `that ${sourcesOf(draws)} told the truth when it was asked for each player's owner or group`;
  return [
    [truth, ": --roster with --apart holds its answers against your own list"],
    "that two owners or groups are not the same people, or that none changed between the lock and their freezing",
  ];
}
