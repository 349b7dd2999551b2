import type { Args } from "../../command/flags.js";
import { InputError } from "../../core/errors.js";
import { quoted } from "../../files/terminal.js";
import type { ExpectedPlayer } from "../checks/expected.js";
import { idOfPlayer } from "../rules/ids.js";
import { namesVenue } from "../venues.js";

/** The players that the user of `verify` brings, with `--roster`. */
export interface UsersRoster {
  /** For the checks. `--player` may be a name that only this file gives to an id. */
  options: { expectedPlayers: ExpectedPlayer[]; player: string | undefined };
  /** A venue's ids in the file's order, for a contract that is not ours. */
  inOrder(venue: number | undefined): bigint[];
}

export async function readUsersRoster(args: Args): Promise<UsersRoster | undefined> {
  if (args.roster === undefined) {
    if (args.apart === undefined) return undefined;
    throw new InputError("--apart names a column of your roster. Give that file with --roster.");
  }
  const roster = await (await import("../../command/roster-file.js")).readRosterFile(args.roster, args);
  const isGuess = args.encoding === undefined && !roster.encoding?.startsWith("utf-16");
  const guessFor = (text: string): string | undefined =>
    isGuess && /\P{ASCII}/u.test(text) ? roster.encoding : undefined;
  const players = roster.entries.map(({ player, address, venue, group, line }) => ({
    id: idOfPlayer(roster, player),
    venue,
    label: `${roster.kind === "names" ? quoted(player) : (address ?? player)} (line ${line})`,
    guessedEncoding: guessFor(player + (venue ?? "")),
    ...(args.apart !== undefined && { group: group ?? null, guessedGroupEncoding: guessFor(group ?? "") }),
  }));

  const typed = args.player?.trim().normalize("NFC").toLowerCase();
  const isId = typed === undefined || /^\d+$/.test(typed);
  const [named, namesake] = isId ? [] : roster.entries.filter(({ name }) => name?.toLowerCase() === typed);
  if (named && namesake)
    throw new InputError(`Lines ${named.line} and ${namesake.line} both have that name. Give --player an id.`);

  return {
    options: { expectedPlayers: players, player: named?.player ?? args.player },
    inOrder(wanted) {
      if (roster.kind === "names")
        throw new InputError("A contract that is not ours logs numbers. Give a roster of its ids.");
      const venues = new Set(players.map(({ venue }) => venue));
      if (wanted === undefined && venues.size > 1)
        throw new InputError("The roster has several venues. Say which with --venue.");
      // Such a contract has no names for its venues, so a file's one name may stand for any.
      const isOneName = venues.size === 1 && !/^\d+$/.test([...venues][0] ?? "");
      const chosen = players.filter(
        ({ venue = "" }) => wanted === undefined || isOneName || namesVenue(venue, wanted, ""),
      );
      if (chosen.length === 0) throw new InputError("The roster has nobody in that venue. Check --venue and the file.");
      return chosen.map(({ id }) => id);
    },
  };
}
