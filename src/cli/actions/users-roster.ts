import { namesVenue } from "../../chain/venues.js";
import { InputError } from "../../errors.js";
import type { RosterEntry } from "../../files/roster.js";
import { idOfPlayer } from "../../formats/draw/ids.js";
import type { ExpectedPlayers } from "../../verify/draw/expected.js";
import type { Args } from "../flags.js";

/** The players that the user of `verify` brings, with `--roster`. */
export interface UsersRoster {
  playersOf: ExpectedPlayers;
  /** A venue's ids in the file's order, for a contract that is not ours. */
  inOrder(venue: number | undefined): bigint[];
}

export async function readUsersRoster(args: Args): Promise<UsersRoster | undefined> {
  if (args.roster === undefined) return undefined;
  const roster = await (await import("../../files/read.js")).readRoster(args.roster, args);
  const idsWhere = (wanted: (entry: RosterEntry) => boolean): bigint[] =>
    roster.entries.filter(wanted).map(({ player }) => idOfPlayer(roster, player));
  return {
    playersOf: (draws) =>
      idsWhere(
        ({ venue }) => venue === undefined || draws.some((draw) => namesVenue(venue, draw.venue, draw.venueName)),
      ),
    inOrder(wanted) {
      if (roster.kind === "names")
        throw new InputError("A contract that is not ours logs numbers. Give a roster of its ids.");
      const venues = new Set(roster.entries.map(({ venue }) => venue));
      if (wanted === undefined && venues.size > 1)
        throw new InputError("The roster has several venues. Say which with --venue.");
      // Such a contract has no names for its venues, so a file's one name may stand for any.
      const isOneName = venues.size === 1 && !/^\d+$/.test([...venues][0] ?? "");
      const ids = idsWhere(({ venue }) => wanted === undefined || isOneName || namesVenue(venue ?? "", wanted, ""));
      if (ids.length === 0) throw new InputError("The roster has nobody in that venue. Check --venue and the file.");
      return ids;
    },
  };
}
