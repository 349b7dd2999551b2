// The owners that a draw froze, read back from its logs. `verify` is what checks them.
import { UnavailableError } from "../../core/errors.js";
import { checksummed } from "../../core/wallets.js";
import { hexWords } from "../../core/words.js";
import { Answer, splitHex, topicOf, view, type Views } from "./views.js";

function addressesIn(hex: string): (string | null)[] {
  const known = new Map<string, string | null>([["0".repeat(40), null]]);
  return splitHex(hex, 20).map((digits) => {
    if (!known.has(digits)) known.set(digits, checksummed(`0x${digits}`));
    return known.get(digits) ?? null;
  });
}

/** For each position of the roster whose owner is frozen, an address. Null is no owner. */
export async function readFrozenOwners(views: Views, day: bigint, venue: number): Promise<(string | null)[]> {
  const apart = await view(views, views.matchmaker, "apartOf(uint256,uint8)", [day, venue]);
  const [frozen, frozenIn] = [apart.number(0), apart.number(2)];
  const event = topicOf("OwnersFrozen(uint256,uint8,uint256,uint256,bytes)");
  const topics = [event, `0x${hexWords([day])}`, `0x${hexWords([venue])}`];
  const pages: (string | null)[][] = [];
  // Each log names the block of the one before.
  for (let [end, block] = [frozen, frozenIn]; end > 0;) {
    const before = end;
    for (const { data } of (await views.logsIn(block, views.matchmaker, topics)).reverse()) {
      const log = new Answer(data);
      const [start, previousIn, page] = [log.number(0), log.number(1), addressesIn(log.bytes(2))];
      if (start + page.length !== end) continue;
      pages.unshift(page);
      [end, block] = [start, previousIn];
    }
    if (end === before)
      throw new UnavailableError(`The node lacks the logs of the owners in block ${block}. Try another node.`);
  }
  return pages.flat();
}
