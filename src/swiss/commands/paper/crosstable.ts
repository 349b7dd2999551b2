import type { Context } from "../../../command/context.js";
import { deliverer, type Forms, SHEET_FORMATS } from "../../../command/deliver.js";
import type { Output } from "../../../command/run.js";
import type { Printed } from "../../../core/format.js";
import { at, range } from "../../../core/list.js";
import { addressesOf, shownId } from "../../../core/wallets.js";
import { toCsv } from "../../../files/csv.js";
import { pageOf } from "../../../files/html.js";
import type { EventFile } from "../../files/event-file.js";
import { isSetByOrganiser, SET_BY_THE_ORGANISER } from "../../rules/interventions.js";
import { editionOf } from "../../rules/strengths.js";
import { editionNotes, TIE_BREAK_ABBREVIATIONS, TIE_BREAK_TITLES, tieBreakCells } from "../../rules/tables.js";
import { nameOf, type Tournament } from "../../rules/tournament.js";
import { openLine, provenance, sheet, titled } from "../print.js";
import { untilChosenRound } from "../result.js";
import { readToShow } from "../source.js";
import { columnName, howFar } from "../standing-forms.js";
import { withTerms } from "../terms.js";
import { type Cell, cellText, crosstableOf, legendOf, type Line } from "./crosstable-lines.js";
import { type Column, labelOf, markOf, nameHtml, PAPER_STYLE, tableHtml } from "./page.js";

/** Rounds and tie-breaks that fit beside the names on an upright page, and on one that is turned. */
const [MOST_UPRIGHT, MOST_TURNED] = [10, 19];

const STYLE = `${PAPER_STYLE}
table { font-size: 9pt }
table + table { break-before: page; margin-top: 6mm }
th, td { padding: .7mm 1.2mm }
.name { min-width: 36mm }
.round { border-left: .5pt solid #bbb }
.round small { font-size: .8em; color: #444 }
.round .mark { display: block; font-size: 5.5pt; color: #000; white-space: normal; width: min-content; margin: auto }
.points { font-weight: bold; border-left: .5pt solid #bbb }
body > p { margin: 1mm 0; font-size: 8pt }`;

const TURNED = `
@page { size: landscape }
body { max-width: 72rem }
table { font-size: 8pt }
th, td { padding: .7mm .9mm }`;

function cellHtml({ code, opponent, side }: Cell): string {
  if (opponent === null) return code;
  return `<b>${code}</b>${opponent}${side === null ? "" : `<small>${side.charAt(0)}</small>`}`;
}

/** The ranks need a column only where they are not the lines' numbers. */
function hasSharedRanks(lines: readonly Line[]): boolean {
  return lines.some(({ number, standing }) => number !== standing.rank);
}

/** So that the decimal points of a column stand one below the other. */
function withEqualDecimals(figures: readonly string[]): string[] {
  const decimals = figures.reduce((most, figure) => Math.max(most, figure.split(".")[1]?.length ?? 0), 0);
  return figures.map((figure) => figure && Number(figure).toFixed(decimals));
}

/** More rounds than fit across a page go on in a further table. */
function printed(tournament: Tournament, title: string, lines: readonly Line[], key: readonly string[]): Printed {
  const { players, rounds, terms } = tournament;
  const figure = (head: string, valueOf: (line: Line) => number | string): Column<Line> => {
    const texts = withEqualDecimals(lines.map((line) => String(valueOf(line))));
    return { head, kind: "figure", cell: ({ number }) => at(texts, number - 1) };
  };
  // An id would be taken for the number of a line, so it is shown only where it tells namesakes apart.
  const bearers = new Map<string, number>();
  for (const { name } of players) bearers.set(name, (bearers.get(name) ?? 0) + 1);
  const player = ({ standing }: Line): string =>
    nameHtml(at(players, standing.player), bearers.get(standing.name) !== 1) +
    (standing.withdrawn ? " <small>withdrawn</small>" : "");
  const ofRounds = rounds.map((_, round): Column<Line> => {
    const mark = isSetByOrganiser(tournament, round + 1) ? `<small class="mark">${SET_BY_THE_ORGANISER}</small>` : "";
    return { head: `${mark}R${round + 1}`, kind: "centre round", cell: ({ cells }) => cellHtml(at(cells, round)) };
  });
  const columnsWith = (some: readonly Column<Line>[]): Column<Line>[] => [
    figure("No.", ({ number }) => number),
    ...(hasSharedRanks(lines) ? [figure("Rank", ({ standing }) => standing.rank)] : []),
    { head: "Player", kind: "name", cell: player },
    figure("Rating", ({ standing }) => standing.rating),
    ...some,
    { ...figure("Points", ({ standing }) => standing.points), kind: "figure points" },
    ...terms.tieBreaks.map((name, index) =>
      figure(TIE_BREAK_ABBREVIATIONS[name], ({ standing }) => at(tieBreakCells(terms, standing), index)),
    ),
  ];
  const parts = Math.max(1, Math.ceil(rounds.length / (MOST_TURNED - terms.tieBreaks.length)));
  const inPart = Math.ceil(rounds.length / parts);
  return {
    style: STYLE + (rounds.length + terms.tieBreaks.length > MOST_UPRIGHT ? TURNED : ""),
    body: range(parts)
      .map((part) => tableHtml(title, columnsWith(ofRounds.slice(part * inPart, (part + 1) * inPart)), lines, key))
      .join("\n"),
  };
}

