// A slip for each match, on which its players tick the result and sign.
import type { Context } from "../../../command/context.js";
import { deliverer } from "../../../command/deliver.js";
import type { Output } from "../../../command/run.js";
import { InputError } from "../../../core/errors.js";
import { at } from "../../../core/list.js";
import { escapeHtml, pageOf } from "../../../files/html.js";
import type { EventFile } from "../../files/event-file.js";
import { isSetByOrganiser, SET_BY_THE_ORGANISER } from "../../rules/interventions.js";
import type { Match, Tournament } from "../../rules/tournament.js";
import { provenance, roundForms, titled } from "../print.js";
import { chosenRound } from "../result.js";
import { readToShow } from "../source.js";
import { footHtml, markOf, nameHtml, PAPER_STYLE } from "./page.js";

// Six fit on A4 and on Letter, with room for the notes below.
const STYLE = `${PAPER_STYLE}
.slips { table-layout: fixed; border-collapse: separate; border-spacing: 0 }
.slips > tbody > tr > td { padding: 2.5mm 0 3mm; border-bottom: .75pt dashed #555 }
header { display: flex; gap: 4mm; align-items: baseline; margin-bottom: 1mm; font-size: 10pt }
header b { white-space: nowrap }
header .match { font-size: 14pt }
header .mark { padding: 0 1.5mm; border: 1pt solid; font-size: 9pt }
header span { flex: 1; text-align: right; overflow-wrap: anywhere; font-size: 9pt }
.slip { table-layout: fixed }
.slip th { padding: 0 0 .5mm; border: 0; font-size: 7.5pt; font-weight: normal; text-align: center }
.slip td { height: 10mm; padding: 0; border: .75pt solid; text-align: center }
.slip td.name { padding: 0 2mm; text-align: left; font-size: 11pt; font-weight: bold; line-height: 1.1 }
.slip td.side { font-size: 8pt }
.slip th.narrow { width: 12mm }
.slip th.signature { width: 46mm }
.box { display: block; width: 4.5mm; height: 4.5mm; margin: auto; border: 1pt solid }`;

const BOX = '<span class="box"></span>';

function slipHtml(tournament: Tournament, round: number, number: number, match: Match): string {
  const { players, terms } = tournament;
  const ifSides = (html: string): string => (terms.sides === false ? "" : html);
  const line = (side: string, player: number, draw: string): string =>
    `<tr>${ifSides(`<td class="side">${side}</td>`)}<td class="name">${nameHtml(at(players, player))}</td><td>${BOX}</td>${draw}<td>${BOX}</td><td></td><td></td></tr>`;
  const heads = ["Won", "Draw", "Forfeited", "Score"].map((head) => `<th class="narrow">${head}</th>`).join("");
  return [
    `<tr><td><header><b class="match">Match ${number}</b> <b>Round ${round}</b>`,
    ...(isSetByOrganiser(tournament, round) ? [`<b class="mark">${SET_BY_THE_ORGANISER}</b>`] : []),
    `<span>${escapeHtml(terms.title)}</span></header>`,
    `<table class="slip"><tr>${ifSides('<th class="narrow"></th>')}<th></th>${heads}<th class="signature">Signature</th></tr>`,
    line("Home", match.home, `<td rowspan="2">${BOX}</td>`),
    line("Away", match.away, ""),
    "</table></td></tr>",
  ].join("\n");
}

function slipsHtml(file: EventFile, round: number): string {
  const { tournament } = file;
  const slips = at(tournament.rounds, round - 1).matches.flatMap((match, index) =>
    match.result === "cancelled" ? [] : slipHtml(tournament, round, index + 1, match),
  );
  if (slips.length === 0) throw new InputError(`Round ${round} has no match to be played. Check --round.`);
  const body = `<table class="slips"><tbody>\n${slips.join("\n")}\n</tbody>${footHtml(provenance(file, round), 1)}</table>`;
  const title = titled(tournament, `result slips of round ${round}${markOf(tournament, round)}`);
  return pageOf(title, { style: STYLE, body }, []);
}

/** As CSV and JSON they are the round's pairings, whose sheet `swiss result --from` reads. */
export async function slipsAction({ args }: Context, path = ""): Promise<Output> {
  const deliver = await deliverer(args, path, ["html", "csv", "json"]);
  const { file } = await readToShow(path, args);
  const round = chosenRound(file.tournament, args);
  return deliver({ ...roundForms(file, round), html: () => slipsHtml(file, round) });
}
