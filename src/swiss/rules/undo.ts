// An event's history, read backwards: each amendment says enough to take it out again.
import { at } from "../../core/list.js";
import { type Amendment, type Change, type Reseating, type Round, type Tournament } from "./tournament.js";

/** One that can be changed in place. */
export function copyOf({ terms, players, rounds, amendments }: Tournament): Tournament {
  return {
    terms: { ...terms },
    players: players.map((player) => ({ ...player })),
    rounds: rounds.map(({ matches, byes }) => ({ matches: matches.map((match) => ({ ...match })), byes: [...byes] })),
    amendments: [...amendments],
  };
}

/** The players of a match, or with 0 of the pairing's bye. */
export function seatedAt({ matches, byes }: Round, match: number): number[] {
  if (match === 0) return byes.flatMap(({ player, kind }) => (kind === "paired" ? player : []));
  const found = matches[match - 1];
  return found ? [found.home, found.away] : [];
}

/** In place. False if the round does not have the players `from` there, or could not have those `to`. */
export function reseat(round: Round, { match, from, to }: Reseating): boolean {
  const [home, away] = to;
  if (seatedAt(round, match).join() !== from.join()) return false;
  if (match === 0) {
    const others = round.byes.filter(({ kind }) => kind !== "paired");
    round.byes = [...to.map((player) => ({ player, kind: "paired" as const })), ...others];
    return to.length <= 1;
  }
  if (home === undefined) return match === round.matches.length && round.matches.pop() !== undefined;
  if (away === undefined || match > round.matches.length + 1) return false;
  round.matches[match - 1] = { home, away, result: null };
  return true;
}

/** Sets a field back, and gives whether it had the value that the amendment left. */
function setBack<Holder extends object, Field extends keyof Holder>(
  holder: Holder | undefined,
  field: Field,
  to: Holder[Field],
  from: Holder[Field],
): boolean {
  const fits = holder?.[field] === to;
  if (holder) holder[field] = from;
  return fits;
}

/** Takes a change out of an event, in place. False if the event is not as that change left it. */
export function undo({ terms, players, rounds }: Tournament, change: Change): boolean {
  switch (change.kind) {
    case "result": {
      const match = rounds[change.round - 1]?.matches[change.match - 1];
      // A result that was taken back may have been entered again, which needs no amendment.
      const isEntered = change.to === null && match?.result !== "cancelled";
      return setBack(match, "result", isEntered ? (match?.result ?? null) : change.to, change.from);
    }
    case "join":
      return players.length === change.player + 1 && players.pop()?.withdrawn === false;
    case "withdrawal":
    case "return":
      return setBack(players[change.player], "withdrawn", change.kind === "withdrawal", change.kind === "return");
    case "host":
      return setBack(players[change.player], "canHost", change.canHost, !change.canHost);
    case "name":
    case "id":
      return setBack(players[change.player], change.kind, change.to, change.from);
    case "rating":
      return setBack(players[change.player], "rating", change.to, change.from);
    case "rounds":
      return setBack(terms, "plannedRounds", change.to, change.from);
    case "bye":
    case "apart":
      return true;
    case "take-back": {
      if (rounds.length < change.round - 1) return false;
      const matches = change.matches.map(([home, away]) => ({ home, away, result: null }));
      rounds.splice(change.round - 1, Infinity, { matches, byes: [...change.byes] });
      return true;
    }
    case "pair": {
      const round = rounds[change.round - 1];
      const back = change.seats.toReversed().map(({ match, from, to }) => ({ match, from: to, to: from }));
      // A cancellation always has an amendment, which has been taken out by now.
      const isCancelled = back.some(({ match }) => round?.matches[match - 1]?.result === "cancelled");
      return round !== undefined && !isCancelled && back.every((seat) => reseat(round, seat));
    }
  }
}

/** The event without its amendments from number `from` on, and the last of those that did not fit, if any. */
export function undone(tournament: Tournament, from: number): { state: Tournament; misfit?: number } {
  const state = copyOf(tournament);
  let misfit: number | undefined;
  for (let index = state.amendments.length - 1; index >= from; index--)
    if (!undo(state, state.amendments.pop() as Amendment)) misfit ??= index;
  return { state, misfit };
}

/** A round that the event has, from 1, as it was paired: before any pair was set by hand. It has no results. */
export function asPaired({ rounds, amendments }: Tournament, number: number): Round {
  const { matches, byes } = at(rounds, number - 1);
  const round: Round = { matches: matches.map((match) => ({ ...match, result: null })), byes };
  for (const amendment of amendments.toReversed()) {
    if (amendment.kind === "take-back" && amendment.round <= number) break;
    if (amendment.kind === "pair" && amendment.round === number)
      for (const { match, from, to } of amendment.seats.toReversed()) reseat(round, { match, from: to, to: from });
  }
  return round;
}
