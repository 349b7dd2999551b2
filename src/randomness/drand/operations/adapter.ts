import { reader } from "../../../chain/reader.js";
import { getCode, type Rpc } from "../../../chain/rpc.js";
import type { DrandAdapter } from "../../../generated/contracts/DrandAdapter.js";
import { DrandAdapter__factory } from "../../../generated/factories/contracts/DrandAdapter__factory.js";
import { type Adapter, adapterIn } from "../adapter.js";
import { type BeaconOptions, relaysFor } from "../relays.js";
import type { DrandNetwork } from "../rules/networks.js";

export function adapterAt(rpc: Rpc, address: string): DrandAdapter {
  return DrandAdapter__factory.connect(address, reader(rpc));
}

/** Undefined if something else stands there. */
export async function readAdapter(rpc: Rpc, address: string): Promise<Adapter | undefined> {
  return adapterIn(await getCode(rpc, address));
}

/** A relay of the local beacon goes by this machine's clock, and a local chain's is often far ahead. */
export function relaysOnChain(network: DrandNetwork, options: BeaconOptions): readonly string[] {
  return relaysFor(network, network === "local" ? { ...options, usualRelays: undefined } : options);
}
