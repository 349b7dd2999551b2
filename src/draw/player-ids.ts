import { playerText } from "../core/players.js";
import { checksummed, isWallet } from "../core/wallets.js";
import { idOfName } from "./rules/ids.js";

/** The ids that a player as typed may stand for: a number is an id, but may also be somebody's name. */
export function idsOfPlayer(player: string | bigint): [bigint, ...bigint[]] {
  const text = playerText(player);
  const isNumber = /^(\d+|0x[0-9a-f]+)$/i.test(text) && BigInt(text) < 2n ** 256n;
  // A wallet that was enrolled as a name has the hash of its spelling.
  if (isWallet(text)) return [BigInt(text), ...[text, text.toLowerCase(), checksummed(text)].map(idOfName)];
  return isNumber ? [BigInt(text), idOfName(text)] : [idOfName(text)];
}
