// What an organiser may change under version 2 of the rules, short of a pairing. Each gives a new tournament.
import { counted, withCommas } from "../../core/counts.js";
import { InputError } from "../../core/errors.js";
import { amended, playerAt } from "./amend.js";
import { grantsFor, roundsGranted, setsApart } from "./arrangements.js";
import { nameHandedOver } from "./renaming.js";
import { countPairsApart, fitsText } from "./schema.js";
import {
  type Change,
  type Grant,
  MAX_KEPT_APART,
  MAX_PAIRS_APART,
  MAX_RATING,
  MAX_ROUNDS,
  MAX_TEXT_BYTES,
  nameOf,
  type Player,
  type Tournament,
} from "./tournament.js";

/** A bye for one player in one round, from 1. A `grant` of null takes it back. */
export interface ByeEntry {
  player: number;
  round: number;
  grant: Grant | null;
}

function checkBye(tournament: Tournament, { player, round }: ByeEntry): void {
  const [last, who] = [tournament.terms.plannedRounds ?? MAX_ROUNDS, playerAt(tournament, player)];
  if (!Number.isInteger(round) || round < 1 || round > last)
    throw new InputError(`The event has the rounds 1 to ${last}, and no round ${round}.`);
  const paired = tournament.rounds[round - 1];
  if (paired === undefined && who.withdrawn)
    throw new InputError(`${nameOf(who)} has withdrawn. Bring them back first.`);
  if (paired?.matches.some(({ home, away, result }) => (home === player || away === player) && result !== "cancelled"))
    throw new InputError(`${nameOf(who)} has a match in round ${round}. Enter a forfeit, or cancel it first.`);
  if (paired?.byes.some((bye) => bye.player === player))
    throw new InputError(`${nameOf(who)} has a bye in round ${round} already.`);
}

/** Grants byes: for a round to come, in which the player is then not paired, or for one that they missed. */
export function withByes(tournament: Tournament, entries: readonly ByeEntry[], reason = ""): Tournament {
  const changes = entries.flatMap((entry): Change[] => {
    const { player, round, grant } = entry;
    if (grant !== null) checkBye(tournament, entry);
    return (grantsFor(tournament, round).get(player) ?? null) === grant ? [] : [{ kind: "bye", player, round, grant }];
  });
  return amended(tournament, changes, reason);
}

/** Mends a player's id, name or rating. Rounds that have been paired stay as they are. */
export function withMended(
  tournament: Tournament,
  player: number,
  mended: Partial<Pick<Player, "id" | "name" | "rating">>,
  reason = "",
): Tournament {
  const before = playerAt(tournament, player);
  const { id = before.id, name = before.name, rating = before.rating } = mended;
  if (id === "" || ![id, name].every(fitsText)) throw new InputError(`A name has 1 to ${MAX_TEXT_BYTES} bytes.`);
  if (!Number.isInteger(rating) || Math.abs(rating) > MAX_RATING)
    throw new InputError(`A rating is a whole number up to ${MAX_RATING}.`);
  const namesake = tournament.players.find((each) => each !== before && each.id === id);
  if (namesake) throw new InputError(`${nameOf(namesake)} is in the event already.`);
  const changes: Change[] = [
    { kind: "id", player, from: before.id, to: id },
    { kind: "name", player, from: before.name, to: name },
    { kind: "rating", player, from: before.rating, to: rating },
  ];
  const players = tournament.players.with(player, { ...before, id, name, rating });
  const made = changes.filter((each) => "from" in each && each.from !== each.to);
  const after = amended({ ...tournament, players }, made, reason);
  const taken = nameHandedOver(after);
  if (taken !== undefined)
    throw new InputError(
      `Another player has had the name ${JSON.stringify(taken)}, and passing it on would change who was drawn against whom. To swap two players, use \`swiss set-pair\`.`,
    );
  return after;
}

/** Keeps any two of these players from meeting, up to and with the round `until`. With 0 they may meet again. */
export function withApart(
  tournament: Tournament,
  players: readonly number[],
  until = MAX_ROUNDS,
  reason = "",
): Tournament {
  const set = [...new Set(players)].sort((one, other) => one - other);
  for (const player of set) playerAt(tournament, player);
  if (set.length < 2 || set.length > MAX_KEPT_APART)
    throw new InputError(
      `It takes 2 to ${withCommas(MAX_KEPT_APART)} different players to keep apart, and these are ${withCommas(set.length)}.`,
    );
  if (!Number.isInteger(until) || until < 0 || until > MAX_ROUNDS)
    throw new InputError(`A round is from 1 to ${MAX_ROUNDS}.`);
  const known = setsApart(tournament).find((each) => each.players.join() === set.join());
  if ((known?.until ?? 0) === until) return tournament;
  const after = amended(tournament, [{ kind: "apart", players: set, until }], reason);
  if (countPairsApart(after.amendments) > MAX_PAIRS_APART)
    throw new InputError(`An event may keep ${withCommas(MAX_PAIRS_APART)} pairs apart.`);
  return after;
}

/** Changes how many rounds the event has. Null leaves that open. Byes for rounds that fall away are taken back. */
export function withPlannedRounds(tournament: Tournament, to: number | null, reason = ""): Tournament {
  const { terms, rounds, amendments } = tournament;
  const from = terms.plannedRounds;
  if (to !== null && (!Number.isInteger(to) || to < Math.max(rounds.length, 1) || to > MAX_ROUNDS))
    throw new InputError(
      `The event has had ${counted(rounds.length, "round")}. Plan ${Math.max(rounds.length, 1)} to ${MAX_ROUNDS}.`,
    );
  if (to === from) return tournament;
  const granted = new Set(
    amendments.flatMap((each) => (each.kind === "bye" && each.round > (to ?? MAX_ROUNDS) ? each.player : [])),
  );
  const lapsed = [...granted].flatMap((player) =>
    roundsGranted(tournament, player).flatMap((round): Change[] =>
      round > (to ?? MAX_ROUNDS) ? [{ kind: "bye", player, round, grant: null }] : [],
    ),
  );
  return amended(
    { ...tournament, terms: { ...terms, plannedRounds: to } },
    [{ kind: "rounds", from, to }, ...lapsed],
    reason,
  );
}
