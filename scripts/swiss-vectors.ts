import { equal, ok } from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { parseTrf } from "../src/swiss/files/trf/read.js";
import { type Glicko, ratingsAfter } from "../src/swiss/rules/ratings.js";
import { standingsOf } from "../src/swiss/rules/standings.js";
import { DEFAULT_TERMS } from "../src/swiss/rules/tournament.js";

interface GlickoVector {
  player: { rating: number; rd: number };
  games: { rating: number; rd: number; score: number }[];
  computed: { rating: number; rd: number; vol: number };
}

/** A cell such as +W9, =BYE or -F11, as TRF has it. */
function toTrfEntry(cell: string, player: number): string {
  const [sign = "", kind = "", opponent] = [cell[0], cell[1], cell.slice(2)];
  if (cell === "--") return "0000 - Z";
  if (cell.endsWith("BYE")) return `0000 - ${sign === "+" ? "U" : "H"}`;
  if (kind === "F") return `${opponent.padStart(4)} ${player < Number(opponent) ? "w" : "b"} ${sign}`;
  return `${opponent.padStart(4)} ${kind.toLowerCase()} ${{ "+": "1", "-": "0" }[sign] ?? "="}`;
}

function checkGlicko({ player, games, computed }: GlickoVector): void {
  const all = [player, ...games];
  const players = all.map(({ rating }, id) => ({ id: String(id), name: "", rating, canHost: true, withdrawn: false }));
  const rounds = games.map(({ score }, game) => ({
    matches: [{ home: 0, away: game + 1, result: score === 1 ? "home" : "away" } as const],
    byes: [],
  }));
  const certainty = new Map(all.map(({ rd }, id) => [String(id), { deviation: rd, volatility: 0.06 }]));
  const [after] = ratingsAfter({ terms: DEFAULT_TERMS, players, rounds, amendments: [] }, certainty) as [Glicko];
  for (const difference of [
    after.rating - computed.rating,
    after.deviation - computed.rd,
    after.volatility - computed.vol,
  ])
    ok(Math.abs(difference) < 1e-6, `Glicko-2 is off by ${difference}`);
}

/** Returns how many values it compared. */
export function checkTieBreaks(folder: string): number {
  const read = (file: string): string => readFileSync(path.join(folder, file), "utf8");
  checkGlicko(JSON.parse(read("glicko2-example.json")) as GlickoVector);

  const lines = read("fide-tiebreak-exercise-16p.csv")
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => {
      const [id = "", ...cells] = line.split(",");
      return (
        `001 ${id.padStart(4)}      Player ${id}`.padEnd(91) +
        cells.map((cell) => toTrfEntry(cell, Number(id))).join("  ")
      );
    });
  const { tournament } = parseTrf(lines.join("\n"));
  // The answers are those of the regulations of 2023.
  const standings = standingsOf({ ...tournament, terms: { ...tournament.terms, edition: 2023 } });
  const names = ["buchholz", "buchholzCut1", "sonnebornBerger"] as const;
  const expected = JSON.parse(read("fide-tiebreak-exercise-16p.expected.json")) as Record<
    (typeof names)[number],
    Record<string, number>
  >;
  const values = names.flatMap((name) => Object.entries(expected[name]).map(([id, value]) => ({ name, id, value })));
  for (const { name, id, value } of values)
    equal(standings.find((each) => each.id === id)?.[name], value, `${name} of player ${id}`);
  ok(values.length > 0);
  return values.length;
}
