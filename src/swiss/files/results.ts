// A sheet of results: the pairings as drawproof wrote them, with the last column filled in, or a list of one's own.
import { listed } from "../../core/counts.js";
import { at } from "../../core/list.js";
import { isWallet } from "../../core/wallets.js";
import { FileProblem } from "../../files/problem.js";
import { Attributes } from "../../files/roster/attributes.js";
import { headerKey, withoutUnit } from "../../files/roster/header-words.js";
import { findLayout, type Layout } from "../../files/roster/header.js";
import { isDate, isSpreadsheetError, wholeNumber } from "../../files/roster/numbers.js";
import { type FileOptions, readTable } from "../../files/table/read-table.js";
import { filledTexts, type HeaderScore, type Row, textOf } from "../../files/table/table.js";
import { quoted } from "../../files/terminal.js";
import { describeMatch, type ResultEntry } from "../rules/amend.js";
import { didYouMean, playerFinder, playerSuggester } from "../rules/find.js";
import { type Match, nameOf, type Result, type Tournament } from "../rules/tournament.js";
import { mirrored, parseResult, RESULT_WORDS } from "./result-words.js";
import { SheetFaults } from "./sheet-faults.js";

const TITLES = {
  round: /^(?:round|rd|rnd)(?:no|number)?$/,
  match: /^(?:match|board|table|game|bo)(?:no|number)?$/,
  home: /^(?:home|white|player1|playerone)(?:id|player|team)?$/,
  away: /^(?:away|black|player2|playertwo)(?:id|player|team)?$/,
  result: /^(?:result|score|outcome)s?$/,
  winner: /^winners?$/,
};
const NOT_YET = /^(?:|[-–—?*]|postponed|pending|open|tb[ad])$/i;
/** A spreadsheet writes 01-02 or 03:01 for what it took for a date or a time, and may have swapped the two. */
const SWAPPED = /^0\d[-:]\d\d$/;
type Cells = Record<keyof typeof TITLES, string>;

export interface ResultsOptions extends FileOptions {
  /** For rows that do not say. Left out: the latest round in which the two met, or the latest round. */
  round?: number;
  /** A row that would change a result is then a fault. */
  refusesCorrections?: boolean;
  /** Takes each of several faults, which otherwise are all in the error's message. */
  onFault?: (fault: string) => void;
}

const headerScore: HeaderScore = (row) => {
  const known = filledTexts(row).filter(
    (title) =>
      !/[,;|\t]/.test(title) && Object.values(TITLES).some((pattern) => pattern.test(headerKey(withoutUnit(title)))),
  );
  return known.length < 2 ? 0 : known.length;
};

class SheetReader {
  private readonly find: (text: string) => number[];
  private readonly suggest: (text: string) => string;
  private readonly seats: Map<number, number>[];
  /** The lines that have the away player in the column for home. */
  readonly turned: number[] = [];

  constructor(
    private readonly tournament: Tournament,
    private readonly defaultRound: number | undefined,
    private readonly faults: SheetFaults,
  ) {
    this.suggest = playerSuggester(tournament.players);
    this.find = playerFinder(tournament.players);
    this.seats = tournament.rounds.map(
      ({ matches }) =>
        new Map(
          matches.flatMap(({ home, away }, index) => [
            [home, index],
            [away, index],
          ]),
        ),
    );
  }

  /** Undefined if a name or the round is faulty. Each of those is a fault of its own. */
  entryOf(cells: Cells, line: number): ResultEntry | undefined {
    const { count } = this.faults;
    const [home, away] = [cells.home, cells.away].map((text) => this.faults.attempt(line, () => this.player(text)));
    const given = this.faults.attempt(line, () => ordinal("round", cells.round));
    if (this.faults.count > count) {
      this.faults.attempt(line, () => {
        refuseSpoilt(cells.result);
      });
      return undefined;
    }
    const round = given ?? this.defaultRound ?? this.latestMeeting(home, away);
    const matches = this.tournament.rounds[round - 1]?.matches;
    if (matches === undefined) throw new FileProblem(`round ${round} has not been paired. Check the round.`);
    const named = home ?? away ?? (cells.match === "" ? this.player(cells.winner) : undefined);
    const index = named === undefined ? (ordinal("match", cells.match) ?? 0) - 1 : this.seats[round - 1]?.get(named);
    const match = matches[index ?? -1];
    if (
      index === undefined ||
      match === undefined ||
      [home, away].some((player) => player !== undefined && player !== match.home && player !== match.away) ||
      (home !== undefined && home === away)
    )
      throw new FileProblem(
        `round ${round} has no such match. Check the round, and the players or the match's number.`,
      );
    const isTurned = home === match.away || away === match.home;
    if (isTurned) this.turned.push(line);
    const results = [cells.result, cells.winner].flatMap((text, column) =>
      text === "" ? [] : [this.resultOf(text, match, isTurned, column === 1)],
    );
    if (new Set(results).size > 1)
      throw new FileProblem("the result and the winner contradict each other. Correct one.");
    return { round, match: index + 1, result: at(results, 0) };
  }

