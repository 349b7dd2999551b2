// What a report shows of a format's result, whichever protocol committed it.
import { type Format, tablesOf } from "./format.js";
import { playerText } from "./protocol.js";
import { type Caution, type Findings, PLAYER_NOT_FOUND } from "./report.js";

export type Shown = Pick<Findings, "tables" | "cautions" | "cannotProve">;

const PLAYER_NOT_SOUGHT: Caution = {
  code: "player-not-sought",
  title: "PLAYER NOT LOOKED FOR",
  detail: "this format does not say who its players are, so look in its tables yourself.",
};

export function show<Input, Result>(
  format: Format<Input, Result>,
  input: Input,
  result: Result,
  player: string | bigint | undefined,
): Shown {
  const whole = { tables: tablesOf(format, input, result), cannotProve: [...(format.cannotProve ?? [])] };
  if (player === undefined) return whole;
  if (format.player === undefined) return { ...whole, cautions: [PLAYER_NOT_SOUGHT] };
  const own = format.player(input, result, playerText(player));
  return own ? { ...whole, tables: [...whole.tables, own] } : { ...whole, cautions: [PLAYER_NOT_FOUND] };
}
