import { printable } from "./terminal.js";

/** One line of JSON, with bigints as decimal strings. */
export function toJson(value: object): string {
  const json = JSON.stringify(value, (_, field: unknown) => (typeof field === "bigint" ? field.toString() : field));
  // JSON leaves some characters raw that a terminal obeys. These escapes mean the same to a JSON reader.
  return `${printable(json)}\n`;
}
