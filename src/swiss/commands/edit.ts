// Who takes part in an event, and who can host.
import type { Context } from "../../command/context.js";
import type { Args } from "../../command/flags.js";
import { parse, parseCount, refuse, required } from "../../command/parse.js";
import type { Output } from "../../command/run.js";
import { InputError } from "../../core/errors.js";
import { at, range } from "../../core/list.js";
import { refuseWrongChecksum } from "../../core/wallets.js";
import { parseYesNo } from "../../files/roster/attributes.js";
import { wholeNumber } from "../../files/roster/numbers.js";
import type { Entrants } from "../files/entrants.js";
import type { EventFile } from "../files/event-file.js";
import { describeMatch, openMatches, withJoiners, withStatus } from "../rules/amend.js";
import { withByes } from "../rules/arrange.js";
import { cardsOf } from "../rules/cards.js";
import { type Grant, MAX_RATING, nameOf, type Tournament, UNRATED } from "../rules/tournament.js";
import { seatedAt } from "../rules/undo.js";
import { amendEvent } from "./amending.js";
import { parseGrant } from "./arrange.js";
import { findPlayer, readEntrants, readEvent, requirePlayer } from "./source.js";
import { parseText } from "./terms.js";

function parseHost(args: Args): boolean | undefined {
  return parse(args, "host", "yes or no", parseYesNo);
}

function changeStatus(path: string, args: Args, status: Parameters<typeof withStatus>[2]): Promise<Output> {
  const [player, reason] = [required("player", args.player), parseText(args, "reason")];
  return amendEvent(path, (file) => ({
    ...file,
    tournament: withStatus(file.tournament, requirePlayer(file.tournament, player), status, reason),
  }));
}

export async function withdrawAction({ args }: Context, path = ""): Promise<Output> {
  const output = await changeStatus(path, args, { withdrawn: true });
  const { tournament } = await readEvent(path);
  const player = requirePlayer(tournament, args.player ?? "");
  const open = openMatches(tournament).filter(({ round, match }) =>
    seatedAt(at(tournament.rounds, round - 1), match).includes(player),
  );
  const reminders = open.map(
    ({ round, match }) => `A result, such as a forfeit, is still needed in ${describeMatch(tournament, round, match)}.`,
  );
  return { ...output, lines: () => [...output.lines(), ...reminders] };
}

export function hostAction({ args }: Context, file = ""): Promise<Output> {
  return changeStatus(file, args, { canHost: required("host", parseHost(args)) });
}

function joinOne(tournament: Tournament, args: Args, reason: string | undefined): Tournament {
  const typed = required("player", parseText(args, "player"));
  if (typed === "") throw new InputError("--player is empty. Give an id or a name.");
  refuseWrongChecksum(typed);
  const known = findPlayer(tournament, typed);
  if (known !== undefined) {
    const player = at(tournament.players, known);
    if (!player.withdrawn)
      throw new InputError(`${nameOf(player)} is in the event already. For a namesake, give another id, and --name.`);
    refuse(
      args,
      ["rating", "name"],
      "A player who comes back keeps the name and the rating, which `swiss mend` changes.",
    );
    return withStatus(tournament, known, { withdrawn: false, canHost: parseHost(args) }, reason);
  }
  const digits = wholeNumber(typed);
  const player = {
    id: digits === undefined ? typed : String(BigInt(digits)),
    name: parseText(args, "name") ?? "",
    rating: parseCount(args, "rating", 0, MAX_RATING) ?? UNRATED.rating,
    canHost: parseHost(args) ?? true,
    withdrawn: false,
  };
  return withJoiners(tournament, [player], reason);
}

function joinNewcomers(event: EventFile, { players, certainty }: Entrants, reason: string | undefined): EventFile {
  const known = new Set(event.tournament.players.map(({ id }) => id));
  const isNew = ({ id }: { id: string }): boolean => !known.has(id);
  return {
    ...event,
    tournament: withJoiners(event.tournament, players.filter(isNew), reason),
    certainty: [...event.certainty, ...certainty.filter(isNew)],
  };
}

/** Gives those who have just joined, or come back, a bye for each round since they last took part. */
function withMissedRounds(
  before: Tournament,
  after: Tournament,
  grant: Grant | undefined,
  reason?: string,
): Tournament {
  if (grant === undefined || grant === "zero") return after;
  const cards = cardsOf(after);
  const entries = after.amendments.slice(before.amendments.length).flatMap((each) => {
    if (each.kind !== "join" && each.kind !== "return") return [];
    const last = at(cards, each.player).findLastIndex(({ kind }) => kind !== "absent") + 1;
    return range(after.rounds.length - last).map((later) => ({ player: each.player, round: last + later + 1, grant }));
  });
  return withByes(after, entries, reason);
}

export async function joinAction({ args }: Context, path = ""): Promise<Output> {
  const [reason, missed] = [parseText(args, "reason"), parseGrant(args, "missed")];
  if (args.roster !== undefined) refuse(args, ["player", "name", "rating", "host"], "The file says who joins.");
  const entrants = args.roster === undefined ? undefined : await readEntrants(args.roster, args);
  const join = (file: EventFile): EventFile => {
    const joined = entrants
      ? joinNewcomers(file, entrants, reason)
      : { ...file, tournament: joinOne(file.tournament, args, reason) };
    return { ...joined, tournament: withMissedRounds(file.tournament, joined.tournament, missed, reason) };
  };
  return amendEvent(path, join, ["Everybody in that file is in the event already."]);
}
