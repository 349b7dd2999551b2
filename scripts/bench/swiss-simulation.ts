// Whole events with results by rating, and what a club's organiser would count in them.
import { at, range } from "../../src/core/list.js";
import { pairSwiss, withRound } from "../../src/swiss/rules/pair.js";
import { DEFAULT_TERMS, type System, type Tournament } from "../../src/swiss/rules/tournament.js";
import { seeded } from "../support/seeded.js";

// With these, `grouped` comes nearest to its figures in the events in which the Dutch system was measured.
const [LOWEST_RATING, RATING_SPREAD, DRAWS] = [1_400, 800, 0.25];

export interface Quality {
  /** Of the players, in percent. */
  threeRunning: number;
  /** Of the matches, in percent. */
  unequalScores: number;
  /** In an event: matches against a lower score in two rounds running, or against a higher. A bye is no float. */
  repeatedFloats: number;
}

/** FIDE's Dutch system as bbpPairings pairs it, from a simulation that is not part of this project. */
export const DUTCH = [
  { size: 13, rounds: 5, threeRunning: 0, unequalScores: 30.4, repeatedFloats: 2 },
  { size: 40, rounds: 7, threeRunning: 0.1, unequalScores: 14.7, repeatedFloats: 3.9 },
] as const;

/** For each player a letter for each game's side, and one for each round's float. */
function playEvent(start: Tournament, rounds: number, random: () => number): { sides: string; floats: string }[] {
  const records = start.players.map(({ rating }) => ({ rating, points: 0, sides: "", floats: "" }));
  for (let event = start; event.rounds.length < rounds;) {
    const pairing = pairSwiss(event, BigInt(Math.floor(random() * 2 ** 32)));
    event = withRound(event, pairing);
    for (const match of at(event.rounds, event.rounds.length - 1).matches) {
      const [home, away] = [at(records, match.home), at(records, match.away)];
      const lead = Math.sign(home.points - away.points);
      home.sides += "h";
      away.sides += "a";
      home.floats += at("u=d", 1 + lead);
      away.floats += at("u=d", 1 - lead);
      const expected = 1 / (1 + 10 ** ((away.rating - home.rating) / 400));
      const score = random() < DRAWS ? 0.5 : Number(random() < expected);
      match.result = score === 0.5 ? "draw" : score === 1 ? "home" : "away";
      home.points += score;
      away.points += 1 - score;
    }
    if (pairing.bye === null) continue;
    at(records, pairing.bye).points++;
    at(records, pairing.bye).floats += "b";
  }
  return records;
}

export function simulate(system: System, size: number, rounds: number, events: number): Quality {
  const random = seeded(size);
  const records = range(events).flatMap(() => {
    const players = range(size).map((index) => ({
      ...{ id: String(index + 1), name: "", canHost: true, withdrawn: false },
      rating: LOWEST_RATING + Math.floor(RATING_SPREAD * random()),
    }));
    const terms = { ...DEFAULT_TERMS, system, plannedRounds: rounds };
    return playEvent({ terms, players, rounds: [], amendments: [] }, rounds, random);
  });
  const floats = records.map((record) => record.floats).join(" ");
  const count = (pattern: RegExp): number => floats.match(pattern)?.length ?? 0;
  return {
    threeRunning: (100 * records.filter(({ sides }) => /hhh|aaa/.test(sides)).length) / records.length,
    unequalScores: (100 * count(/[ud]/g)) / count(/[u=d]/g),
    repeatedFloats: count(/(?=uu|dd)/g) / events,
  };
}
