import type { Deployment } from "drawproof/operate";
import type { ContractTransactionReceipt, ContractTransactionResponse } from "ethers";
import type { Game } from "./build/types/index.js";

export async function mined(sent: Promise<ContractTransactionResponse>): Promise<ContractTransactionReceipt> {
  // Without a time-out, ethers waits for ever for a transaction that was dropped.
  const receipt = await (await sent).wait(1, 300_000);
  if (receipt === null) throw new Error("The transaction was not mined.");
  return receipt;
}

/**
 * Settles those of a day's venues that are drawn. Its state is on the chain, so it is safe to run again. With a
 * recomputed order each batch replays the draw, so make them as large as a transaction allows.
 */
export async function settleDay(
  game: Game,
  { matchmaker, venueNames }: Deployment,
  day: bigint,
  batchSize = 100,
): Promise<ContractTransactionReceipt[]> {
  const receipts = [];
  for (const venue of venueNames.keys()) {
    if (!(await matchmaker.isComplete(day, venue))) continue;
    while (!(await game.settlements(day, venue)).done) receipts.push(await mined(game.settle(day, venue, batchSize)));
  }
  return receipts;
}