  private player(text: string): number | undefined {
    if (text === "") return undefined;
    const [player, namesake] = this.lookUp(text);
    if (player === undefined) {
      // A suggestion goes through every name, so none is made for a fault that will only be counted.
      const advice = (this.faults.isFull ? "" : this.suggest(text)) || " Check the spelling, or give the id.";
      throw new FileProblem(`${quoted(text)} is no player of this event.${advice}`);
    }
    if (namesake !== undefined) throw new FileProblem(`several players are called ${quoted(text)}. Give the id.`);
    return player;
  }

  private lookUp(text: string): number[] {
    const found = this.find(text);
    return found.length > 0 ? found : this.find(wholeNumber(text) ?? "");
  }

  private latestMeeting(home: number | undefined, away: number | undefined): number {
    const meetings = this.seats.flatMap((seats, round) => {
      const index = seats.get(home ?? -1);
      if (index === undefined || index !== seats.get(away ?? -1)) return [];
      return { round: round + 1, result: at(at(this.tournament.rounds, round).matches, index).result };
    });
    // The result of a postponed match must not land on the return match.
    const open = meetings.slice(0, -1).find(({ result }) => result === null);
    if (open !== undefined)
      throw new FileProblem(
        `these two also have no result in round ${open.round}. Say which is meant, in a column "round" or with --round.`,
      );
    return meetings.at(-1)?.round ?? this.seats.length;
  }

  /** `isTurned` if the sheet has the away player in its column for home. */
  private resultOf(text: string, match: Match, isTurned: boolean, isWinner: boolean): Result {
    // Under "result", a bare 1 or 0 is points in one sheet and a player's id in another.
    const players =
      isWinner || isWallet(text) || wholeNumber(text) === undefined
        ? this.lookUp(text.replace(/ (?:wins|won)$/i, ""))
        : [];
    const winners = (["home", "away"] as const).filter((side) => players.includes(match[side]));
    const forfeiting = this.lookUp(/^(.+) forfeit(?:s|ed)$/i.exec(text)?.[1] ?? "");
    const absent = (["home", "away"] as const).find((side) => forfeiting.includes(match[side]));
    if (absent !== undefined) return `${absent} forfeits`;
    if (SWAPPED.test(text)) throw spoilt(text);
    const said = parseResult(text);
    const told = said && isTurned ? mirrored(said) : said;
    const meanings = new Set<Result>([...winners, ...(told && !(isWinner && winners.length > 0) ? [told] : [])]);
    if (meanings.size === 1) return at([...meanings], 0);
    if (meanings.size > 1)
      throw new FileProblem(`${quoted(text)} can be read in two ways here. Write 1-0, 0-1 or ½-½.`);
    refuseSpoilt(text);
    const two = [match.home, match.away].map((player) => at(this.tournament.players, player));
    if (/^0 ?[-:] ?0$/.test(text))
      throw new FileProblem('0-0 is a draw in some games, and not in others. Write "draw" or "both lose".');
    throw new FileProblem(
      `${quoted(text)} is no result of ${two.map(nameOf).join(" v ")}.${didYouMean(two, text.replace(/ (?:wins|won|forfeits|forfeited)$/i, ""))} Write the winner's name; or ${RESULT_WORDS}. For a match that is still to be played, leave it empty.`,
    );
  }
}

function spoilt(text?: string): FileProblem {
  return new FileProblem(
    `the spreadsheet has made ${text === undefined ? "a date or a time" : quoted(text)} of what was typed. Write home, away or draw, which it leaves alone.`,
  );
}

