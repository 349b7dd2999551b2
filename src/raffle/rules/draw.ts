import { Stream } from "../../one-off/rules/stream.js";
import type { Raffle } from "./input.js";
import { Urn } from "./urn.js";
import { ticketsOf } from "./weights.js";

export function urnOf({ ids, weights }: Raffle): Urn {
  return new Urn(weights ? ticketsOf(weights).tickets : ids.map(() => 1n));
}

/** Draws a ticket, and takes all of its holder's out. */
export function drawOne(urn: Urn, stream: Stream): number {
  const entrant = urn.holderOf(stream.bigBelow(urn.total));
  urn.takeOut(entrant);
  return entrant;
}

/** The winners and then the reserves, in the order drawn. docs/one-off-draws.md has the algorithm. */
export function drawRaffle(raffle: Raffle, word: bigint): number[] {
  const [urn, stream] = [urnOf(raffle), new Stream(word)];
  return Array.from({ length: raffle.winners + raffle.reserves }, () => drawOne(urn, stream));
}
