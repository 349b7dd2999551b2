// What a report shows of a format's result, whichever protocol committed it.
import { type Format, type Table, tablesOf } from "./format.js";
import { playerText } from "./players.js";
import type { CheckOptions } from "./protocol.js";
import { type Caution, type Findings, type Limit, PLAYER_NOT_FOUND } from "./report.js";

export type Shown = Pick<Findings, "tables" | "cautions" | "cannotProve" | "entrant">;

const PLAYER_NOT_SOUGHT: Caution = {
  code: "player-not-sought",
  title: "PLAYER NOT LOOKED FOR",
  detail: "this format does not say who its players are, so look in its tables yourself.",
};

type Asked = Pick<CheckOptions, "player" | "entrants">;

function tablesOfInput<Input>(format: Format<Input>, input: Input, { entrants }: Asked): Table[] {
  const rows = format.terms?.(input).map((sentence) => [sentence]);
  const list = entrants ? format.entrants?.(input) : undefined;
  return [...(rows ? [{ title: "What was committed", header: ["Rule"], rows }] : []), ...(list ? [list] : [])];
}

export function show<Input, Result>(format: Format<Input, Result>, input: Input, result: Result, asked: Asked): Shown {
  const tables = [...tablesOf(format, input, result), ...tablesOfInput(format, input, asked)];
  const hint = format.entrants && !asked.entrants ? "; --entrants shows the list" : "";
  const whole = { tables, cannotProve: (format.cannotProve ?? []).map((limit): Limit => [limit, hint]) };
  if (asked.player === undefined) return whole;
  if (format.player === undefined) return { ...whole, cautions: [PLAYER_NOT_SOUGHT] };
  const found = format.player(input, result, playerText(asked.player));
  if (found === undefined) return { ...whole, cautions: [PLAYER_NOT_FOUND] };
  const { json: entrant, ...own } = found;
  return { ...whole, tables: [...tables, own], ...(entrant && { entrant }) };
}

/** Before the word, which is when an entrant who has been left out can still say so. */
export function showInput<Input>(format: Format<Input>, input: Input, asked: Asked): Shown {
  const tables = tablesOfInput(format, input, asked);
  if (asked.player === undefined || format.entry === undefined) return { tables };
  const own = format.entry(input, playerText(asked.player));
  return own ? { tables: [...tables, own] } : { tables, cautions: [PLAYER_NOT_FOUND] };
}