function refuseSpoilt(text: string): void {
  if (SWAPPED.test(text) || isDate(text) || isSpreadsheetError(text)) throw spoilt(text);
}

function ordinal(what: string, text: string): number | undefined {
  if (text === "") return undefined;
  const digits = wholeNumber(text.replace(/^(?:round|r|match|board|#)\s*|\.$/gi, ""));
  if (digits === undefined) throw new FileProblem(`the ${what} ${quoted(text)} is not a whole number. Correct it.`);
  return Number(digits);
}

function cellsOf(row: Row, columns: [keyof Cells, number | undefined][]): Cells {
  const texts = columns.map(([name, column = -1]) => {
    const cell = row.cells[column] ?? "";
    if (typeof cell !== "string") throw spoilt(cell.flaw === "date" ? undefined : cell.text);
    return [name, cell];
  });
  return Object.fromEntries(texts) as Cells;
}

/** Undefined unless the entry would change a result that is there. */
export function objectionToCorrecting(
  tournament: Tournament,
  { round, match, result }: ResultEntry,
): string | undefined {
  const known = at(at(tournament.rounds, round - 1).matches, match - 1).result;
  if (known === null || known === result) return undefined;
  return `${describeMatch(tournament, round, match)} has the result "${known}", not "${result ?? "none"}". To correct it, which players will see, add --correct.`;
}

function entriesOf(layout: Layout, tournament: Tournament, options: ResultsOptions): ResultEntry[] {
  const attributes = new Attributes(layout);
  const columns = Object.entries(TITLES).map(([name, title]): [keyof Cells, number | undefined] => [
    name as keyof Cells,
    attributes.column([title]),
  ]);
  const { header, body } = layout;
  if (
    header === undefined ||
    columns.every(([name, column]) => column === undefined || !["result", "winner"].includes(name))
  )
    throw new FileProblem(
      'there is no header with "result" or "winner", beside "home" and "away" or "match". `swiss pairings --out FILE.csv` writes such a sheet.',
    );

  const faults = new SheetFaults();
  const reader = new SheetReader(tournament, options.round, faults);
  const entries = new Map<string, ResultEntry & { line: number }>();
  for (const row of body) {
    faults.attempt(row.line, () => {
      const extra = row.cells.slice(header.cells.length).find((cell) => cell !== "");
      if (extra)
        throw new FileProblem(
          `${quoted(textOf(extra))} lies beyond the header's last column. Put a value that holds a comma in quotation marks.`,
        );
      const cells = cellsOf(row, columns);
      const isBye =
        [cells.match, cells.result].some((text) => /^bye$/i.test(text)) ||
        (/^bye$/i.test(cells.away) && !tournament.players.some(({ id }) => id === cells.away));
      if (isBye || NOT_YET.test(cells.result + cells.winner)) return;
      const entry = reader.entryOf(cells, row.line);
      if (entry === undefined) return;
      const duplicate = entries.get(`${entry.round} ${entry.match}`);
      if (duplicate && duplicate.result !== entry.result)
        throw new FileProblem(`line ${duplicate.line} has another result for this match. Remove one.`);
      entries.set(`${entry.round} ${entry.match}`, { ...entry, line: row.line });
      const objection = options.refusesCorrections ? objectionToCorrecting(tournament, entry) : undefined;
      if (objection !== undefined) throw new FileProblem(objection);
    });
  }
  faults.refuse(options.fileName ?? "Results", options.onFault);
  if (reader.turned.length > 0 && tournament.terms.sides !== false)
    options.onNote?.(
      `The sides are the other way round than they were paired on line ${listed(reader.turned.map(String))}. Each result counts for the names as the sheet has them, and the sides stay as paired.`,
    );
  return [...entries.values()].map(({ round, match, result }) => ({ round, match, result }));
}

/** Rows without a result are passed over. A faulty sheet is refused with all its faults. */
export async function parseResults(
  bytes: Uint8Array,
  tournament: Tournament,
  options: ResultsOptions = {},
): Promise<ResultEntry[]> {
  try {
    const table = await readTable(bytes, {
      ...options,
      headerScore,
      expectsColumns: true,
      ifEmpty: "`swiss pairings --out FILE.csv` writes a sheet to fill in.",
    });
    return entriesOf(findLayout(table, headerScore), tournament, options);
  } catch (error) {
    throw error instanceof FileProblem ? error.inFile(options.fileName ?? "Results") : error;
  }
}
