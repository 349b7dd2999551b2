// What a report shows of a format's result, whichever protocol committed it.
import { type Format, type Table, tablesOf } from "./format.js";
import { playerText } from "./protocol.js";
import { type Caution, type Findings, PLAYER_NOT_FOUND } from "./report.js";

export type Shown = Pick<Findings, "tables" | "cautions" | "cannotProve">;

const PLAYER_NOT_SOUGHT: Caution = {
  code: "player-not-sought",
  title: "PLAYER NOT LOOKED FOR",
  detail: "this format does not say who its players are, so look in its tables yourself.",
};

function termsOf<Input>(format: Format<Input>, input: Input): Table[] {
  const rows = format.terms?.(input).map((sentence) => [sentence]);
  return rows ? [{ title: "What was committed", header: ["Rule"], rows }] : [];
}

export function show<Input, Result>(
  format: Format<Input, Result>,
  input: Input,
  result: Result,
  player: string | bigint | undefined,
): Shown {
  const tables = [...tablesOf(format, input, result), ...termsOf(format, input)];
  const whole = { tables, cannotProve: [...(format.cannotProve ?? [])] };
  if (player === undefined) return whole;
  if (format.player === undefined) return { ...whole, cautions: [PLAYER_NOT_SOUGHT] };
  const own = format.player(input, result, playerText(player));
  return own ? { ...whole, tables: [...tables, own] } : { ...whole, cautions: [PLAYER_NOT_FOUND] };
}

/** Before the word, which is when an entrant who has been left out can still say so. */
export function showInput<Input>(format: Format<Input>, input: Input, player: string | bigint | undefined): Shown {
  const tables = termsOf(format, input);
  if (player === undefined || format.entry === undefined) return { tables };
  const own = format.entry(input, playerText(player));
  return own ? { tables: [...tables, own] } : { tables, cautions: [PLAYER_NOT_FOUND] };
}
