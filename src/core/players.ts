import { InputError } from "./errors.js";

export const MAX_PLAYER_LENGTH = 128;

/** The player that was asked about, as names are compared. */
export function playerText(player: string | bigint): string {
  const text = String(player).trim().normalize("NFC");
  if (text === "" || text.length > MAX_PLAYER_LENGTH)
    throw new InputError("A player is an id, or a name of 1 to 128 bytes.");
  return text;
}
