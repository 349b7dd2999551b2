// Whether an event can be sure of the rounds that it plans.
import { counted } from "../../core/counts.js";
import { at, range } from "../../core/list.js";
import { grantedFull, keptApartIn, playersDue } from "./arrangements.js";
import { cardsOf } from "./cards.js";
import { hadBye } from "./field.js";
import { NoLegalRoundError } from "./obstacle.js";
import { checkRoundExists, pairSwiss, withRound } from "./pair.js";
import { roundsOfRoundRobin } from "./round-robin.js";
import { MAX_ROUNDS, type Tournament } from "./tournament.js";
import { asPaired } from "./undo.js";
import { horizonOf, MAX_LOOKED_AHEAD, remainingPlayers } from "./weighted/look-ahead.js";

export { roundsOfRoundRobin };

export interface PlanFault {
  /** True if the rounds cannot all be played, and false if that depends on the results and the words. */
  isImpossible: boolean;
  /** The most rounds that can be played if it is impossible, and otherwise the most that are sure. */
  rounds: number;
  message: string;
}

/** Everybody needs a new opponent or the bye in each round, and one who cannot host needs a host. */
function mostRounds(tournament: Tournament, remaining: readonly number[], hosts: number): number {
  const { rounds, amendments } = tournament;
  const odd = remaining.length % 2;
  // A round with a granted bye may cost a player no opponent.
  const spared = new Set(
    amendments.flatMap((each) => (each.kind === "bye" && each.round > rounds.length ? each.round : [])),
  );
  const opponents = Math.min(hosts, remaining.length - 1) + odd;
  const cards = cardsOf(tournament);
  const there = new Set(remaining);
  const used = remaining.map((player) => {
    const card = at(cards, player);
    const met = card.flatMap((turn) =>
      turn.kind === "match" && turn.played && there.has(turn.opponent) ? turn.opponent : [],
    );
    return new Set(met).size + Number(odd === 1 && hadBye(card));
  });
  const left = remaining.length - 1 + odd - used.reduce((most, each) => Math.max(most, each), 0);
  return rounds.length + Math.min(opponents, left) + spared.size;
}

/**
 * A round exists, whatever came before it and whoever has the bye, while everybody may still meet half of the field
 * (Dirac). So it does while one half has all the guests, and everybody may meet half of the other half (Hall).
 */
function sureRounds(tournament: Tournament, planned: number): number {
  const { players, rounds } = tournament;
  const cards = cardsOf(tournament);
  const remaining = new Set(remainingPlayers(tournament));
  const met = cards.map((card) => card.filter((turn) => turn.kind === "match" && remaining.has(turn.opponent)).length);
  const isSure = (ahead: number): boolean => {
    const round = rounds.length + 1 + ahead;
    const due = playersDue(tournament, round);
    const barred = [...met];
    for (const set of keptApartIn(tournament, round))
      for (const player of set) barred[player] = at(barred, player) + set.length - 1;
    const most = due.reduce((worst, player) => Math.max(worst, at(barred, player)), 0) + ahead;
    const guests = due.filter((player) => !at(players, player).canHost).length;
    const isOdd = due.length % 2 === 1;
    const granted = new Set(range(ahead).flatMap((earlier) => grantedFull(tournament, round - 1 - earlier)));
    const mayHaveBye = due.filter((player) => !hadBye(at(cards, player)) && !granted.has(player)).length - ahead;
    const half = due.length >> 1;
    if (isOdd && mayHaveBye <= 0) return false;
    if (most + Math.max(guests - 1, 0) < half) return true;
    return guests <= half && 2 * most <= half;
  };
  const unsure = range(planned - rounds.length).find((ahead) => !isSure(ahead));
  return unsure === undefined ? planned : rounds.length + unsure;
}

/** A round robin's first round fixes its table. */
function seatCount(tournament: Tournament): number {
  if (tournament.rounds.length === 0) return remainingPlayers(tournament).length;
  const { matches, byes } = asPaired(tournament, 1);
  return 2 * matches.length + Number(byes.some(({ kind }) => kind === "paired"));
}

function faultOfNextRound(tournament: Tournament): PlanFault | undefined {
  try {
    checkRoundExists(tournament);
    return undefined;
  } catch (error) {
    if (!(error instanceof NoLegalRoundError)) throw error;
    return { isImpossible: true, rounds: tournament.rounds.length, message: error.message };
  }
}

/** A round robin stops at the round in which two who are kept apart have to meet. */
function faultOfTable(tournament: Tournament, planned: number): PlanFault | undefined {
  const { amendments } = tournament;
  let ahead = tournament;
  while (
    ahead.rounds.length < Math.min(planned, MAX_ROUNDS) &&
    keptApartIn({ amendments }, ahead.rounds.length + 1).length > 0
  ) {
    const fault = faultOfNextRound(ahead);
    if (fault) return fault;
    ahead = withRound(ahead, pairSwiss(ahead, 0n));
  }
  return undefined;
}

/** Undefined if a Swiss event has no number of rounds planned, or if they are sure as long as nothing is amended. */
export function planFault(tournament: Tournament): PlanFault | undefined {
  const { terms, players, rounds } = tournament;
  const tabled = roundsOfRoundRobin(terms.system, seatCount(tournament));
  const planned = terms.plannedRounds ?? tabled;
  if (planned === undefined || planned <= rounds.length) return undefined;
  const atOnce = faultOfNextRound(tournament);
  if (atOnce) return atOnce;
  const remaining = remainingPlayers(tournament);
  const hosts = remaining.filter((player) => at(players, player).canHost).length;
  const who = counted(remaining.length, "player") + (hosts < remaining.length ? `, of whom ${hosts} can host,` : "");
  const impossible = (most: number): PlanFault | undefined => {
    const message = `${who} can play ${counted(most, "round")} at most here, and ${planned} are planned.`;
    return most < planned ? { isImpossible: true, rounds: most, message } : undefined;
  };

  if (tabled !== undefined) return impossible(tabled) ?? faultOfTable(tournament, planned);
  const isSmall = remaining.length <= MAX_LOOKED_AHEAD;
  const most = isSmall
    ? rounds.length + horizonOf(tournament).demands.length
    : mostRounds(tournament, remaining, hosts);
  if (most < planned || (isSmall && terms.system === "weighted")) return impossible(most);

  const sure = sureRounds(tournament, planned);
  if (sure === planned) return undefined;
  const remedy = isSmall ? "the system weighted, which looks ahead" : "a round robin";
  const message =
    `${who} are sure of only ${counted(sure, "round")} of the ${planned} planned: after that, no legal round may be left. ` +
    `Plan fewer, or use ${remedy}.`;
  return { isImpossible: false, rounds: sure, message };
}
