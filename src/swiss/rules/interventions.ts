// The two ways in which an organiser can overrule a word. Both are needed in a real hall, and both are ways to cheat.
import { InputError } from "../../core/errors.js";
import { at } from "../../core/list.js";
import { amended, describeMatch, playerAt } from "./amend.js";
import {
  type Amendment,
  MAX_PAIRINGS,
  MAX_ROUNDS,
  nameOf,
  type Reseating,
  type Round,
  type Tournament,
} from "./tournament.js";
import { reseat, seatedAt } from "./undo.js";

export type Intervention = Extract<Amendment, { kind: "take-back" | "pair" }>;

export const SET_BY_THE_ORGANISER = "SET BY THE ORGANISER";

export function isIntervention(amendment: Amendment): amendment is Intervention {
  return amendment.kind === "take-back" || amendment.kind === "pair";
}

/** The rounds, from 1, that were taken back or had a pair set by hand. The mark stays when one is paired again. */
export function roundsSetByOrganiser({ amendments }: Pick<Tournament, "amendments">): number[] {
  return [...new Set(amendments.filter(isIntervention).map(({ round }) => round))].sort((one, other) => one - other);
}

/** Whether a round, from 1, was taken back or had a pair set by hand. */
export function isSetByOrganiser(tournament: Pick<Tournament, "amendments">, round: number): boolean {
  return roundsSetByOrganiser(tournament).includes(round);
}

/** Of a pairing that was made when the event had so many amendments. */
export function wasTakenBack({ amendments }: Tournament, pairing: { round: number; amendments: number }): boolean {
  return amendments.slice(pairing.amendments).some((each) => each.kind === "take-back" && each.round === pairing.round);
}

function latestRound({ rounds }: Tournament): Round {
  const round = rounds.at(-1);
  if (round === undefined) throw new InputError("No round has been paired yet.");
  return round;
}

function refuseResults(tournament: Tournament, matches: readonly number[]): void {
  const round = tournament.rounds.length;
  const played = matches.find((match) => (latestRound(tournament).matches[match - 1]?.result ?? null) !== null);
  if (played !== undefined)
    throw new InputError(
      `There is a result in ${describeMatch(tournament, round, played)}. If it was not played, take that back first.`,
    );
}

/** Takes the latest round back, if it has no results. The amendment keeps it, and the round is marked for good. */
export function withRoundTakenBack(tournament: Tournament, reason = ""): Tournament {
  const [{ matches, byes }, { rounds, amendments }] = [latestRound(tournament), tournament];
  refuseResults(
    tournament,
    matches.map((_, index) => index + 1),
  );
  if (amendments.filter(({ kind }) => kind === "take-back").length >= MAX_PAIRINGS - MAX_ROUNDS)
    throw new InputError(`An event may take back ${MAX_PAIRINGS - MAX_ROUNDS} rounds.`);
  const pairs = matches.map(({ home, away }): [number, number] => [home, away]);
  return amended(
    { ...tournament, rounds: rounds.slice(0, -1) },
    [{ kind: "take-back", round: rounds.length, matches: pairs, byes }],
    reason,
  );
}

/** Who is left without an opponent when two players leave their matches, on the sides that they had where they can be. */
function leftOver(
  { players }: Tournament,
  round: Round,
  matches: readonly number[],
  pair: readonly number[],
): number[] {
  const seats = matches.flatMap((match) => seatedAt(round, match).map((player, side) => ({ player, side })));
  const guestLast = ({ player }: { player: number }): number => Number(!at(players, player).canHost);
  return seats
    .filter(({ player }) => !pair.includes(player))
    .sort((one, other) => guestLast(one) - guestLast(other) || one.side - other.side)
    .map(({ player }) => player);
}

function seatsFor(tournament: Tournament, pair: readonly number[]): Reseating[] {
  const round = latestRound(tournament);
  const own = round.matches.flatMap(({ home, away }, index) =>
    pair.includes(home) || pair.includes(away) ? index + 1 : [],
  );
  refuseResults(tournament, own);
  const bye = seatedAt(round, 0).filter((player) => !pair.includes(player));
  const left = leftOver(tournament, round, own, pair);
  // One who is left alone meets whoever had the bye, or else has it.
  const others = left.length === 1 ? [...left, ...bye] : left;
  const matches = [...own, round.matches.length + 1, round.matches.length + 2];
  const seats = [
    { match: at(matches, 0), to: [...pair] },
    ...(others.length === 2 ? [{ match: at(matches, 1), to: others }] : []),
    { match: 0, to: others.length === 1 ? others : left.length === 1 ? [] : bye },
  ];
  return seats
    .map(({ match, to }) => ({ match, from: seatedAt(round, match), to }))
    .filter(({ from, to }) => from.join() !== to.join());
}

/**
 * Sets a pair of the latest round by hand. Their opponents meet each other, and one who is left alone has the bye. The
 * amendment keeps what was there, and the round is marked for good.
 */
export function withPairSet(tournament: Tournament, home: number, away: number, reason = ""): Tournament {
  const { matches, byes } = latestRound(tournament);
  if (home === away) throw new InputError("A pair is two different players.");
  for (const player of [home, away]) {
    const who = playerAt(tournament, player);
    if (who.withdrawn) throw new InputError(`${nameOf(who)} has withdrawn. Bring them back first.`);
    if (byes.some((bye) => bye.player === player && bye.kind !== "paired"))
      throw new InputError(
        `${nameOf(who)} came into the event with a bye for this round. Take the round back to pair them.`,
      );
  }
  const [round, seats] = [{ matches: [...matches], byes }, seatsFor(tournament, [home, away])];
  if (!seats.every((seat) => reseat(round, seat)))
    throw new InputError("This round has several byes from its pairing, so a pair cannot be set in it. Take it back.");
  if (seats.length === 0) return tournament;
  return amended(
    { ...tournament, rounds: tournament.rounds.with(-1, round) },
    [{ kind: "pair", round: tournament.rounds.length, seats }],
    reason,
  );
}
