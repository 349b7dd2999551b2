// One call of a game's `settle`, with nearly as many steps as the gas budget holds.
import { isTransient } from "../../../chain/retry.js";
import { ask, RpcError, toQuantity } from "../../../chain/rpc.js";
import type { Call } from "../../../chain/send.js";
import type { Session } from "../session.js";

/** Steps differ in gas, and a rival's transaction may leave this one other steps than were tried. */
const SHARE_OF_THE_MOST = 0.95;
const NEAR_ENOUGH = 1 / 16;

/** Any refusal counts, so that the steps before one that the game refuses are still taken. */
async function passes({ account, gasBudget }: Session, { to, data }: Call): Promise<boolean> {
  try {
    await ask(account.rpc, "eth_call", { from: account.address, to, data, gas: toQuantity(gasBudget) }, "latest");
    return true;
  } catch (error) {
    if (error instanceof RpcError && !isTransient(error)) return false;
    throw error;
  }
}

/**
 * How many of `most` steps to take at once, and one at least. It bisects, since halving could leave half of the budget
 * unused, and with a recomputed order each call pays for a replay of the draw.
 */
export async function stepsThatFit(
  session: Session,
  most: number,
  callFor: (count: number) => Promise<Call>,
): Promise<number> {
  await session.budget();
  if (most === 1 || (await passes(session, await callFor(most)))) return most;
  let [enough, tooMany] = [1, most];
  while (tooMany - enough > Math.max(NEAR_ENOUGH * enough, 1)) {
    const middle = Math.round(Math.sqrt(enough * tooMany));
    if (await passes(session, await callFor(middle))) enough = middle;
    else tooMany = middle;
  }
  return Math.ceil(SHARE_OF_THE_MOST * enough);
}
