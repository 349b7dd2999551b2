// One tick offline, over the tickets in a file.
import type { Context } from "../../command/context.js";
import type { Args } from "../../command/flags.js";
import { labelsOf, shownIn } from "../../command/labels.js";
import { parseCount, parseUint, required } from "../../command/parse.js";
import { type Output, printNote } from "../../command/run.js";
import { InputError } from "../../core/errors.js";
import { addressesOf } from "../../core/wallets.js";
import { readLimited } from "../../files/bytes.js";
import { MAX_FILE_BYTES } from "../../files/limits.js";
import { quoted } from "../../files/terminal.js";
import { readPolicy } from "../files/policy.js";
import { parseTickets } from "../files/tickets.js";
import { holdOn, seat } from "../rules/by-wait/tick.js";
import { seedOf } from "../rules/line.js";
import type { Hold } from "../rules/seating.js";
import { changed, conflictIn, DEFAULT_QUEUE_SETTINGS, type QueueSettings } from "../rules/settings.js";
import { loadPolicyEngine } from "../rules/teams/load.js";
import type { QueuedTicket } from "../rules/ticket.js";
import { unitsOf } from "../rules/units.js";
import { countedRating, tickLines } from "./print/tick.js";
import { parseQueueSettings } from "./settings.js";

function checkSolo(tickets: readonly QueuedTicket[]): void {
  const party = unitsOf(tickets).find((unit) => unit.tickets.length > 1)?.tickets[0]?.party;
  if (party !== undefined)
    throw new InputError(
      `The system classic takes solo tickets only, and the file has the party ${quoted(party)}. Use balanced.`,
    );
  if (new Set(tickets.map(({ region }) => region)).size > 1)
    printNote("The system classic goes by ratings alone, and does not keep regions apart.");
}

async function tickOver(file: string, args: Args, settings: QueueSettings): Promise<Output> {
  const [word, tick] = [
    required("word", parseUint(args, "word")),
    parseCount(args, "tickNumber", 1, Number.MAX_SAFE_INTEGER) ?? 1,
  ];
  const conflict = conflictIn(settings);
  if (conflict !== undefined) throw new InputError(conflict);
  const { roster, tickets } = await parseTickets(await readLimited(file, MAX_FILE_BYTES), {
    ...args,
    fileName: file,
    onNote: printNote,
  });
  if (settings.system === "classic") checkSolo(tickets);

  const isTeams = settings.system === "teams";
  const { matches, unopposed } = seat(
    { tickets, backfills: [], settings, moment: { now: 0, seed: seedOf(word, tick) } },
    isTeams ? await loadPolicyEngine() : undefined,
  );
  const groups = matches.map((match) => match.tickets);
  const placed = new Set(groups.flat());
  const waiting = tickets.filter((ticket) => !placed.has(ticket));
  const held = new Map<string, Hold>(unopposed.map(({ player }) => [player, "no party of like size"]));
  for (const unit of unitsOf(waiting)) {
    const hold = holdOn(unit.tickets, settings);
    if (hold !== undefined) for (const { player } of unit.tickets) held.set(player, hold);
  }
  const [sides, labels] = [matches.map((match) => match.sides), labelsOf(roster)];
  const shown = shownIn(roster);
  const playersOf = (group: readonly QueuedTicket[]): string[] => group.map(({ player }) => player);
  return {
    json: () => ({
      [isTeams ? "teams" : "matches"]: groups.map(playersOf),
      waiting: playersOf(waiting),
      sides: settings.sides === 1 ? null : sides,
      held: Object.fromEntries(held),
      parties: unitsOf(tickets)
        .map((unit) => unit.tickets)
        .filter(({ length }) => length > 1)
        .map((members) => ({
          party: members[0]?.party,
          players: playersOf(members),
          rating: countedRating(members, settings),
        })),
      names: Object.fromEntries(labels),
      ...addressesOf(playersOf(tickets), shown),
      ...{ system: settings.system, word, wordProven: false, tick },
    }),
    lines: () => [
      ...tickLines(isTeams ? "Team" : "Match", { groups, sides, waiting, held, labels, shown, settings }),
      `Matched offline. The word ${word} is UNPROVEN: whoever chose it could have tried others.`,
    ],
  };
}

export async function matchAction({ args }: Context, file = ""): Promise<Output> {
  return tickOver(file, args, changed(DEFAULT_QUEUE_SETTINGS, await parseQueueSettings(args, ["balanced", "classic"])));
}

export async function teamsAction({ args }: Context, file = ""): Promise<Output> {
  const given = await parseQueueSettings(args);
  required("size", given.size);
  return tickOver(
    file,
    args,
    changed(DEFAULT_QUEUE_SETTINGS, {
      ...given,
      system: "teams",
      policy: given.policy ?? (await readPolicy("default")),
    }),
  );
}
