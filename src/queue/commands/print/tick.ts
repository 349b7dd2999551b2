import type { Labels, Shown } from "../../../command/labels.js";
import { table } from "../../../command/table.js";
import { counted } from "../../../core/counts.js";
import type { TapeReport } from "../../checks/check.js";
import type { TapeNote } from "../../checks/digest.js";
import type { Hold } from "../../rules/seating.js";
import type { QueueSettings } from "../../rules/settings.js";
import type { QueuedTicket } from "../../rules/ticket.js";

interface Tick {
  groups: readonly QueuedTicket[][];
  sides: readonly (string[][] | null)[];
  waiting: readonly QueuedTicket[];
  held: ReadonlyMap<string, Hold>;
  labels: Labels;
  shown: Shown;
  settings: QueueSettings;
}

function spreadOf(values: readonly number[]): string {
  return String(Number((Math.max(...values) - Math.min(...values)).toFixed(3)));
}

/** Said only if a party has made a spread look wider than the tolerance allows. */
function partyNote({ groups, settings: { system, tolerance, bestWeight = 0 } }: Tick): string[] {
  const isWide = (group: readonly QueuedTicket[]): boolean =>
    group.some(({ party }) => party !== undefined) && Number(spreadOf(group.map(({ rating }) => rating))) > tolerance;
  if (system !== "balanced" || !groups.some(isWide)) return [];
  const rating = bestWeight === 0 ? "its mean" : "one weighted";
  return [`Spread is between players. The tolerance counts a party by ${rating} rating: see --max-party-spread.`];
}

export function tickLines(title: "Match" | "Team", tick: Tick): string[] {
  const { groups, sides, waiting, held, labels, shown } = tick;
  const show = ({ player, rating }: QueuedTicket): string =>
    `${labels.has(player) ? `${labels.get(player) ?? ""} #` : ""}${shown(player)} (${rating})`;
  const rows = groups.map((group, index) => {
    const parts = sides[index]?.map((side) => group.filter(({ player }) => side.includes(player))) ?? [group];
    return [
      String(index + 1),
      spreadOf(group.map(({ rating }) => rating)),
      parts.map((part) => part.map(show).join(", ")).join("  v  "),
    ];
  });
  return [
    ...(rows.length === 0
      ? [`No ${title.toLowerCase()} can be formed.`]
      : table([[title, "Spread", "Players"], ...rows])),
    ...partyNote(tick),
    "",
    ...(waiting.length === 0 ? ["Nobody waits."] : [`${counted(waiting.length, "player waits", "players wait")}:`]),
    ...table(
      waiting.map((ticket) => [
        "",
        show(ticket),
        held.has(ticket.player) ? `held: ${held.get(ticket.player) ?? ""}` : "",
      ]),
    ),
  ];
}

function noteRows(notes: readonly TapeNote[], anchoredThrough: number | null): string[] {
  const mark = (chunk: number): string => (chunk > (anchoredThrough ?? Infinity) ? ", NOT ANCHORED" : "");
  return table(
    notes.map(({ at, chunk, detail }) => ["", new Date(at).toISOString(), `chunk ${chunk}${mark(chunk)}`, detail]),
  );
}

export function tapeLines({
  queue,
  entries,
  ticks,
  matches,
  timedOut,
  changes,
  player,
  settings,
  anchoredThrough,
}: TapeReport): string[] {
  const { policy, ...plain } = settings;
  const rules = [
    ...Object.entries(plain).map(([name, value]) => `${name} ${value ?? "none"}`),
    ...(policy ? [`policy ${policy.name}`] : []),
  ];
  return [
    `Queue ${queue}: ${counted(entries, "entry", "entries")}, ${counted(ticks, "tick")}, ${counted(matches, "match", "matches")}, ${counted(timedOut, "time-out")}.`,
    `Its settings at the end: ${rules.join(", ")}.`,
    ...(changes.length === 0
      ? ["No setting or policy was changed in these chunks."]
      : ["What was changed in these chunks:", ...noteRows(changes, anchoredThrough)]),
    "",
    ...(player === null
      ? []
      : player.notes.length === 0
        ? [`${player.id} is not in these chunks. Check the id, and --chunks.`, ""]
        : [`Player ${player.id}`, ...noteRows(player.notes, anchoredThrough), ""]),
  ];
}
