// What would keep a beacon from arriving, or its draw from being verified.
import { type Diagnosed, type Finding, named } from "../../../chain/diagnosis.js";
import { isLocalChain } from "../../../chain/local.js";
import { ifRefused } from "../../../chain/prices.js";
import { ask, getChainId, type Rpc } from "../../../chain/rpc.js";
import type { Examination, OracleCheck, Terms } from "../../source.js";
import type { Adapter } from "../adapter.js";
import { faultOfClock } from "../clock.js";
import { leastMargin } from "../margins.js";
import { fetchLatestRound } from "../relays.js";
import type { DrandNetwork } from "../rules/networks.js";
import { readAdapter } from "./adapter.js";

const MAP_TO_G1 = "0x0000000000000000000000000000000000000010";

/** A sentence if the chain lacks them. A call to an address without a precompile succeeds, and returns nothing. */
export async function findMissingPrecompiles(rpc: Rpc): Promise<string | undefined> {
  const call = { to: MAP_TO_G1, data: `0x${"00".repeat(64)}` };
  const point = await ask<string>(rpc, "eth_call", call, "latest").catch(ifRefused("0x"));
  if (point.length === 2 + 2 * 128) return undefined;
  return "This chain has no BLS12-381 precompiles (EIP-2537), so it cannot check drand's beacons. Use one that has had the Prague upgrade, or Chainlink.";
}

export async function checkAdapter(
  rpc: Rpc,
  adapter: Pick<Adapter, "network" | "margin"> | undefined,
): Promise<Diagnosed<OracleCheck>[]> {
  if (adapter?.network === undefined)
    return named({ oracle: ["failed", "It is no DrandAdapter of a build and a key that this release knows."] });
  const { network, margin } = adapter;
  const least = leastMargin(await getChainId(rpc), network);
  const ofLocal = async (): Promise<Finding> =>
    (await isLocalChain(rpc))
      ? ["ok", "The LOCAL beacon."]
      : ["failed", "The local beacon's key is public, and this chain is not local."];
  return named({
    oracle: network === "local" ? await ofLocal() : ["ok", "drand's quicknet, which needs no funds."],
    margin:
      margin < least
        ? ["failed", `It is ${margin} s, and the verifier asks for ${least} s on this chain.`]
        : ["ok", `A round is at least ${margin} s after its request.`],
  });
}

export async function examine(rpc: Rpc, { coordinator }: Terms): Promise<Examination> {
  return { findings: await checkAdapter(rpc, await readAdapter(rpc, coordinator)), ofFunds: () => Promise.resolve([]) };
}

/** Never a failure: a beacon can come from anywhere, at any later time. */
export async function checkRelays(relays: readonly string[], network: DrandNetwork): Promise<Diagnosed<OracleCheck>[]> {
  if (relays.length === 0) return [];
  const latest = await fetchLatestRound(network, relays);
  if (latest === undefined)
    return named({ relays: ["warning", "None gives a valid beacon. Check the connection, or give --relay."] });
  const fault = faultOfClock(latest);
  return named({ relays: fault === undefined ? ["ok", `They have round ${latest}.`] : ["warning", fault] });
}
