import { withCommas } from "../../src/core/counts.js";
import type { Day } from "./cases.js";
import { gasOf } from "./gas-report.js";
import type { Baseline } from "./measure.js";
import type { Snapshot } from "./snapshot.js";

const [WIDTH, HEIGHT] = [760, 400];
const PLOT = { left: 70, right: 630, top: 50, bottom: 340 };
const GAS_TICKS = [1_000, 2_000, 5_000, 10_000, 20_000, 40_000];

const SIZES = [16, 100, 1_000, 10_000, 30_000, 100_000];

/** `lift` keeps the names of two lines apart that end together. */
const SERIES: { name: string; colour: string; baseline?: Baseline; order?: Day["order"]; lift?: number }[] = [
  { name: "Storage array", colour: "#b35806", baseline: "storage array" },
  { name: "Solady", colour: "#8073ac", baseline: "Solady" },
  { name: "Stored", colour: "#01665e", lift: 7 },
  { name: "Recomputed", colour: "#2166ac", order: "recomputed", lift: -7 },
];

function logScale(values: readonly number[], from: number, to: number): (value: number) => number {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return (value) => Math.round(from + ((to - from) * Math.log(value / least)) / Math.log(most / least));
}

/** Gas a player against the venue's size, on logarithmic axes. */
export function gasChart(snapshot: Snapshot): string {
  const x = logScale(SIZES, PLOT.left, PLOT.right);
  const y = logScale(GAS_TICKS, PLOT.bottom, PLOT.top);

  const gasAxis = GAS_TICKS.map(
    (gas) =>
      `<path d="M${PLOT.left} ${y(gas)}H${PLOT.right}" stroke="#ddd"/>` +
      `<text x="${PLOT.left - 8}" y="${y(gas) + 4}" text-anchor="end">${withCommas(gas)}</text>`,
  );
  const sizeAxis = SIZES.map(
    (size) => `<text x="${x(size)}" y="${PLOT.bottom + 20}" text-anchor="middle">${withCommas(size)}</text>`,
  );
  const lines = SERIES.map(({ name, colour, baseline, order, lift = 0 }) => {
    const points = SIZES.flatMap((size) => {
      const gas = gasOf(snapshot, { size, level: "matches", order }, "osaka", baseline);
      return gas === undefined ? [] : [{ x: x(size), y: y(gas / size) }];
    });
    return (
      `<polyline points="${points.map((point) => `${point.x},${point.y}`).join(" ")}" fill="none" stroke="${colour}" ` +
      `stroke-width="2.5"/>` +
      `<text x="${PLOT.right + 10}" y="${(points.at(-1)?.y ?? 0) + 4 - lift}" fill="${colour}" font-weight="bold">${name}</text>`
    );
  });

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13" fill="#222">`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    `<text x="${PLOT.left}" y="28" font-size="16" font-weight="bold">Gas a player under Osaka, with an event for each match</text>`,
    `<text x="${(PLOT.left + PLOT.right) / 2}" y="${HEIGHT - 14}" text-anchor="middle">Players in the venue. Only drawproof's two lines include the lock, the roster and the VRF request.</text>`,
    ...gasAxis,
    ...sizeAxis,
    ...lines,
    "</svg>\n",
  ].join("\n");
}
