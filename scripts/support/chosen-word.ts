import { type Deployment, matchmakerAbi } from "../../src/chain/contracts.js";
import { ask, toQuantity } from "../../src/chain/rpc.js";
import { send } from "../../src/chain/send.js";

/**
 * Answers a pending request with a word of the caller's choosing, for results that are known ahead. No proof can
 * yield a chosen word, so this has the development node speak as the coordinator.
 */
export async function deliverWord(deployment: Deployment, day: bigint, venue: number, word: bigint): Promise<void> {
  const { rpc, matchmaker, addresses } = deployment;
  const coordinator = await matchmaker.coordinator();
  const { requestTag } = await matchmaker.wordOf(day, venue);
  await ask(rpc, "hardhat_impersonateAccount", coordinator);
  await ask(rpc, "hardhat_setBalance", coordinator, toQuantity(10n ** 20n));
  const data = matchmakerAbi.encodeFunctionData("rawFulfillRandomWords", [requestTag, [word]]);
  await send({ rpc, address: coordinator }, { to: addresses.matchmaker, data });
  await ask(rpc, "hardhat_stopImpersonatingAccount", coordinator);
}
