import type { System } from "../../src/swiss/rules/tournament.js";
import { markdownTable } from "./gas-report.js";
import { DUTCH, type Quality, simulate } from "./swiss-simulation.js";

const EVENTS = 1_000;

export function swissQualityReport(): string {
  const rows = DUTCH.flatMap((dutch) => {
    const { size, rounds } = dutch;
    const row = (name: string, { threeRunning, unequalScores, repeatedFloats }: Quality): string[] => [
      `${size} × ${rounds}, ${name}`,
      ...[`${threeRunning.toFixed(1)}%`, `${unequalScores.toFixed(1)}%`, repeatedFloats.toFixed(1)],
    ];
    const simulated = (system: System): string[] => row(`\`${system}\``, simulate(system, size, rounds, EVENTS));
    return [simulated("weighted"), simulated("grouped"), row("Dutch", dutch)];
  });
  return markdownTable(["Players × rounds", "A side three times running", "Unequal scores", "Repeated floats"], rows);
}
