// The odds of a draw of groups, as a table, as JSON and as a heat map.
import { counted } from "../core/counts.js";
import type { Printed } from "../core/format.js";
import { at, range } from "../core/list.js";
import type { OnProgress } from "../core/progress.js";
import { escapeHtml } from "../files/html.js";
import type { Forecast } from "../one-off/format.js";
import { checkEntrantCount, entrantLabel, namesOf } from "../one-off/rules/entrants.js";
import { type Meeting, meetingsOf } from "./rules/meetings.js";
import type { GroupDraw } from "./rules/model.js";
import { inPotOrder } from "./rules/tables.js";

const MAX_ENTRANTS_MAPPED = 256;

/** With more, a cell has no room for its figure. */
const MOST_WITH_FIGURES = 64;

const STYLE = `
@page { margin: 10mm }
body { max-width: none }
table { width: auto; font-size: 7pt; line-height: 1; print-color-adjust: exact }
th, td { border: 1px solid #fff; padding: 0 }
td { min-width: 1.9em; height: 1.7em; text-align: center }
th { font-weight: normal; white-space: nowrap; padding: 0 .5em; text-align: right }
thead th { padding: .5em 0; text-align: center; vertical-align: bottom }
td { overflow-wrap: normal }
thead span { writing-mode: vertical-rl; text-orientation: sideways; transform: rotate(180deg); max-height: 11em }
tbody th { max-width: 11em }
thead span, tbody th { overflow: hidden; text-overflow: ellipsis }
@media print { body { padding: 0 } table { font-size: min(7pt, 185mm / (var(--entrants) * 2.1 + 13)) } }
.never { background: #eee; color: #666 }`;

const percent = (share: number, decimals: number): string => (100 * share).toFixed(decimals);

function heatMap(draw: GroupDraw, meetings: readonly Meeting[]): Printed {
  const order = inPotOrder(draw);
  const labels = draw.ids.map((_, entrant) => escapeHtml(entrantLabel(draw, entrant)));
  const highest = meetings.reduce((most, { probability }) => Math.max(most, probability), 0) || 1;
  const cells = order.map((_, one) =>
    order.map((__, two): string => (one === two ? "<td></td>" : '<td class="never">×</td>')),
  );
  for (const { one, two, probability, margin } of meetings) {
    const lightness = Math.round(97 - (67 * probability) / highest);
    const style = `background:hsl(212 70% ${lightness}%);color:${lightness < 52 ? "#fff" : "#000"}`;
    const title = `${at(labels, one)} and ${at(labels, two)}: ${percent(probability, 1)}% ± ${percent(margin, 1)}`;
    const figure = order.length > MOST_WITH_FIGURES ? "" : probability < 0.005 ? "&lt;1" : percent(probability, 0);
    at(cells, one)[two] = at(cells, two)[one] = `<td style="${style}" title="${title}">${figure}</td>`;
  }
  const head = order.map((entrant) => `<th scope="col"><span>${at(labels, entrant)}</span></th>`);
  const rows = order.map(
    (one) => `<tr><th scope="row">${at(labels, one)}</th>${order.map((two) => at(at(cells, one), two)).join("")}</tr>`,
  );
  const legend = `The chance in percent that two entrants share a group. The darkest is ${percent(highest, 1)}%, and × marks two who cannot.`;
  return {
    style: STYLE,
    body: [
      `<p>${legend}</p>`,
      `<table style="--entrants:${order.length}">\n<thead><tr><td></td>${head.join("")}</tr></thead>`,
      ...rows,
      "</table>",
    ].join("\n"),
  };
}

export function forecast(draw: GroupDraw, draws: number, onProgress?: OnProgress): Forecast {
  const { ids } = draw;
  checkEntrantCount(ids.length, 2, MAX_ENTRANTS_MAPPED, "A table of odds");
  const meetings = meetingsOf(draw, draws, onProgress);
  const widest = meetings.reduce((most, { margin }) => Math.max(most, margin), 0);
  const odds = meetings.map(({ one, two, ...chance }) => ({ one: at(ids, one), two: at(ids, two), ...chance }));
  const rows = meetings.map(({ one, two, probability, margin }) => [
    ...[entrantLabel(draw, one), entrantLabel(draw, two)],
    ...[percent(probability, 2), percent(margin, 2)],
  ]);
  return {
    json: { odds, draws, margin: widest, ...namesOf(draw, range(ids.length)) },
    table: { title: "The odds of sharing a group", header: ["One", "Two", "Chance (%)", "Margin (±)"], rows },
    printed: heatMap(draw, meetings),
    method: `From ${counted(draws, "simulated draw")}. With 95% confidence, each chance is right to within its margin, which is ${percent(widest, 2)} points at most.`,
  };
}