/** `tournament` is the file's, or its first rounds. */
function crosstableForms(file: EventFile, tournament = file.tournament): Forms<"csv" | "html"> {
  const { players, terms } = tournament;
  const [lines, title] = [crosstableOf(tournament), titled(tournament, `crosstable ${howFar(tournament)}`)];
  const rounds = tournament.rounds.map((_, index) => index + 1);
  const tieBreaks = terms.tieBreaks.map((name) => `${TIE_BREAK_ABBREVIATIONS[name]}: ${TIE_BREAK_TITLES[name]}`);
  const key = [
    ...legendOf(lines),
    ...(tieBreaks.length === 0 ? [] : [[`${tieBreaks.join("; ")}.`, ...editionNotes(terms)].join(" ")]),
    ...openLine(tournament),
  ];
  const origins = rounds.flatMap((round) => {
    const notes = provenance(file, round);
    return notes.length === 0 ? [] : `Round ${round}: ${notes.join(" ")}`;
  });
  const footnotes = [...key, ...origins];
  const figures = ({ standing, cells }: Line): string[] => [
    ...[String(standing.rating), ...cells.map(cellText), String(standing.points)],
    ...tieBreakCells(terms, standing),
  ];
  const rows = (): string[][] => {
    const ranked = hasSharedRanks(lines);
    return [
      [
        ...["No.", ...(ranked ? ["Rank"] : []), "Player", "Rating"],
        ...rounds.map((round) => `R${round}${markOf(tournament, round)}`),
        ...["Points", ...terms.tieBreaks.map((name) => TIE_BREAK_ABBREVIATIONS[name])],
      ],
      ...lines.map((line) => [
        ...[line.number, ...(ranked ? [line.standing.rank] : [])].map(String),
        `${nameOf(at(players, line.standing.player))}${line.standing.withdrawn ? ", withdrawn" : ""}`,
        ...figures(line),
      ]),
    ];
  };
  return {
    lines: sheet(title, rows, footnotes).lines,
    html: () => pageOf(title, printed(tournament, title, lines, key), origins),
    csv: () =>
      toCsv(
        [
          ...["no", "rank", "id", "name", "rating"],
          ...rounds.map((round) => `round_${round}${isSetByOrganiser(tournament, round) ? "_set_by_organiser" : ""}`),
          ...["points", ...terms.tieBreaks.map(columnName)],
        ],
        lines.map((line) => [
          ...[String(line.number), String(line.standing.rank), shownId(line.standing.id)],
          ...[labelOf(at(players, line.standing.player)), ...figures(line)],
        ]),
      ),
    footnotes,
    json: () => ({
      ...{ round: rounds.length, tieBreaks: terms.tieBreaks, edition: editionOf(terms) },
      roundsSetByOrganiser: rounds.filter((round) => isSetByOrganiser(tournament, round)),
      crosstable: lines.map(({ number, standing, cells }) => ({ number, ...standing, rounds: cells })),
      ...addressesOf(players.map(({ id }) => id)),
      notes: footnotes,
    }),
  };
}

export async function crosstableAction({ args }: Context, path = ""): Promise<Output> {
  const deliver = await deliverer(args, path, SHEET_FORMATS);
  const file = withTerms(await readToShow(path, args), args);
  return deliver(crosstableForms(file, untilChosenRound(file.tournament, args)));
}
