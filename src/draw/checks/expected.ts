import { Blocked, type Finding, Mismatch, Missing } from "../../core/checks.js";
import { shownId } from "../../core/wallets.js";
import { idOfName, keyOf } from "../rules/ids.js";
import { namesVenue } from "../venues.js";
import type { CheckedDraw } from "./check.js";

/** Someone who the user believes was drawn. */
export interface ExpectedPlayer {
  id: bigint;
  /** By its name or its number. Left out: any. */
  venue?: string | number;
  /** How a message names the player. */
  label?: string;
  /** The encoding in which the name or the venue was read, if that was a guess. A difference then accuses nobody. */
  guessedEncoding?: string;
  /** Equal for players who should be kept apart. Null is no group. Left out: the user says nothing of groups. */
  group?: string | null;
  /** As `guessedEncoding`, for the group. */
  guessedGroupEncoding?: string;
}

function difference(sentence: string, guessedEncoding: string | undefined): Error {
  if (guessedEncoding === undefined) return new Mismatch(sentence);
  return new Missing(
    `${sentence} Your file may have been misread, since its encoding, ${guessedEncoding}, is a guess.`,
    {
      code: "guessed-encoding",
      advice: "Save the roster as UTF-8, or name its encoding.",
      hint: "Name it with --encoding.",
    },
  );
}

function isIn({ report }: CheckedDraw, venue: ExpectedPlayer["venue"]): boolean {
  return venue === undefined || namesVenue(venue, report.venue, report.venueName);
}

function venueOf({ report: { venue, venueName } }: CheckedDraw): string {
  return `venue ${venueName || venue}`;
}

/** Holds the locked rosters against the list that the user brought, which may be in any order. */
export function checkExpectedPlayers(draws: readonly CheckedDraw[], expected: readonly ExpectedPlayer[]): Finding {
  if (draws.some(({ roster }) => roster === undefined))
    throw new Blocked("There is no locked roster to compare it with.");
  const unclaimed = new Map(draws.flatMap((draw) => draw.roster?.ids.map((id) => [keyOf(id), { id, draw }]) ?? []));
  const [total, touched] = [unclaimed.size, new Set<CheckedDraw>()];

  for (const { id, venue, label = shownId(id), guessedEncoding } of expected) {
    const draw = unclaimed.get(keyOf(id))?.draw;
    // A player of a venue that is not being verified is rightly absent.
    if (draw === undefined && !draws.some((each) => isIn(each, venue))) continue;
    if (draw === undefined)
      throw difference(`Player ${label} is in your roster, and not in the locked one.`, guessedEncoding);
    if (!isIn(draw, venue))
      throw difference(
        `Player ${label} is in venue ${venue ?? ""} by your roster, and was locked in ${venueOf(draw)}.`,
        guessedEncoding,
      );
    unclaimed.delete(keyOf(id));
    touched.add(draw);
  }

  // A list that lies within one venue, as `draw roster` exports it, speaks of that venue alone.
  const [only] = touched.size === 1 && draws.length > 1 ? touched : [];
  const extra = [...unclaimed.values()].find(({ draw }) => only === undefined || draw === only);
  if (extra !== undefined) {
    const name = extra.draw.evidence.names.find((text) => idOfName(text) === extra.id) ?? shownId(extra.id);
    throw new Mismatch(`Player ${name} was locked in ${venueOf(extra.draw)}, and is not in your roster.`);
  }
  const where = only === undefined ? "" : ` in ${venueOf(only)}. Your roster says nothing of the other venues`;
  return { detail: `Your ${total - unclaimed.size} players are the ones who were locked${where}.` };
}

/** Returns how many of the draw's players the user has a word on. A player with no group is a group of one. */
function compareGroups(draw: CheckedDraw, expected: ReadonlyMap<string, ExpectedPlayer>): number {
  const { roster, owners, report } = draw;
  if (roster === undefined || (owners === undefined && report.checks.some(({ name }) => name === "owners")))
    throw new Missing("There are no frozen groups to compare them with.");
  const players = roster.ids.flatMap((id, position) => {
    const player = expected.get(keyOf(id));
    return player?.group === undefined ? [] : { ...player, owner: owners?.owners[position] ?? null };
  });
  const where = `in ${venueOf(draw)}`;
  for (const [by, other, breach] of [
    [
      "group",
      "owner",
      owners
        ? `are in one group by your roster, and were not frozen as one ${where}`
        : `are in one group by your roster, and ${venueOf(draw)} keeps nobody apart`,
    ],
    ["owner", "group", `were frozen as one group ${where}, and are not one by your roster`],
  ] as const) {
    const firsts = new Map<string, (typeof players)[number]>();
    for (const player of players) {
      const key = player[by] ?? null;
      if (key === null) continue;
      const first = firsts.get(key);
      if (first === undefined) firsts.set(key, player);
      else if (player[other] === null || player[other] !== first[other]) {
        const [one, two] = [first, player].map(({ id, label }) => label ?? shownId(id));
        throw difference(
          `Players ${one ?? ""} and ${two ?? ""} ${breach}.`,
          first.guessedGroupEncoding ?? player.guessedGroupEncoding,
        );
      }
    }
  }
  return players.length;
}

/** Holds the frozen groups against the user's, venue by venue. Only who belongs together counts, and no group's name. */
export function checkExpectedGroups(draws: readonly CheckedDraw[], expected: readonly ExpectedPlayer[]): Finding {
  const byId = new Map(expected.map((player) => [keyOf(player.id), player]));
  const compared = draws.reduce((sum, draw) => sum + compareGroups(draw, byId), 0);
  return { detail: `Of your ${compared} players, those in one group are exactly those who were kept apart.` };
}
