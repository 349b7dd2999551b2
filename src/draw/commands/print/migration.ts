import { table } from "../../../command/table.js";
import { counted, withCommas } from "../../../core/counts.js";
import { shownId } from "../../../core/wallets.js";
import type { GroupsMove } from "../../operations/migrate/groups.js";
import type { Migration } from "../../operations/migrate/migrate.js";
import type { Difference } from "../../operations/migrate/survey.js";
import { venueLabel } from "../../venues.js";

interface Circumstances {
  venueNames: Record<"old" | "successor", readonly string[]>;
  /** The successor's. */
  firstDay: bigint;
  hasToken: boolean;
  dryRun: boolean;
}

const PLAYERS_SHOWN = 20;

const HEADINGS: Record<Difference["reason"], string> = {
  pending: "Not carried over yet",
  refused: "Refused by the successor's gate",
  kept: "Changed on the successor, and left as they are there",
  leaving: "Left out, since the old Stadium has their removal queued",
  burnt: "Left out, since their token does not exist",
};

function label(names: readonly string[], venue: number | null): string {
  return venue === null ? "none" : venueLabel(names, venue);
}

function differenceLines(
  differences: readonly Difference[],
  { old, successor }: Circumstances["venueNames"],
): string[] {
  return Object.entries(HEADINGS).flatMap(([reason, heading]) => {
    const players = differences.filter((difference) => difference.reason === reason);
    if (players.length === 0) return [];
    const rows = players
      .slice(0, PLAYERS_SHOWN)
      .map(({ id, name, oldVenue, venue, detail = "" }) => [
        name ?? shownId(id),
        label(old, oldVenue),
        label(successor, venue),
        detail,
      ]);
    const more = players.length - rows.length;
    return [
      "",
      `${heading}: ${counted(players.length, "player")}.`,
      ...table([["Player", "Old venue", "On the successor"], ...rows]),
      ...(more > 0 ? [`And ${withCommas(more)} more. --json lists all.`] : []),
    ];
  });
}

function groupsLine({ contract, assigned, kept, pending }: GroupsMove): string {
  return contract === null
    ? `The successor keeps no groups apart, and ${counted(pending, "player")} had one. Run \`draw configure --apart group\`, and this again.`
    : `Groups: ${withCommas(assigned)} assigned, ${withCommas(kept)} changed on the successor and kept, ${withCommas(pending)} pending.`;
}

function advice({ from, differences, importing }: Migration, { firstDay, hasToken, dryRun }: Circumstances): string[] {
  const isPending = differences.some(({ reason }) => reason === "pending");
  const isRefused = differences.some(({ reason }) => reason === "refused");
  const again = dryRun
    ? "This was a dry run. Leave out --dry-run to carry the players over."
    : "Run this again for the pending players.";
  const mayAct = importing || !hasToken;
  return [
    firstDay < from.day &&
      `The successor counts from day ${firstDay}, and the old Stadium has reached day ${from.day}. Day numbers will ` +
        `repeat, and so can battle ids. To count on, deploy the successor with --first-day ${from.day}.`,
    mayAct && isPending && again,
    mayAct && isRefused && "Each run asks the gate again for those whom it refused.",
    !mayAct &&
      (isPending || isRefused) &&
      "The import is over, so only the owners of the tokens that are left can enrol, move or remove them.",
    importing &&
      "The successor's import is open, so its operator can still act for any token. --finish-import ends it once nobody is pending or, without --skip-refused, refused. The operator's first lock ends it too.",
    "The old Stadium is unchanged, and anybody can still lock it. Stop its keeper, and send players to the successor.",
  ].filter((line) => line !== false);
}

export function migrationLines(migration: Migration, circumstances: Circumstances): string[] {
  const { from, into, added, moved, removed, matching, differences, groups } = migration;
  const { old, successor } = circumstances.venueNames;
  return [
    `From the Stadium ${from.stadium}, as it stood at block ${from.block}.`,
    "",
    ...table([["Old venue", "Goes to"], ...into.map((venue, own) => [label(old, own), label(successor, venue)])]),
    "",
    `Players: ${withCommas(added)} added, ${withCommas(moved)} moved, ${withCommas(removed)} removed.`,
    ...(groups ? [groupsLine(groups)] : []),
    `Compared: ${withCommas(matching)} of the old Stadium's ${counted(from.players, "player")} stand in the matching venue.`,
    ...differenceLines(differences, circumstances.venueNames),
    "",
    ...advice(migration, circumstances),
  ];
}
