import { createReader } from "../../../src/reader.js";
import { rpc } from "../../support/chain.js";

export const readerOf = ({ stadium }, node = rpc, options = {}) =>
  createReader(node, { address: stadium.target, firstPauseMs: 1, ...options });

/** A node whose `eth_call`s go to `change`, which can pass them on. */
export const withCalls = (change) => ({
  request: (call) => (call.method === "eth_call" ? change(call) : rpc.request(call)),
});

/** A node that allows a call this much gas. */
export const withGasCap = (gas) =>
  withCalls(({ method, params: [call, block] }) =>
    rpc.request({ method, params: [{ ...call, gas: `0x${gas.toString(16)}` }, block] }),
  );

/** A venue's result as the Matchmaker gives it to ethers. */
export async function resultOf({ matchmaker }, day, venue = 0) {
  const { hasBye, player } = await matchmaker.byeOf(day, venue);
  return { matches: (await matchmaker.matchesFrom(day, venue, 0, 500)).toArray(true), bye: hasBye ? player : null };
}

export const asResult = ({ matches, bye }) => ({
  matches: matches.map(({ playerOne, playerTwo, battleId }) => [playerOne.id, playerTwo.id, battleId]),
  bye: bye?.id ?? null,
});
