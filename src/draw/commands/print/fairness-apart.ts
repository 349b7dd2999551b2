import { table } from "../../../command/table.js";
import { counted, withCommas } from "../../../core/counts.js";
import type { Kind } from "../../rules/fairness/apart/distance.js";
import {
  APART_TESTS,
  type ApartPlan,
  type ApartReport,
  type ApartTest,
  type FieldReport,
} from "../../rules/fairness/apart/suite.js";
import { percentRange, resultCell, thresholdLine, verdictLine } from "./fairness.js";

const TITLES: Record<ApartTest, string> = {
  members: "Members",
  groups: "Equal groups",
  opponents: "Opponents",
  bye: "Bye",
  sides: "Sides",
};
const MOST_KINDS_SHOWN = 8;

export function apartFairnessLines({ rule, draws, seed }: ApartPlan, report: ApartReport): string[] {
  const { fields, threshold, verdict } = report;
  const rows = fields.map(({ groups, results, playerOneShare }) => [
    sizesText(groups),
    ...APART_TESTS.map((name) => results.find(({ test }) => test === name)).map((result) =>
      result === undefined ? "-" : resultCell(result),
    ),
    percentRange(playerOneShare),
  ]);
  return [
    `Groups kept apart under ${rule}: ${withCommas(draws)} draws of each field, seed ${seed}`,
    "Uniform is the exact average over all valid pairings. ± is two standard errors.",
    "",
    ...fields.flatMap((field) => [...fieldLines(field), ""]),
    "p-values for being treated alike. A dash has nothing to compare, or too few draws.",
    "",
    ...table([["Groups", ...APART_TESTS.map((test) => TITLES[test]), "Player one"], ...rows]),
    "",
    thresholdLine(threshold, fields.flatMap(({ results }) => results).length),
    verdictLine(verdict),
  ];
}

function fieldLines({ groups, players, pairings, distance, kinds, drawsWithMoreInside }: FieldReport): string[] {
  const gap = ({ uniform, drawn }: Kind): number => Math.abs(drawn - uniform);
  const furthest = new Set(kinds.toSorted((a, b) => gap(b) - gap(a)).slice(0, MOST_KINDS_SHOWN));
  const rows = kinds.filter((kind) => furthest.has(kind)).map(kindRow);
  const left = kinds.length - rows.length;
  return [
    `${sizesText(groups)}: ${withCommas(players)} players, ${pairingsText(pairings)}, ` +
      `${(100 * distance).toFixed(2)}% from uniform`,
    ...[
      ...table([["Matches a draw", "Uniform", "Drawn", "Multiple"], ...rows]),
      ...(left > 0 ? [`… and ${counted(left, "kind")} with a smaller difference; --json lists them all.`] : []),
      ...(drawsWithMoreInside > 0
        ? [`BIASED: ${counted(drawsWithMoreInside, "draw")} had an avoidable match inside a group.`]
        : []),
    ].map((line) => `  ${line}`),
  ];
}

function kindRow({ size, against, uniform, drawn, standardError }: Kind): string[] {
  const name =
    against === "itself" ? `inside ${size}` : against === "bye" ? `bye of ${size}` : `${size} with ${against}`;
  const multiple = `${(drawn / uniform).toFixed(3)} ± ${((2 * standardError) / uniform).toFixed(3)}`;
  return [name, uniform.toFixed(3), drawn.toFixed(3), uniform > 0 ? multiple : ""];
}

/** As --groups takes them. */
function sizesText(groups: FieldReport["groups"]): string {
  return groups.map(({ size, count }) => (count === 1 ? size : `${count}x${size}`)).join(",");
}

function pairingsText(pairings: bigint): string {
  const digits = String(pairings);
  return digits.length <= 12
    ? counted(Number(pairings), "valid pairing")
    : `${digits.charAt(0)}.${digits.slice(1, 3)}e${digits.length - 1} valid pairings`;
}
