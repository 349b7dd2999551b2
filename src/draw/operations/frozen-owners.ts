// The owners that a draw froze, read back for an export. `verify` is what checks them.
import { getAddress, toBeHex, ZeroAddress } from "ethers";
import { getBlockLogs } from "../../chain/logs.js";
import { UnavailableError } from "../../core/errors.js";
import { type Deployment, matchmakerAbi } from "../contracts.js";

function addressesIn(hex: string): (string | null)[] {
  const known = new Map<string, string | null>([[ZeroAddress.slice(2), null]]);
  return (hex.slice(2).match(/.{40}/g) ?? []).map((digits) => {
    if (!known.has(digits)) known.set(digits, getAddress(`0x${digits}`));
    return known.get(digits) ?? null;
  });
}

/** For each position of the roster whose owner is frozen, an address. Null is no owner. */
export async function readFrozenOwners(deployment: Deployment, day: bigint, venue: number): Promise<(string | null)[]> {
  const { rpc, matchmaker, addresses } = deployment;
  const { frozen, frozenIn } = await matchmaker.apartOf(day, venue);
  const event = matchmaker.getEvent("OwnersFrozen").fragment;
  const filter = {
    addresses: [addresses.matchmaker],
    topics: [[event.topicHash], [toBeHex(day, 32)], [toBeHex(venue, 32)]],
  };
  const pages: (string | null)[][] = [];
  // Each log names the block of the one before.
  for (let [end, block] = [Number(frozen), Number(frozenIn)]; end > 0;) {
    const before = end;
    for (const log of (await getBlockLogs(rpc, filter, block)).reverse()) {
      const { start, previousIn, owners } = matchmakerAbi.decodeEventLog(event, log.data, log.topics).toObject();
      const page = addressesIn(owners as string);
      if (Number(start) + page.length !== end) continue;
      pages.unshift(page);
      [end, block] = [Number(start), Number(previousIn)];
    }
    if (end === before)
      throw new UnavailableError(`The node lacks the logs of the owners in block ${block}. Try another node.`);
  }
  return pages.flat();
}
