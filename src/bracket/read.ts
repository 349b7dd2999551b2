// From a list of entrants, or an event's standings, to a bracket.
import { counted } from "../core/counts.js";
import { InputError } from "../core/errors.js";
import { at, range } from "../core/list.js";
import { FileProblem } from "../files/problem.js";
import { parseYesNo } from "../files/roster/attributes.js";
import { textOf } from "../files/table/table.js";
import { quoted } from "../files/terminal.js";
import type { Chosen, Reading, Sheet } from "../one-off/format.js";
import { entrantLabel } from "../one-off/rules/entrants.js";
import { type Bracket, checkBracket } from "./rules/input.js";
import type { settings } from "./settings.js";

type Choices = Chosen<typeof settings>;

const SEED_TITLES = [/^seed(?:s|ing|ed|no|number)?$/, /^rank(?:ing)?$/];
const [RANK, RATING] = [
  { name: "seed", least: 0, most: 1e9, isLarge: true },
  { name: "rating", least: -1e9, most: 1e9, isLarge: true },
];

/** For each row a number that is lower for the better, or undefined. Null if no column ranks them. */
function ranksIn(
  { columns }: Sheet,
  { seeds, top, seedColumn, ratingColumn }: Choices,
  onNote: Reading["note"],
): (number | undefined)[] | null {
  if (ratingColumn !== undefined)
    return columns
      .numbers(columns.ratingColumn(ratingColumn), RATING)
      .map((rating) => (rating === undefined ? undefined : -rating));
  const given = columns.given(seedColumn, "--seed-column");
  const column = given ?? (seeds === 0 && top === undefined ? undefined : columns.column(SEED_TITLES, "--seed-column"));
  if (column !== given)
    onNote(
      `The column ${quoted(columns.title(column))} seeds the entrants, the lowest number first. Otherwise give --rating-column, or --seeds 0.`,
    );
  // A program that has no empty cells writes 0 for the unseeded.
  return column === undefined ? null : columns.numbers(column, RANK).map((rank) => rank || undefined);
}

/** Standings keep those who have left the event. */
function rowsPlaying({ columns }: Sheet, onNote: Reading["note"]): number[] {
  const column = columns.column([/^withdrawn$/]) ?? -1;
  const marks = columns.layout.body.map(({ cells }) => textOf(cells[column]));
  const rows = range(marks.length).filter((row) => parseYesNo(at(marks, row)) !== true);
  if (rows.length < marks.length)
    onNote(`${counted(marks.length - rows.length, "entrant has", "entrants have")} withdrawn, and will not be drawn.`);
  return rows;
}

function clubsIn({ columns }: Sheet, apart: string | undefined): string[] | null {
  const column = columns.given(apart, "--apart");
  if (column === undefined) return null;
  return columns.groups(column).map((clubs, row) => {
    if (clubs.length <= 1) return clubs[0]?.groupName ?? "";
    throw new FileProblem(
      "a bracket keeps entrants apart by one value each, and this cell has several. Keep one.",
      columns.layout.body[row]?.line,
    );
  });
}

function bracketOf(sheet: Sheet, chosen: Choices, onNote: Reading["note"]): Bracket {
  const { entrants, roster } = sheet;
  const [ranks, playing, clubs] = [
    ranksIn(sheet, chosen, onNote),
    rowsPlaying(sheet, onNote),
    clubsIn(sheet, chosen.apart),
  ];
  const { top = playing.length, ranked = false } = chosen;
  if (top > playing.length)
    throw new FileProblem(`there are ${counted(playing.length, "entrant")}. Give --top no more than that.`);
  const rankOf = (row: number): number => (ranks ? (ranks[row] ?? Number.MAX_VALUE) : row);
  const order = playing.toSorted((one, other) => rankOf(one) - rankOf(other));
  /** The two on either side of the first `count`, if nothing but the file's order parts them. */
  const tieAfter = (count: number): string | undefined => {
    const pair = order.slice(Math.max(count - 1, 0), count + 1);
    if (count === 0 || pair.length < 2 || rankOf(at(pair, 0)) !== rankOf(at(pair, 1))) return undefined;
    return `${pair.map((row) => `${quoted(entrantLabel(entrants, row))} on line ${at(roster.entries, row).line}`).join(" and ")} are level`;
  };
  const atTheCut = tieAfter(top);
  if (atTheCut)
    throw new FileProblem(
      `${atTheCut}, and only one is in the top ${top}. Break the tie, and write their ranks into the file.`,
    );

  const rows = order.slice(0, top);
  const rankedCount = ranks ? rows.filter((row) => ranks[row] !== undefined).length : rows.length;
  const { seeds = ranks || ranked || chosen.top !== undefined ? rankedCount : 0 } = chosen;
  if (seeds > rankedCount)
    throw new FileProblem(
      `${counted(rankedCount, "entrant is", "entrants are")} ${ranks ? "ranked" : "listed"}. Give --seeds no more than that.`,
    );
  const tie = range(seeds)
    .map((rank) => tieAfter(rank + 1))
    .find(Boolean);
  if (tie) onNote(`${tie}. Wherever seeds are level, the earlier in the file comes first.`);

  const kept = (texts: string[]): string[] => rows.map((row) => at(texts, row));
  return {
    ids: kept(entrants.ids),
    names: entrants.names && kept(entrants.names),
    seeds: range(seeds),
    ranked,
    clubs: clubs && kept(clubs),
  };
}

export async function readBracket(reading: Reading, chosen: Choices): Promise<Bracket> {
  const { apart, seedColumn, ratingColumn } = chosen;
  if (seedColumn !== undefined && ratingColumn !== undefined)
    throw new InputError("Give --seed-column or --rating-column, not both.");
  if (
    /"drawproof-swiss-event"|^\d{3} .*\r?\n(?:.*\r?\n)*?001 /.test(
      new TextDecoder().decode(reading.file.bytes.subarray(0, 2_000)),
    )
  )
    throw new InputError(
      "That is a Swiss event. Save its standings with `drawproof swiss standings FILE --out standings.csv`, and give those.",
    );
  const otherColumns = [
    ["--apart", apart],
    ["--seed-column", seedColumn],
    ["--rating-column", ratingColumn],
  ] as const;
  const bracket = await reading.withSheet({ otherColumns }, (sheet) => bracketOf(sheet, chosen, reading.note));
  checkBracket(bracket);
  return bracket;
}
