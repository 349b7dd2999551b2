// What another contract pays to read a draw, with everything cold.
import type { Account } from "../../src/chain/send.js";
import { type Deployment, matchmakerAbi } from "../../src/draw/contracts.js";
import { deployBenchContract } from "./solidity.js";

export const MATCHES_IN_A_RANGE = 500;

/** A read's cost depends on its place: a replay runs from the back, and a search for a player from the front. */
const PLACES = [0, 0.25, 0.5, 0.75, 1];

export const READERS = ["matchAt", "opponentOf", "matchesFrom", "seatsFrom"] as const;

/** The most over five places in the first day's first venue. */
export async function measureReads(
  account: Account,
  { matchmaker, addresses }: Deployment,
): Promise<Record<string, number>> {
  const meter = await deployBenchContract(account, "GasMeter");
  const gasOf = (call: string): Promise<number> => meter.readNumber("measure", addresses.matchmaker, call);
  const count = Number(await matchmaker.matchCount(1, 0));
  const range = Math.min(count, MATCHES_IN_A_RANGE);
  const most = { matchAt: 0, opponentOf: 0, matchesFrom: 0, seatsFrom: 0 };
  for (const place of PLACES) {
    const [index, start] = [Math.round(place * (count - 1)), Math.round(place * (count - range))];
    const { playerTwo } = await matchmaker.matchAt(1, 0, index);
    const calls = {
      matchAt: matchmakerAbi.encodeFunctionData("matchAt", [1, 0, index]),
      opponentOf: matchmakerAbi.encodeFunctionData("opponentOf", [1, 0, playerTwo]),
      matchesFrom: matchmakerAbi.encodeFunctionData("matchesFrom", [1, 0, start, range]),
      seatsFrom: matchmakerAbi.encodeFunctionData("seatsFrom", [1, 0, 2 * start, 2 * range]),
    };
    for (const reader of READERS) most[reader] = Math.max(most[reader], await gasOf(calls[reader]));
  }
  return most;
}
