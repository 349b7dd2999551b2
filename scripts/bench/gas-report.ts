// The tables of docs/gas.md, from the snapshot.
import { withCommas } from "../../src/core/counts.js";
import type { Hardfork } from "../support/ethereumjs/machine.js";
import { type Case, CASES, type Day, nameOf, playersOf } from "./cases.js";
import { type Baseline, GAME_DAY, nameOfRun } from "./measure.js";
import { GAME } from "./ours.js";
import { MATCHES_IN_A_RANGE, READERS } from "./reads.js";
import type { Snapshot } from "./snapshot.js";

const LOG_OF_A_MATCH = 375 + 375 + 8 * 160;
const LOG_OF_A_ROLL = 375 + 375 + 8 * 128;
const CODE_BYTE = 200;

/** A day of fewer players is mostly fixed costs, so its target is for all of them. */
const LEAST_TO_SHARE_OUT = 100;

/** What no design can avoid, a player: the events and, if the order is stored, its log2(N!) bits as code. */
function floorOf({ size, level, order }: Day): number {
  let bits = 0;
  for (let factor = 2; order !== "recomputed" && factor <= size; factor++) bits += Math.log2(factor);
  const logs = { compact: 0, matches: LOG_OF_A_MATCH / 2, trace: LOG_OF_A_MATCH / 2 + LOG_OF_A_ROLL };
  return logs[level] + (CODE_BYTE * bits) / 8 / size;
}

/** Aligned as the formatter would, with the first column to the left and the figures to the right. */
export function markdownTable(header: string[], rows: string[][]): string {
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)));
  const line = (cells: string[]): string =>
    `| ${widths.map((width, column) => (cells[column] ?? "")[column === 0 ? "padEnd" : "padStart"](width)).join(" | ")} |`;
  const rule = widths.map((width, column) => (column === 0 ? "-".repeat(width) : `${"-".repeat(width - 1)}:`));
  return [header, rule, ...rows].map(line).join("\n");
}

/** Empty for what was not measured. */
function cell(gas: number | undefined, sharedBy = 1): string {
  return gas === undefined ? "" : withCommas(gas / sharedBy);
}

export function gasOf(snapshot: Snapshot, day: Day, hardfork: Hardfork, baseline?: Baseline): number | undefined {
  return snapshot[`${nameOfRun(day, hardfork, baseline)}: gas`];
}

export function targetsTable(snapshot: Snapshot): string {
  const rows = CASES.filter(({ target }) => target).map((of) => {
    const sharedBy = playersOf(of) < LEAST_TO_SHARE_OUT ? 1 : playersOf(of);
    const under = (hardfork: Hardfork): string[] => [
      cell(gasOf(snapshot, of, hardfork), sharedBy),
      cell(of.target?.[hardfork], sharedBy),
      ...(["Solady", "first build"] as const).map((baseline) =>
        of.peers?.includes(hardfork) ? cell(gasOf(snapshot, of, hardfork, baseline), sharedBy) : "",
      ),
    ];
    return [`${nameOf(of)}${sharedBy === 1 ? ", in all" : ""}`, ...under("osaka"), ...under("amsterdam")];
  });
  const beside = ["Target", "Solady", "First build"];
  return markdownTable(["Gas a player", "Osaka", ...beside, "Amsterdam", ...beside], rows);
}

function dayCells(snapshot: Snapshot, of: Case, hardfork: Hardfork): string[] {
  const figure = (name: string): number | undefined => snapshot[`${nameOfRun(of, hardfork)}: ${name}`];
  return [
    nameOf(of),
    cell(figure("gas"), playersOf(of)),
    cell(figure("transactions")),
    cell(figure("enrolment"), playersOf(of)),
  ];
}

const OF_A_DAY = ["Gas a player", "drawproof", "Transactions", "Enrolling, once"];

export function osakaTables(snapshot: Snapshot): string {
  const days = CASES.map((of) => [
    ...dayCells(snapshot, of, "osaka"),
    ...(["Solady", "storage array"] as const).map((peer) =>
      of.peers ? cell(gasOf(snapshot, of, "osaka", peer), playersOf(of)) : "",
    ),
    withCommas(floorOf(of)),
  ]);
  const gameDay = [
    ["Lock, request and draw, a player", cell(snapshot[`${GAME_DAY}: gas`], playersOf(GAME))],
    ["Reopening", cell(snapshot[`${GAME_DAY}: reopen`])],
    ["One move, paid by the token's owner", cell(snapshot[`${GAME_DAY}: move`])],
  ];
  return [
    markdownTable([...OF_A_DAY, "Solady", "Storage array", "Floor"], days),
    markdownTable(["A game's day: 10,000 tokens, four venues, 5% moving", "Gas"], gameDay),
  ].join("\n\n");
}

export function amsterdamTable(snapshot: Snapshot): string {
  const cases = CASES.filter(({ under }) => under.includes("amsterdam"));
  return markdownTable(
    OF_A_DAY,
    cases.map((of) => dayCells(snapshot, of, "amsterdam")),
  );
}

export function readsTable(snapshot: Snapshot): string {
  const rows = CASES.filter(({ reads }) => reads).map((of) => [
    nameOf(of),
    ...READERS.map((reader) => cell(snapshot[`${nameOf(of)}: ${reader}`])),
  ]);
  const range = `${MATCHES_IN_A_RANGE} matches`;
  return markdownTable(
    ["Gas to read, after", "`matchAt`", "`opponentOf`", `\`matchesFrom\`, ${range}`, `\`seatsFrom\`, ${range}`],
    rows,
  );
}
