import { at } from "../../core/list.js";
import type { Turn } from "./cards.js";
import { splitBy } from "./levels.js";

interface Encounters {
  player: number;
  points: number;
  /** How many of the others the player has not played. */
  missing: number;
}

function recordsAmong(players: readonly number[], cards: readonly Turn[][]): Encounters[] {
  const level = new Set(players);
  return players.map((player) => {
    const byOpponent = new Map<number, number[]>();
    for (const turn of at(cards, player)) {
      if (turn.kind === "match" && turn.played && level.has(turn.opponent))
        byOpponent.set(turn.opponent, [...(byOpponent.get(turn.opponent) ?? []), turn.points]);
    }
    // Rematches count by their mean.
    const means = [...byOpponent.values()].map((scores) => scores.reduce((sum, score) => sum + score) / scores.length);
    return { player, points: means.reduce((sum, mean) => sum + mean, 0), missing: players.length - 1 - means.length };
  });
}

/** Those who would stay ahead of all the rest, one after another, however the missing matches had ended. */
function clearLeaders(records: readonly Encounters[], win: number): number[] {
  const order = splitBy(records, ({ points }) => points).flat();
  const couldBeCaught = ({ points }: Encounters, place: number): boolean =>
    order.some((other, otherPlace) => otherPlace > place && other.points + other.missing * win >= points);
  const caught = order.findIndex(couldBeCaught);
  return order.slice(0, caught === -1 ? order.length : caught).map(({ player }) => player);
}

/** Parts level players by their matches against each other, and again within each part. The best come first. */
export function splitByEncounter(players: number[], cards: readonly Turn[][], win: number): number[][] {
  if (players.length < 2) return players.map((player) => [player]);
  const records = recordsAmong(players, cards);
  if (records.every(({ missing }) => missing === 0)) {
    const parts = splitBy(records, ({ points }) => points).map((part) => part.map(({ player }) => player));
    return parts.length === 1 ? parts : parts.flatMap((part) => splitByEncounter(part, cards, win));
  }
  const leaders = clearLeaders(records, win);
  if (leaders.length === 0) return [players];
  const rest = players.filter((player) => !leaders.includes(player));
  return [...leaders.map((player) => [player]), ...splitByEncounter(rest, cards, win)];
}
