// One tick's matches, and those whom it left waiting.
import type { Labels, Shown } from "../../../command/labels.js";
import { table } from "../../../command/table.js";
import { counted } from "../../../core/counts.js";
import { Patience } from "../../rules/by-wait/patience.js";
import { strengthOf } from "../../rules/by-wait/units.js";
import { inPoints } from "../../rules/line.js";
import type { Hold } from "../../rules/seating.js";
import type { QueueSettings } from "../../rules/settings.js";
import type { QueuedTicket } from "../../rules/ticket.js";
import { unitsOf } from "../../rules/units.js";

type Tickets = readonly QueuedTicket[];

interface Tick {
  groups: readonly Tickets[];
  sides: readonly (string[][] | null)[];
  /** The longest waiting first. The present is time 0. */
  waiting: Tickets;
  held: ReadonlyMap<string, Hold>;
  labels: Labels;
  shown: Shown;
  settings: QueueSettings;
}

/** The rating that the rules give a party, or a solo player. */
export function countedRating(members: Tickets, { bestWeight }: QueueSettings): number {
  return inPoints(Math.round(strengthOf(members, bestWeight) / members.length));
}

function spreadOf(group: Tickets, settings: QueueSettings): string {
  const ratings = unitsOf(group).map(({ tickets }) => countedRating(tickets, settings));
  return String(Number((Math.max(...ratings) - Math.min(...ratings)).toFixed(3)));
}

function unitText(members: Tickets, { labels, shown, settings }: Tick): string {
  const players = members.map(
    ({ player, rating }) => `${labels.has(player) ? `${labels.get(player) ?? ""} #` : ""}${shown(player)} (${rating})`,
  );
  return members.length === 1 ? players.join() : `[${players.join(", ")}] as ${countedRating(members, settings)}`;
}

function matchRow(group: Tickets, index: number, tick: Tick): string[] {
  const sides = tick.sides[index]?.map((side) => group.filter(({ player }) => side.includes(player))) ?? [group];
  const sideText = (side: Tickets): string =>
    unitsOf(side)
      .map(({ tickets }) => unitText(tickets, tick))
      .join(", ");
  return [String(index + 1), spreadOf(group, tick.settings), sides.map(sideText).join("  v  ")];
}

/** What keeps a unit from a match, as far as the rules tell. */
function waitingRow(members: Tickets, tick: Tick): string[] {
  const { held, settings } = tick;
  const { player, region, since } = members[0] as QueuedTicket;
  const hold = held.get(player);
  const accepted = inPoints(new Patience(settings).spreadAfter(-since));
  const facts = [
    region !== undefined && settings.system !== "classic" && `region ${region}`,
    hold === undefined ? settings.system !== "teams" && `accepts a spread of ${accepted}` : `held: ${hold}`,
  ];
  return ["", unitText(members, tick), facts.filter(Boolean).join(", ")];
}

function partyNote({ groups, waiting, settings: { bestWeight = 0 } }: Tick): string[] {
  if (unitsOf([...groups, waiting].flat()).every(({ tickets }) => tickets.length === 1)) return [];
  const rating = bestWeight === 0 ? "its mean" : `${bestWeight} of the way from its mean to its best`;
  return [`A party is in brackets, with the rating that it counts as: ${rating}. --best-weight changes that.`];
}

export function tickLines(title: "Match" | "Team", tick: Tick): string[] {
  const { groups, waiting } = tick;
  return [
    ...(groups.length === 0
      ? [`No ${title.toLowerCase()} can be formed.`]
      : table([[title, "Spread", "Players"], ...groups.map((group, index) => matchRow(group, index, tick))])),
    "",
    waiting.length === 0 ? "Nobody waits." : `${counted(waiting.length, "player waits", "players wait")}:`,
    ...table(unitsOf(waiting).map(({ tickets }) => waitingRow(tickets, tick))),
    "",
    ...partyNote(tick),
  ];
}
