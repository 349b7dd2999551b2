import { readBudget } from "../../src/chain/budget.js";
import { ranOutOfGas } from "../../src/chain/reverts.js";
import { ask, toQuantity } from "../../src/chain/rpc.js";
import { type Account, send } from "../../src/chain/send.js";
import type { Day } from "./cases.js";
import { WORD } from "./ours.js";
import { deployBenchContract } from "./solidity.js";

const NEW_SLOTS_A_TRANSACTION = 650;
const USUAL_GAS_A_MATCH = 15_000;

type Peer = "StorageArrayDraw" | "LazyShufflerDraw";

/** To within 1%. A peer pays for its slots again in each transaction, so fairness to it means filling each. */
async function mostThatFit(
  fitsWith: (count: number) => Promise<boolean>,
  guess: number,
  most: number,
): Promise<number> {
  let [fits, fails] = [1, most + 1];
  // The last transaction's count is near, so the search widens from there before it halves.
  for (let count = guess, stride = Math.ceil(guess / 100); fails - fits > Math.max(1, fits / 100); stride *= 2) {
    if (await fitsWith(count)) [fits, count] = [count, count + stride];
    else [fails, count] = [count, count - stride];
    if (count <= fits || count >= fails) count = Math.floor((fits + fails) / 2);
  }
  return fits;
}

async function measureVenue(account: Account, name: Peer, { size, level, gasBudget }: Day): Promise<number> {
  const peer = await deployBenchContract(account, name, size, WORD, level === "trace", level !== "compact");
  for (let enrolled = 0; name === "StorageArrayDraw" && enrolled < size; enrolled += NEW_SLOTS_A_TRANSACTION) {
    await send(account, peer.call("enroll", Math.min(NEW_SLOTS_A_TRANSACTION, size - enrolled)));
  }

  const { gas, work } = await readBudget(account.rpc, gasBudget);
  const fitsWith = (count: number): Promise<boolean> =>
    ask(account.rpc, "eth_call", { ...peer.call("advance", count), gas: toQuantity(gas) }, "latest").then(
      () => true,
      (error: unknown) => {
        if (!ranOutOfGas(error)) throw error;
        return false;
      },
    );
  let [total, matches] = [0, Math.floor(work / USUAL_GAS_A_MATCH)];
  for (let left = size; left > 0; left = await peer.readNumber("remaining")) {
    matches = await mostThatFit(fitsWith, Math.min(matches, left / 2), left / 2);
    total += (await send(account, peer.call("advance", matches), gas)).gasUsed;
  }
  return total;
}

/** A peer's gas for the draws alone, from a word that it already has. At `compact` it logs nothing at all. */
export async function measurePeer(account: Account, name: Peer, day: Day): Promise<{ gas: number }> {
  let gas = 0;
  for (let venue = 0; venue < (day.venues ?? 1); venue++) gas += await measureVenue(account, name, day);
  return { gas };
}
