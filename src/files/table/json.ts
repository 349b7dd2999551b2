import { isWallet } from "../../core/wallets.js";
import { FileProblem } from "../problem.js";
import { type JsonObject, type JsonValue, parseJsonValues } from "./json-values.js";
import { type Cell, checkTableSize, type Table } from "./table.js";

// A bracket is not enough: a list of names may start with a clan tag, as in "[TSM] Ada" or "[42] Bo".
const JSON_START = /^\s*(?:\{\s*["}]|\[\s*(?:["{[]|\]\s*$|-?\d[\d.e+]*\s*(?:,|\]\s*$)))/i;
const JSON_LINES_START = /^\s*\{.*\}[ \t]*[\r\n]\s*\{/;
const ROSTER_KEY = /^(?:players|roster|standings)$/i;

export function looksLikeJson(text: string): boolean {
  return JSON_START.test(text);
}

/** Reads an array of values, objects or rows; an object that holds such an array; or JSON Lines. */
export function readJson(text: string): Table {
  const json = JSON_LINES_START.test(text) ? `[${text.replace(/\}(?=[ \t]*[\r\n])/g, "},")}\n]` : text;
  const items = findPlayers(parseJsonValues(json));
  const odd = items.find((item) => item.type !== items[0]?.type);
  if (odd) throw new FileProblem("this player is not written like the first one. Write all in one form.", odd.line);

  if (items[0]?.type === "object") return fromObjects(items.filter((item) => item.type === "object"));
  const rows = items.map((item) => ({
    line: item.line,
    cells: (item.type === "array" ? item.items : [item]).map(toCell),
  }));
  for (const row of rows) checkTableSize(rows.length, row.cells.length, row.line);
  return items[0]?.type === "array" ? { rows } : { rows, header: { line: 1, cells: ["player"] } };
}

function findPlayers(value: JsonValue | undefined): JsonValue[] {
  if (value?.type === "array") return value.items;
  if (value?.type === "object") {
    // A snapshot, from each holder to what it has.
    if (value.fields.size > 0 && [...value.fields.keys()].every(isWallet))
      return [...value.fields].map(([cell, balance]) => {
        const player: JsonValue = { type: "leaf", line: balance.line, cell };
        return { type: "object", line: balance.line, fields: new Map(Object.entries({ player, balance })) };
      });
    const nested = [...value.fields].filter(([, field]) => field.type !== "leaf");
    // JSON Lines with a single player.
    if (nested.length === 0 && value.fields.size > 0) return [value];
    const named = nested.filter(([key]) => ROSTER_KEY.test(key));
    const [only, ...others] = named.length > 0 ? named : nested;
    if (only && others.length === 0 && hasArray(only[1])) return findPlayers(only[1]);
  }
  throw new FileProblem(
    'it is not clear where the players are. Give an array, or an object with one array under "players" or "roster".',
    value?.line,
  );
}

function hasArray(value: JsonValue): boolean {
  return value.type === "array" || (value.type === "object" && [...value.fields.values()].some(hasArray));
}

function fromObjects(objects: JsonObject[]): Table {
  const keys = new Set<string>();
  for (const { fields, line } of objects) {
    for (const key of fields.keys()) keys.add(key);
    checkTableSize(objects.length, keys.size, line);
  }
  const titles = [...keys];
  return {
    header: { line: objects[0]?.line ?? 1, cells: titles },
    rows: objects.map(({ line, fields }) => ({ line, cells: titles.map((key) => toCell(fields.get(key))) })),
  };
}

function toCell(value: JsonValue | undefined): Cell {
  if (value === undefined) return "";
  return value.type === "leaf" ? value.cell : { text: value.type === "array" ? "[…]" : "{…}", flaw: "notText" };
}
