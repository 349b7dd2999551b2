import type { Setting } from "../../src/one-off/format.js";
import { READING_SETTINGS } from "./fields.js";
import type { Kind } from "./worker/draws.js";
import type { Order, Values } from "./worker/preparing.js";

/** Those that are filled in. A count that is no whole number stays text, which the format then refuses. */
function valuesOf(settings: Record<string, Setting>, typed: Values): Values {
  const entries = Object.entries(settings).flatMap(([name, { kind }]) => {
    const given = typed[name];
    const value = typeof given === "string" ? given.trim() : given;
    if (value === undefined || value === "") return [];
    const isCount = kind === "count" && typeof value === "string" && /^\d+$/.test(value);
    return [[name, isCount ? Number(value) : value] as const];
  });
  return Object.fromEntries(entries);
}

/** Undefined while there are no entrants. */
export function orderOf(kind: Kind, list: File | string, typed: Values): Order | undefined {
  if (typeof list === "string" && list.trim() === "") return undefined;
  const isPasted = typeof list === "string";
  const { sheet, encoding, ...columns }: Order["reading"] = valuesOf(READING_SETTINGS, typed);
  return {
    kind: kind.name,
    list: isPasted ? new File([list], "The list") : list,
    chosen: valuesOf(kind.settings, typed),
    reading: isPasted ? { ...columns, encoding: "utf-8" } : { ...columns, sheet, encoding },
  };
}
