// What a contract must keep to, to be taken for the draw's.
import { InputError, UnavailableError } from "../core/errors.js";

export const MAX_VENUES = 64;
export const MAX_VENUE_SIZE = 100_000;

export class ForeignContractError extends InputError {
  override readonly name = "ForeignContractError";

  constructor(address: string) {
    super(`The contract at ${address} is neither a drawproof Stadium nor its Matchmaker.`, {
      code: "foreign-contract",
      advice: "Check the address against what the game published.",
    });
  }
}

/** Unknown code could name a size that takes for ever to read. */
export function checkVenueSize(players: number | bigint): void {
  if (players > MAX_VENUE_SIZE)
    throw new UnavailableError("The contract has a larger venue than drawproof's can have.");
}
