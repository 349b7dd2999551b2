// The evening's arrangements: byes, mended players, pairs that must not meet, and the number of rounds.
import type { Context } from "../../command/context.js";
import type { Args } from "../../command/flags.js";
import { parse, parseCount, refuse, required } from "../../command/parse.js";
import { type Output, printNote } from "../../command/run.js";
import { InputError } from "../../core/errors.js";
import { at } from "../../core/list.js";
import { quoted } from "../../files/terminal.js";
import type { Entrants } from "../files/entrants.js";
import { withApart, withByes, withMended, withPlannedRounds } from "../rules/arrange.js";
import { keptApartIn } from "../rules/arrangements.js";
import { type Grant, MAX_RATING, MAX_ROUNDS, type Tournament } from "../rules/tournament.js";
import { amendEvent, refuseWhilePending } from "./amending.js";
import { readEntrants, requirePlayer } from "./source.js";
import { parseText } from "./terms.js";

const GRANT_WORDS: Record<Grant, RegExp> = {
  half: /^(?:half|h|draw|0?[.,]5|½|1\/2)$/i,
  zero: /^(?:zero|z|none|0)$/i,
  full: /^(?:full|f|win|1)$/i,
};

export function parseGrant(args: Args, flag: "points" | "missed"): Grant | undefined {
  return parse(args, flag, "half, zero or full", (text) =>
    (Object.keys(GRANT_WORDS) as Grant[]).find((grant) => GRANT_WORDS[grant].test(text)),
  );
}

const LOSES_A_MATCH =
  "In a round robin that match is lost, and the opponent gets nothing for it. To keep it, --cancel this, and enter a forfeit or play it later with `swiss pair --leave-open`.";

export function byeAction({ args }: Context, path = ""): Promise<Output> {
  if (args.cancel) refuse(args, ["points"], "--cancel takes the bye back.");
  const [who, grant] = [required("player", args.player), args.cancel ? null : (parseGrant(args, "points") ?? "half")];
  return amendEvent(path, (file) => {
    const { tournament } = file;
    const round = parseCount(args, "round", 1, MAX_ROUNDS) ?? tournament.rounds.length + 1;
    if (round === file.pending?.round) refuseWhilePending(file);
    if (grant && round > tournament.rounds.length && tournament.terms.system.endsWith("round-robin"))
      printNote(LOSES_A_MATCH);
    const entry = { player: requirePlayer(tournament, who), round, grant };
    return { ...file, tournament: withByes(tournament, [entry], parseText(args, "reason")) };
  });
}

export function mendAction({ args }: Context, path = ""): Promise<Output> {
  const [who, name, rating] = [
    required("player", args.player),
    parseText(args, "name"),
    parseCount(args, "rating", 0, MAX_RATING),
  ];
  if ((name ?? rating) === undefined) throw new InputError("Give the right --name, or the right --rating.");
  return amendEvent(path, (file) => {
    const player = requirePlayer(file.tournament, who);
    const { id: known, name: label } = at(file.tournament.players, player);
    // Where a roster has only names, each is its player's id.
    const isNamedById = label === "" && !/^\d+$/.test(known);
    const tournament = withMended(
      file.tournament,
      player,
      { rating, [isNamedById ? "id" : "name"]: name },
      parseText(args, "reason"),
    );
    const { id } = at(tournament.players, player);
    return {
      ...file,
      tournament,
      certainty: file.certainty.map((each) => (each.id === known ? { ...each, id } : each)),
    };
  });
}

/** Keeps the members of each club apart, or with `until` 0 no longer. */
export function withClubsApart(
  tournament: Tournament,
  clubs: Entrants["clubs"],
  until: number | undefined,
  reason?: string,
): Tournament {
  const indexes = new Map(tournament.players.map(({ id }, index) => [id, index]));
  return clubs
    .filter(({ ids }) => ids.length > 1)
    .reduce(
      (event, { name, ids }) =>
        withApart(
          event,
          ids.map((id) => indexes.get(id) ?? requirePlayer(tournament, id)),
          until,
          reason ?? name,
        ),
      tournament,
    );
}

export function parseUntil(args: Args): number | undefined {
  return parseCount(args, "until", 1, MAX_ROUNDS);
}

function withPairApart(tournament: Tournament, args: Args, until: number | undefined, reason?: string): Tournament {
  const pair = [required("player", args.player), required("and", args.and)].map((who) =>
    requirePlayer(tournament, who),
  );
  const after = withApart(tournament, pair, until, reason);
  if (
    until === 0 &&
    keptApartIn(after, after.rounds.length + 1).some((set) => pair.every((player) => set.includes(player)))
  )
    throw new InputError(
      `${quoted(args.player ?? "")} and ${quoted(args.and ?? "")} are kept apart with others, as a club. Lift that with its --roster and --apart, or lift all with --lift alone.`,
    );
  return after;
}

export async function apartAction({ args }: Context, path = ""): Promise<Output> {
  if (args.lift) refuse(args, ["until"], "--lift lets them meet from now on.");
  const [until, reason] = [args.lift ? 0 : parseUntil(args), parseText(args, "reason")];
  const isOfPair = (args.player ?? args.and) !== undefined;
  if (isOfPair) refuse(args, ["roster", "apart"], "--player and --and name one pair.");
  else if ((args.roster === undefined) !== (args.apart === undefined) || (args.roster === undefined && !args.lift))
    throw new InputError("Name a pair with --player and --and, or clubs with --roster FILE and --apart COLUMN.");
  const clubs = args.roster === undefined ? undefined : (await readEntrants(args.roster, args)).clubs;
  return amendEvent(path, (file) => {
    const { tournament } = file;
    const next = tournament.rounds.length + 1;
    if (!args.lift && (until ?? next) < next)
      throw new InputError(`Round ${until ?? ""} has been paired. Give --until ${next} or more.`);
    if (isOfPair) return { ...file, tournament: withPairApart(tournament, args, until, reason) };
    if (clubs) return { ...file, tournament: withClubsApart(tournament, clubs, until, reason) };
    return {
      ...file,
      tournament: keptApartIn(tournament, next).reduce((event, set) => withApart(event, set, 0, reason), tournament),
    };
  });
}

export function roundsAction({ args }: Context, path = ""): Promise<Output> {
  const planned =
    required("rounds", args.rounds) === "open" ? null : (parseCount(args, "rounds", 1, MAX_ROUNDS) ?? null);
  return amendEvent(path, (file) => {
    if (planned !== null && planned < (file.pending?.round ?? 0)) refuseWhilePending(file);
    return { ...file, tournament: withPlannedRounds(file.tournament, planned, parseText(args, "reason")) };
  });
}
