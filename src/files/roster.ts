import { isWallet } from "../core/wallets.js";
import { MAX_PLAYERS } from "./limits.js";
import { FileProblem } from "./problem.js";
import { type ColumnOptions, type Columns, columnsFromHeader, isColumnNumber } from "./roster/columns.js";
import { withFullNames } from "./roster/full-names.js";
import { readGroups } from "./roster/groups.js";
import { FORM_TITLES } from "./roster/header-words.js";
import { findLayout, headerScorer, type Layout } from "./roster/header.js";
import { columnsWithoutHeader } from "./roster/headerless.js";
import { canonicalId, canonicalName, kindOf, oddAmongWallets, walletIn } from "./roster/identity.js";
import { wholeNumber } from "./roster/numbers.js";
import { checkedLabel, checkRows, exactText } from "./roster/row-checks.js";
import { type FileOptions, readTable } from "./table/read-table.js";
import { type Row, textOf, tooManyPlayers } from "./table/table.js";
import { quoted } from "./terminal.js";

/** One player of a roster, with the line of the file. */
export interface RosterEntry {
  /** A uint256 in decimal, or the text whose keccak256 is the id: see `Roster.kind`. */
  player: string;
  /** With its checksum, if the file gives the player as a wallet's address. */
  address?: string;
  /** A label to show; it identifies nobody. */
  name?: string;
  venue?: string;
  /** The `groupKey` of the cell under `groupColumn`, so equal for all members. Left out for a player with no group. */
  group?: string;
  /** That group as the file first spells it, to show. */
  groupName?: string;
  line: number;
}

/** The players of a file, checked and ready to enrol. */
export interface Roster {
  kind: "ids" | "names";
  /** In the file's order. */
  entries: RosterEntry[];
  /** The encoding that a text file was read in, unless that is UTF-8. */
  encoding?: string;
}

/** How to read a roster. Columns are named by title, in any case, or by number from 1. */
export interface RosterOptions extends FileOptions {
  idColumn?: string;
  nameColumn?: string;
  venueColumn?: string;
  /** The column of groups to keep apart, such as clubs. Without it no groups are read. */
  groupColumn?: string;
}

/** Reads a roster in any supported format, or throws an InputError with the line and the fix. */
export function parseRoster(bytes: Uint8Array, options: RosterOptions = {}): Promise<Roster> {
  return parseRosterWith(bytes, options, (roster) => roster);
}

/** What a format that reads further columns says about them. */
export interface FurtherOptions extends Pick<ColumnOptions, "otherColumns" | "isAnyList"> {
  ratingColumn?: string;
  /** The format decides what a second row of one player means. */
  keepsRepeats?: boolean;
  /** Is told of a faulty row among so many. If it says so the rest are read without that one, to find further faults. */
  skipsRow?: (fault: FileProblem, rows: number) => boolean;
}

/** For a format that reads further columns. The layout has a row for each entry. */
export async function parseRosterWith<Result>(
  bytes: Uint8Array,
  options: RosterOptions & FurtherOptions,
  readMore: (roster: Roster, layout: Layout) => Result,
): Promise<Result> {
  const { idColumn, nameColumn, venueColumn, groupColumn, ratingColumn, otherColumns = [], isAnyList } = options;
  const named = [
    idColumn,
    nameColumn,
    venueColumn,
    groupColumn,
    ratingColumn,
    ...otherColumns.map(([, option]) => option),
  ];
  const given = named.filter((option) => option !== undefined);
  const titles = given.filter((option) => !isColumnNumber(option));
  const headerScore = headerScorer(isAnyList ? [...titles, ...FORM_TITLES] : titles);
  const expectsColumns = given.some((option) => Number(option) > 1);
  try {
    const { encoding = "utf-8", ...table } = await readTable(bytes, { ...options, headerScore, expectsColumns });
    const found = findLayout(table, headerScore);
    const layout = idColumn === undefined && nameColumn === undefined ? withFullNames(found, options) : found;
    for (let { body } = layout; ;) {
      try {
        const roster = { ...toRoster({ ...layout, body }, options), ...(encoding !== "utf-8" && { encoding }) };
        return readMore(roster, { ...layout, body, separator: table.separator });
      } catch (error) {
        const isOfRow = error instanceof FileProblem && body.some(({ line }) => line === error.line);
        if (!isOfRow || !options.skipsRow?.(error, body.length)) throw error;
        body = body.filter(({ line }) => line !== error.line);
      }
    }
  } catch (error) {
    throw error instanceof FileProblem ? error.inFile(options.fileName ?? "Roster") : error;
  }
}

function toRoster(layout: Layout, options: RosterOptions & FurtherOptions): Roster {
  const { header, body } = layout;
  if (body.length > MAX_PLAYERS) throw tooManyPlayers(body[MAX_PLAYERS]?.line);
  const columns = header
    ? columnsFromHeader(header, body, options)
    : body[0] && columnsWithoutHeader(body[0], body, options);
  if (!columns) return { kind: "ids", entries: [] };
  if (columns.group === columns.id) {
    throw new FileProblem(
      `column ${columns.id + 1} tells the players apart, so each would be a group of one. ` +
        "Give --apart another column, or choose the players' with --id-column.",
      header?.line,
    );
  }
  checkRows(layout, columns.id);

  const values = body.map((row) => ({ row, line: row.line, text: exactText(row, columns.id) }));
  const kind = kindOf(values, columns.declared, columns.id);
  const canonical = kind === "ids" ? canonicalId : canonicalName;
  const entries = values.map((value) => toEntry(canonical(value), walletIn(value), value.row, columns));
  if (!options.keepsRepeats) checkDuplicates(entries);
  const groups = columns.group === undefined ? [] : readGroups(body, columns.group, options.onNote);
  groups.forEach((membership, row) => Object.assign(entries[row] as RosterEntry, membership));
  const odd = oddAmongWallets(values);
  if (odd)
    options.onNote?.(`${quoted(odd.text)} on line ${odd.line} is no address of 40 digits, as most are. Check it.`);
  // Among bare names, a title or a header that is not known looks like one more player.
  if (!header && kind === "names" && !/\.json$/i.test(options.fileName ?? ""))
    options.onNote?.(`No header was found, so the first row, ${quoted(entries[0]?.player ?? "")}, is a player.`);
  return { kind, entries };
}

function toEntry(player: string, address: string | undefined, row: Row, columns: Columns): RosterEntry {
  const entry: RosterEntry = { player, line: row.line };
  const name = columns.name === undefined ? "" : checkedLabel(textOf(row.cells[columns.name]), row.line);
  const venue = columns.venue === undefined ? "" : checkedLabel(exactText(row, columns.venue), row.line);
  if (address !== undefined) entry.address = address;
  if (name !== "") entry.name = name.normalize("NFC");
  if (venue !== "") entry.venue = wholeNumber(venue)?.replace(/^0+(?=\d)/, "") ?? venue.normalize("NFC");
  return entry;
}

function checkDuplicates(entries: RosterEntry[]): void {
  const firstLines = new Map<string, number>();
  for (const { player, address, line } of entries) {
    // Among names an address keeps its spelling, which its id is the hash of.
    const key = isWallet(player) ? player.toLowerCase() : player;
    const firstLine = firstLines.get(key);
    if (firstLine !== undefined) {
      throw new FileProblem(
        `${quoted(address ?? player)} is a duplicate of line ${firstLine}. Remove one, or give each player a different id.`,
        line,
      );
    }
    firstLines.set(key, line);
  }
}
