import type { Tournament } from "../rules/tournament.js";

export function notePlan(before: Tournament, after: Tournament): string | undefined {
  return before === after ? "" : undefined;
}

export function planned(tournament: Tournament): { tournament: Tournament; warning?: string } {
  return { tournament };
}
