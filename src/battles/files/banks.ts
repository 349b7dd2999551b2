// Compiles a folder of tables into banks. docs/arena.md describes the files.
import { existsSync, statSync } from "node:fs";
import path from "node:path";
import * as z from "zod/mini";
import { boundedList } from "../../core/bounded-list.js";
import { InputError } from "../../core/errors.js";
import { jsonIfAny } from "../../core/json.js";
import { readLimited } from "../../files/bytes.js";
import { formatSize, MEBIBYTE } from "../../files/limits.js";
import { FileProblem, inFile } from "../../files/problem.js";
import { wholeNumber } from "../../files/roster/numbers.js";
import { exactText } from "../../files/roster/row-checks.js";
import { shippedPath } from "../../files/shipped.js";
import { type FileOptions, readTable } from "../../files/table/read-table.js";
import { filledTexts, isBlank, type Row, textOf } from "../../files/table/table.js";
import { quoted, quotedList } from "../../files/terminal.js";
import { readText } from "../../files/text.js";
import {
  type Bank,
  type BankLayout,
  type Column,
  MAX_BANK_BYTES,
  MAX_BANKS,
  packRow,
  rowBytesOf,
  textToField,
} from "../rules/banks.js";
import { GLADIATOR_BANKS } from "../rules/gladiators/armoury.js";

export type NamedBank = Bank & { name: string };

const LAYOUT_FILE = "banks.json";
const ENDINGS = ["csv", "tsv", "xlsx", "json"];
const MAX_TABLE_BYTES = 16 * MEBIBYTE;

const name = z.string().check(z.regex(/^[\w -]{1,64}$/));
const names = z.optional(z.union([name, boundedList(name, 256)]));
const columnSchema = z.strictObject({
  name,
  bytes: z.int().check(z.gte(1), z.lte(32)),
  text: z.optional(z.boolean()),
  oneOf: names,
  setOf: names,
});
const layoutSchema = z.object({
  version: z.literal(1),
  banks: boundedList(z.strictObject({ name, columns: boundedList(columnSchema, 32) }), MAX_BANKS),
});

/** A table's rows, each with the text of the layout's columns. */
interface Sheet {
  file: string;
  layout: BankLayout;
  rows: { line: number; texts: string[] }[];
}

function keyOf(text: string): string {
  return text
    .normalize("NFKC")
    .trim()
    .replace(/[\s_]+/g, " ")
    .toLowerCase();
}

/** A folder without a layout has the tables of Gladiators. */
export function hasOwnLayout(folder: string): boolean {
  return existsSync(path.join(folder, LAYOUT_FILE));
}

async function readLayouts(folder: string): Promise<readonly BankLayout[]> {
  if (!hasOwnLayout(folder)) return GLADIATOR_BANKS;
  const file = path.join(folder, LAYOUT_FILE);
  const parsed = layoutSchema.safeParse(jsonIfAny(await readText(file, MEBIBYTE)));
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    const stray = issue?.code === "unrecognized_keys" ? `, which may not have ${quotedList(issue.keys)}` : "";
    throw new InputError(`${file} is no layout of banks: see ${issue?.path.join(".") || "its JSON"}${stray}.`);
  }
  const unfit = parsed.data.banks.find((layout) => rowBytesOf(layout) === 0 || rowBytesOf(layout) > 32);
  if (unfit)
    throw new InputError(
      `${file}: a row of ${unfit.name} has ${rowBytesOf(unfit)} bytes. Use 1 to 32, or split the bank.`,
    );
  return parsed.data.banks;
}

type BankOptions = Pick<FileOptions, "encoding" | "onNote">;

