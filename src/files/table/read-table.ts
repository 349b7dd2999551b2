import { formatSize, MAX_FILE_BYTES } from "../limits.js";
import { FileProblem } from "../problem.js";
import { decode, type TextOptions } from "./decode.js";
import { readDelimited, type SplitHints } from "./delimited.js";
import { looksLikeJson, readJson } from "./json.js";
import type { Table } from "./table.js";
import { readWorkbook } from "./xlsx.js";

/** What a user may say about any file of rows. */
export interface FileOptions extends TextOptions {
  /** A workbook's sheet, by title or by number from 1. */
  sheet?: string;
  /** Is told what had to be assumed. */
  onNote?: (note: string) => void;
}

export interface TableOptions extends FileOptions, SplitHints {
  ifEmpty?: string;
}

const FOREIGN_FORMATS: [signature: string, format: string][] = [
  ["\xd0\xcf\x11\xe0", "an old .xls workbook, or one with a password"],
  ["%PDF-", "a PDF document"],
  ["{\\rtf", "an RTF document"],
  ["\x1f\x8b", "a gzip archive"],
  ['{"":"WARNING! DO NOT', "only Google Drive's link to a document"],
];
const MARKUP = /^\s*<(?:\?xml|!doctype|html|table)\b/i;
/** Text copied from a chat or a Markdown page. The opening line is left blank, so line numbers hold. */
const CODE_FENCE = /^```\w*([\r\n].*[\r\n])```\s*$/s;

/** Turns a file of any supported format into rows of text. The content tells the format: extensions are often wrong. */
export async function readTable(bytes: Uint8Array, options: TableOptions): Promise<Table> {
  if (bytes.length > MAX_FILE_BYTES) {
    throw new FileProblem(`the file is larger than the limit of ${formatSize(MAX_FILE_BYTES)}. Split the roster.`);
  }
  const start = String.fromCharCode(...bytes.subarray(0, 32));
  if (start.startsWith("PK\x03\x04")) return readWorkbook(bytes, options.headerScore, options.sheet);
  const foreign = FOREIGN_FORMATS.find(([signature]) => start.startsWith(signature));
  if (foreign) throw unsupported(foreign[1]);
  if (options.sheet !== undefined) {
    throw new FileProblem("only an .xlsx workbook has sheets, and this file is not one. Leave out --sheet.");
  }

  const { text: source, encoding, note } = decode(bytes, options);
  if (note !== undefined) options.onNote?.(note);
  const text = source.replace(CODE_FENCE, "$1");
  if (MARKUP.test(text)) throw unsupported("an HTML or XML document");
  const isJson = looksLikeJson(text) || /\.(?:json|jsonl|ndjson)$/i.test(options.fileName ?? "");
  const table = isJson && text.trim() !== "" ? readJson(text) : readDelimited(text, options);
  if (table.header === undefined && table.rows.length === 0) {
    throw new FileProblem(`the file is empty. ${options.ifEmpty ?? "List one player a line."}`);
  }
  return { ...table, encoding };
}

function unsupported(format: string): FileProblem {
  return new FileProblem(`the file is ${format}. Save the roster as CSV, or as .xlsx without a password.`);
}
