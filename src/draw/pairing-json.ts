import { addressesOf, shownId } from "../core/wallets.js";
import type { Pairing } from "./rules/draw.js";

export function pairingJson(
  { matches, bye }: Pairing<string>,
  labels: ReadonlyMap<string, string>,
  shown: (player: string) => string = shownId,
): object {
  const players = [...matches.flat(), ...(bye === null ? [] : [bye])];
  const names = players.flatMap((player) => (labels.has(player) ? [[player, labels.get(player)] as const] : []));
  return { matches, bye, names: Object.fromEntries(names), ...addressesOf(players, shown) };
}
