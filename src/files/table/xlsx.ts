import { FileProblem } from "../problem.js";
import { quoted, quotedList } from "../terminal.js";
import { bestScore, type Cell, type HeaderScore, isBlank, type Row, type Table } from "./table.js";
import { prepareWorkbook } from "./xlsx-archive.js";
import { numericCell } from "./xlsx-number.js";

interface Sheet {
  name: string;
  rows: Row[];
}

export async function readWorkbook(bytes: Uint8Array, headerScore: HeaderScore, wanted?: string): Promise<Table> {
  const sheets = await readSheets(bytes);
  const sheet = wanted === undefined ? findRosterSheet(sheets, headerScore) : findNamedSheet(sheets, wanted);
  if (sheet.rows.length === 0) throw new FileProblem(`the sheet ${quoted(sheet.name)} is empty. Choose another.`);
  return { rows: sheet.rows };
}

async function readSheets(bytes: Uint8Array): Promise<Sheet[]> {
  // Loaded on demand: most rosters are text, and the command should start quickly.
  const { default: readXlsxFile } = await import("read-excel-file/universal");
  try {
    const sheets = await readXlsxFile(await prepareWorkbook(bytes), { parseNumber: numericCell });
    return sheets.map(({ sheet, data }) => ({
      name: sheet,
      rows: data.map((cells, index) => ({ line: index + 1, cells: cells.map(toCell) })).filter((row) => !isBlank(row)),
    }));
  } catch (error) {
    if (error instanceof FileProblem) throw error;
    throw new FileProblem("the workbook is damaged or cut short. Open it and save it again as .xlsx or CSV.");
  }
}

// The library's types call a date `typeof Date`; the value is a Date.
function toCell(value: Cell | boolean | typeof Date | null): Cell {
  if (value === null) return "";
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (value instanceof Date || typeof value === "function") {
    const isValid = value instanceof Date && !Number.isNaN(value.getTime());
    return { text: isValid ? value.toISOString().slice(0, 10) : "#####", flaw: "date" };
  }
  return value;
}

function findNamedSheet(sheets: Sheet[], wanted: string): Sheet {
  const key = wanted.trim().toLowerCase();
  const sheet = sheets.find(({ name }) => name.trim().toLowerCase() === key) ?? sheets[Number(key) - 1];
  if (sheet) return sheet;
  throw new FileProblem(`there is no sheet ${quoted(wanted)}. Give --sheet one of ${namesOf(sheets)}.`);
}

function findRosterSheet(sheets: Sheet[], headerScore: HeaderScore): Sheet {
  const filled = sheets.filter(({ rows }) => rows.length > 0);
  if (filled.length === 0) throw new FileProblem("the workbook is empty. List one player a row.");
  const named = filled.filter(({ name }) => /^(?:players|roster)$/i.test(name.trim()));
  const headed = filled.filter(({ rows }) => bestScore(rows, headerScore) > 0);
  const sheet = [filled, named, headed].find((candidates) => candidates.length === 1)?.[0];
  if (sheet) return sheet;
  throw new FileProblem(`the roster could be on any of the sheets ${namesOf(filled)}. Choose one with --sheet.`);
}

function namesOf(sheets: Sheet[]): string {
  return quotedList(sheets.map(({ name }) => name));
}
