// The Stadium's game, in `status`.
import { withCommas } from "../../../core/counts.js";
import type { GameStatus } from "../../operations/settlement/status.js";
import type { StadiumStatus } from "../../operations/status.js";
import { venueLabel } from "../../venues.js";

function hasSteps({ stepsLeft }: GameStatus): boolean {
  return stepsLeft.some((steps) => steps !== null && steps > 0n);
}

function whatIsLeft(game: GameStatus, venueNames: readonly string[]): string {
  const { settles, stepsLeft, awaited } = game;
  if (!settles) return "It does not report ISettlement, so neither the keeper nor `draw advance` calls it.";
  if (awaited && stepsLeft.includes(null)) return "Its `stepsLeft` gives no answer. Does the game know its Stadium?";
  if (!hasSteps(game)) return "It has no step to take, and its `battlesDone` is not true.";
  const each = stepsLeft.flatMap((steps, venue) =>
    steps ? [`${withCommas(Number(steps))} in venue ${venueLabel(venueNames, venue)}`] : [],
  );
  return `Steps left: ${each.join(", ")}.`;
}

export function gameLines(game: GameStatus | null, venueNames: readonly string[]): string[] {
  if (game?.day == null) return [];
  const { address, day, awaited, done } = game;
  if (awaited) return [`Day ${day} waits for the game ${address}. ${whatIsLeft(game, venueNames)}`];
  if (hasSteps(game)) return [`The game ${address} has not settled day ${day}. ${whatIsLeft(game, venueNames)}`];
  return done ? [`The game ${address} is done with day ${day}.`] : [];
}

/** Undefined unless there is something to do for the game. */
export function nextStepOfGame(game: GameStatus | null, { phase, currentDay }: StadiumStatus): string | undefined {
  if (game?.day == null) return undefined;
  const isLocked = phase === "locked" && game.day === currentDay;
  if (hasSteps(game) || (game.awaited && game.stepsLeft.includes(null)))
    return isLocked ? "draw advance" : `draw advance --day ${game.day}`;
  return game.awaited && isLocked
    ? "finish the day in the game, or wait for the time-out; then draw reopen"
    : undefined;
}
