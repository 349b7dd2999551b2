import type { Labels, Shown } from "../../../command/labels.js";
import { table } from "../../../command/table.js";
import { counted } from "../../../core/counts.js";
import { shownId } from "../../../core/wallets.js";
import type { Pairing } from "../../rules/draw.js";

export function mapPairing<From, To>({ matches, bye }: Pairing<From>, to: (player: From) => To): Pairing<To> {
  return { matches: matches.map(([one, two]) => [to(one), to(two)]), bye: bye === null ? null : to(bye) };
}

/** How a player is written in JSON: the name that is bound to the id, else the id in decimal. */
export function playerText(boundNames: ReadonlyMap<bigint, string>): (id: bigint) => string {
  return (id) => boundNames.get(id) ?? String(id);
}

/** Follows each of a listing's `marked` players. */
export const MARK = "*";

export function pairingLines(
  { matches, bye, numbers, marked }: Pairing<string> & { numbers?: readonly number[]; marked?: ReadonlySet<string> },
  labels: Labels,
  shown: Shown = shownId,
  most = Infinity,
): string[] {
  if (matches.length === 0 && bye === null) return ["No players."];
  const named = (player: string): string =>
    labels.has(player) ? `${labels.get(player) ?? ""} (${shown(player)})` : shown(player);
  const show = (player: string): string => (marked?.has(player) ? `${named(player)} ${MARK}` : named(player));
  const rows = matches.slice(0, most).map(([one, two], at) => [String(numbers?.[at] ?? at), show(one), show(two)]);
  const lines = table([["Match", "Player one", "Player two"], ...rows, ...(bye === null ? [] : [["Bye", show(bye)]])]);
  const left = matches.length - rows.length;
  return left === 0
    ? lines
    : [...lines, `… and ${counted(left, "more match", "more matches")}; --json lists them all.`];
}
