import { escapeHtml } from "../../../files/html.js";
import type { Comparison, Outcome, Scenario } from "../../rules/teams/simulate.js";
import { barsOf, describeScenario, type Measure, MEASURES, SPREAD_EXPLAINED } from "./simulation.js";

const COLUMNS = 2;
const MARGIN = 16;
const HEADER_HEIGHT = 88;
const NAME_WIDTH = 136;
const BAR_WIDTH = 200;
const PANEL_WIDTH = NAME_WIDTH + BAR_WIDTH + 56;
const ROW_HEIGHT = 22;
const LONGEST_NAME = 18;

// Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
const COLOURS = ["#999999", "#e69f00", "#0072b2", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442"];

/** An SVG document with a panel of bars for each measure. */
export function simulationChart(scenario: Scenario, { arrivals, outcomes }: Comparison): string {
  const panelHeight = (outcomes.length + 2) * ROW_HEIGHT;
  const width = 2 * MARGIN + COLUMNS * PANEL_WIDTH;
  const height = HEADER_HEIGHT + Math.ceil(MEASURES.length / COLUMNS) * panelHeight;
  const title = "Team policies on the same arrivals";
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" ` +
      `role="img" font-family="sans-serif" font-size="12">`,
    `<title>${title}</title>`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    text(width / 2, 28, title, ` text-anchor="middle" font-size="18" font-weight="bold"`),
    text(width / 2, 48, describeScenario(scenario, arrivals), ` text-anchor="middle"`),
    text(width / 2, 66, SPREAD_EXPLAINED, ` text-anchor="middle"`),
    ...MEASURES.map((measure, index) => {
      const x = MARGIN + NAME_WIDTH + (index % COLUMNS) * PANEL_WIDTH;
      const y = HEADER_HEIGHT + Math.floor(index / COLUMNS) * panelHeight;
      return `<g transform="translate(${x} ${y})">${panel(measure, outcomes).join("")}</g>`;
    }),
    "</svg>\n",
  ].join("\n");
}

/** The bars start at x = 0. */
function panel(measure: Measure, outcomes: readonly Outcome[]): string[] {
  return [
    text(0, 14, measure.title, ` font-size="13" font-weight="bold"`),
    ...barsOf(measure, outcomes).flatMap(({ policy, label, share }, index) => {
      const top = (index + 1) * ROW_HEIGHT;
      const length = Math.ceil(BAR_WIDTH * share);
      return [
        text(-8, top + 13, shortened(policy), ` text-anchor="end"`),
        `<rect y="${top}" width="${length}" height="${ROW_HEIGHT - 4}" fill="${COLOURS[index] ?? "#000"}"/>`,
        text(length + 6, top + 13, label),
      ];
    }),
  ];
}

/** Keeps the end, where paths differ. */
function shortened(name: string): string {
  return name.length > LONGEST_NAME ? `…${name.slice(1 - LONGEST_NAME)}` : name;
}

function text(x: number, y: number, content: string, attributes = ""): string {
  return `<text x="${x}" y="${y}"${attributes}>${escapeHtml(content)}</text>`;
}