async function rowsIn(file: string, layout: BankLayout, reading: BankOptions): Promise<Sheet["rows"]> {
  const wanted = layout.columns.map((column) => keyOf(column.name));
  const headerScore = (row: Row): number => filledTexts(row).filter((text) => wanted.includes(keyOf(text))).length;
  const options = {
    ...reading,
    fileName: file,
    headerScore,
    expectsColumns: wanted.length > 1,
    ifEmpty: "Give it a header and a row.",
  };
  const table = await readTable(await readLimited(file, MAX_TABLE_BYTES), options);
  const header = table.header ?? table.rows.find((row) => headerScore(row) === wanted.length) ?? table.rows[0];
  const titles = header?.cells.map((cell) => keyOf(textOf(cell))) ?? [];
  const fault = wanted.find(
    (title) => titles.indexOf(title) === -1 || titles.indexOf(title) !== titles.lastIndexOf(title),
  );
  if (fault !== undefined) throw new FileProblem(`it needs one column called ${quoted(fault)}.`, header?.line);
  const body = table.header ? table.rows : table.rows.slice(table.rows.indexOf(header as Row) + 1);
  const rows = body.filter((row) => !isBlank(row));
  const long = rows.find(({ cells }) => cells.slice(titles.length).some((cell) => cell !== ""));
  if (long)
    throw new FileProblem(
      "the row has more cells than the header. Put a list in quotes, or join it with +.",
      long.line,
    );
  if (rows.length * rowBytesOf(layout) > MAX_BANK_BYTES)
    throw new FileProblem(`a bank may have ${formatSize(MAX_BANK_BYTES)} at most.`);
  return rows.map((row) => ({
    line: row.line,
    texts: wanted.map((title) => exactText(row, titles.indexOf(title)).normalize("NFC")),
  }));
}

/** The names that a column may hold: a list, or the first column of a bank. */
function namesFor(column: Column, sheets: readonly Sheet[]): Map<string, number> | undefined {
  const source = column.oneOf ?? column.setOf;
  if (source === undefined) return undefined;
  const list =
    typeof source === "string"
      ? sheets.find(({ layout }) => layout.name === source)?.rows.map(({ texts }) => texts[0] ?? "")
      : source;
  if (list === undefined)
    throw new FileProblem(`the column ${quoted(column.name)} refers to a bank that ${LAYOUT_FILE} has not.`);
  return new Map(list.map((each, index) => [keyOf(each), index]));
}

function fieldOf(text: string, column: Column, known: Map<string, number> | undefined, line: number): bigint {
  const refuse = (why: string): never => {
    throw new FileProblem(`the ${column.name} ${why}.`, line);
  };
  const indexOf = (item: string): bigint =>
    BigInt(
      known?.get(keyOf(item)) ??
        refuse(`${quoted(item)} is not known. Choose from ${quotedList([...(known?.keys() ?? [])])}`),
    );
  if (column.text)
    return textToField(text, column.bytes) ?? refuse(`${quoted(text)} is longer than ${column.bytes} bytes`);
  let field: bigint;
  if (column.setOf !== undefined)
    field = text
      .split(/[+,;|]/)
      .filter((item) => item.trim() !== "")
      .reduce((bits, item) => bits | (1n << indexOf(item.trim())), 0n);
  else field = known ? indexOf(text) : BigInt(wholeNumber(text) ?? refuse(`${quoted(text)} is no whole number from 0`));
  return field < 2n ** BigInt(8 * column.bytes)
    ? field
    : refuse(`${quoted(text)} does not fit in ${column.bytes === 1 ? "one byte" : `${column.bytes} bytes`}`);
}

function compile({ layout, rows }: Sheet, sheets: readonly Sheet[]): NamedBank {
  const seen = new Set<string>();
  const namesake =
    layout.columns[0]?.text &&
    rows.find(({ texts: [first = ""] }) => first === "" || seen.size === seen.add(keyOf(first)).size);
  if (namesake) throw new FileProblem("every row needs a name of its own.", namesake.line);
  const known = layout.columns.map((column) => namesFor(column, sheets));
  return {
    name: layout.name,
    rowBytes: rowBytesOf(layout),
    rows: rows.map(({ line, texts }) =>
      packRow(
        layout,
        layout.columns.map((column, index) => fieldOf(texts[index] ?? "", column, known[index], line)),
      ),
    ),
  };
}

/** Without a folder, the tables are those that are shipped. */
export async function readBanks(folder = shippedPath("banks"), options: BankOptions = {}): Promise<NamedBank[]> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`${folder} is no folder. Give the folder of the tables.`);
  const sheets: Sheet[] = [];
  for (const layout of await readLayouts(folder)) {
    const [file, other] = ENDINGS.map((ending) => path.join(folder, `${layout.name}.${ending}`)).filter(existsSync);
    if (file === undefined)
      throw new InputError(
        `${folder} has no ${layout.name}.csv, nor such a file ending in ${ENDINGS.slice(1).join(", ")}.`,
      );
    if (other !== undefined) throw new InputError(`${file} and ${other} are the same bank. Keep one.`);
    sheets.push({ file, layout, rows: await inFile(file, () => rowsIn(file, layout, options)) });
  }
  const banks: NamedBank[] = [];
  for (const sheet of sheets) banks.push(await inFile(sheet.file, () => compile(sheet, sheets)));
  return banks;
}
