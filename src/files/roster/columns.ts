import { at } from "../../core/list.js";
import { FileProblem } from "../problem.js";
import { filledTexts, type Row, textOf } from "../table/table.js";
import { quoted, quotedList } from "../terminal.js";
import { hasRole, headerKey, IDENTIFYING_ROLES, LAST_RESORTS, NAME_ROLES, type Role } from "./header-words.js";
import { titleKey } from "./header.js";
import { holderColumns, isHolding } from "./holders.js";

export interface ColumnOptions {
  idColumn?: string;
  nameColumn?: string;
  venueColumn?: string;
  groupColumn?: string;
  /** Those that a format reads, and that therefore identify nobody. */
  otherColumns?: readonly (readonly [flag: string, option: string])[];
  /** It need not be a roster of players: a form's export will do, or a list of countries. */
  isAnyList?: boolean;
  onNote?: (note: string) => void;
}

/** What the identifying column is said to hold. Under `player`, or with no header, it is "either". */
export type Declared = "ids" | "names" | "either";

/** Zero-based positions. */
export interface Columns {
  id: number;
  name: number | undefined;
  venue: number | undefined;
  group: number | undefined;
  declared: Declared;
}

export function isColumnNumber(option: string): boolean {
  return /^\s*\d+\s*$/.test(option);
}

/** The column that an option names, by header or by number. */
export function givenColumn(option: string | undefined, flag: string, width: number, header?: Row): number | undefined {
  if (option === undefined) return undefined;
  const titled = header && onlyColumn(header, (title) => title !== "" && titleKey(title) === titleKey(option), flag);
  if (titled !== undefined) return titled;
  if (isColumnNumber(option) && Number(option) >= 1 && Number(option) <= width) return Number(option) - 1;
  const choice = header ? `one of ${quotedList(header.cells.map(textOf))}, or a number` : "a number";
  throw new FileProblem(
    `there is no column ${quoted(option)}. Give ${flag} ${choice} from 1 to ${width}.`,
    header?.line,
  );
}

export function givenColumns(
  options: ColumnOptions,
  width: number,
  header?: Row,
): Record<"id" | "name" | "venue" | "group", number | undefined> {
  return {
    id: givenColumn(options.idColumn, "--id-column", width, header),
    name: givenColumn(options.nameColumn, "--name-column", width, header),
    venue: givenColumn(options.venueColumn, "--venue-column", width, header),
    group: givenColumn(options.groupColumn, "--apart", width, header),
  };
}

/** The columns that the user has given another use than telling players apart. */
export function columnsInUse({ groupColumn, otherColumns = [] }: ColumnOptions, width: number, header?: Row): number[] {
  return [["--apart", groupColumn] as const, ...otherColumns].flatMap(
    ([flag, option]) => givenColumn(option, flag, width, header) ?? [],
  );
}

/** A team or a wallet can be the player, but not where it is the group. */
export function withoutTitlesInUse(header: Row, options: ColumnOptions): Row {
  const inUse = columnsInUse(options, header.cells.length, header);
  const cells = header.cells.map((title, column) =>
    inUse.includes(column) && !hasRole(textOf(title), ["playerId", "player", "name", "nickname"]) ? "" : title,
  );
  return { ...header, cells };
}

export function columnsFromHeader(header: Row, body: Row[], options: ColumnOptions): Columns {
  const given = givenColumns(options, header.cells.length, header);
  const others = withoutTitlesInUse(header, options);
  const id = given.id ?? findHolderColumn(others, body, given.name) ?? findIdColumn(others, given.name, options);
  const title = textOf(header.cells[id]);
  const declared = given.name === id ? "names" : declaredBy(title);
  const name =
    given.name ?? (declared === "names" ? undefined : findColumn(others, labelRoles(title), "--name-column", id));
  const venue = given.venue ?? findColumn(header, ["venue"], "--venue-column", id);
  return { id, name: name === id ? undefined : name, venue, group: given.group, declared };
}

/** In a list of wallets, where no other column claims to be the player. */
function findHolderColumn(header: Row, body: Row[], givenName: number | undefined): number | undefined {
  const holders = holderColumns(header, body[0]);
  const hasRival = header.cells.some((cell, column) => {
    const title = textOf(cell);
    return !holders.includes(column) && hasRole(title, IDENTIFYING_ROLES) && !isHolding(title, column, body);
  });
  return holders.length !== 1 || hasRival || givenName !== undefined ? undefined : holders[0];
}

function findIdColumn(header: Row, givenName: number | undefined, { isAnyList, onNote }: ColumnOptions): number {
  const titles = header.cells.map(textOf);
  const best = findColumn(header, IDENTIFYING_ROLES, "--id-column");
  const isId = hasRole(titles[best ?? -1] ?? "", ["playerId", "player", "teamId"]);
  const usual = isId ? best : (givenName ?? best ?? findColumn(header, ["otherId"], "--id-column"));
  const id = usual ?? (isAnyList ? findLastResort(header) : undefined);
  if (id === undefined) {
    throw new FileProblem(
      `none of the columns ${quotedList(filledTexts(header))} is called id, player or name. Choose one with --id-column.`,
      header.line,
    );
  }
  // A fide_id identifies the player and a club_id does not; only the user knows which kind this is.
  const rival = titles.findIndex((title, column) => column !== id && hasRole(title, ["otherId"]));
  if (!isId && rival >= 0) throw ambiguous(header, [id, rival], "--id-column");
  // Beside names under a title that is not known here, a last resort would draw their clubs.
  if (usual === undefined && filledTexts(header).length > 1)
    onNote?.(`The entrants are taken from the column ${quoted(at(titles, id))}. For another, give --id-column.`);
  return id;
}

function findLastResort(header: Row): number | undefined {
  for (const pattern of LAST_RESORTS) {
    const found = onlyColumn(header, (title) => pattern.test(headerKey(title)), "--id-column");
    if (found !== undefined) return found;
  }
  return undefined;
}

function declaredBy(title: string): Declared {
  if (hasRole(title, NAME_ROLES) || /names?$/.test(headerKey(title))) return "names";
  return hasRole(title, ["playerId", "teamId", "otherId", "address"]) ? "ids" : "either";
}

/** A team's name labels a team's id, but not a player's. */
function labelRoles(idTitle: string): Role[] {
  if (hasRole(idTitle, ["teamId", "team"])) return ["teamName", "name", "team"];
  const roles: Role[] = ["name", "nickname", "player"];
  return headerKey(idTitle) === "id" ? [...roles, "teamName"] : roles;
}

/** The column of the first of `roles` that the header has. */
function findColumn(header: Row, roles: Role[], flag: string, except?: number): number | undefined {
  for (const role of roles) {
    const found = onlyColumn(header, (title, column) => column !== except && hasRole(title, [role]), flag);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** `flag` is the one that would settle a doubt, if there is one. */
export function onlyColumn(
  header: Row,
  fits: (title: string, column: number) => boolean,
  flag?: string,
): number | undefined {
  const columns = header.cells.flatMap((cell, column) => (fits(textOf(cell), column) ? [column] : []));
  if (columns.length > 1) throw ambiguous(header, columns, flag);
  return columns[0];
}

function ambiguous(header: Row, columns: number[], flag: string | undefined): FileProblem {
  const rivals = columns.slice(0, 2).map((column) => `column ${column + 1} (${quoted(textOf(header.cells[column]))})`);
  return new FileProblem(
    `it is ambiguous whether ${rivals.join(" or ")} is meant. ${flag === undefined ? "Rename or delete one of them" : `Choose with ${flag} and the column's header or number`}.`,
    header.line,
  );
}
