import { withResults } from "../../src/swiss/rules/amend.js";
import { type SwissPairing, withRound } from "../../src/swiss/rules/pair.js";
import { DEFAULT_TERMS, type System, type Tournament } from "../../src/swiss/rules/tournament.js";

export function newEvent(size: number, system: System, hostShare: number, random: () => number): Tournament {
  const players = Array.from({ length: size }, (_, index) => ({
    id: `Player ${String(index + 1).padStart(5, "0")}`,
    name: "",
    rating: 1_000 + Math.floor(1_500 * random()),
    canHost: index < hostShare * size,
    withdrawn: false,
  }));
  return { terms: { ...DEFAULT_TERMS, system }, players, rounds: [], amendments: [] };
}

export function afterRound(event: Tournament, pairing: SwissPairing, random: () => number): Tournament {
  const round = event.rounds.length + 1;
  const results = pairing.matches.map((_, index) => {
    const luck = random();
    return { round, match: index + 1, result: luck < 0.4 ? "home" : luck < 0.8 ? "away" : "draw" } as const;
  });
  return withResults(withRound(event, pairing), results);
}

/** The event before each of these rounds. */
