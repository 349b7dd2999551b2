import { getBlockLogs } from "../../chain/logs.js";
import { reader } from "../../chain/reader.js";
import type { Deployment } from "../contracts.js";
import type { Views } from "../reader/views.js";

/** A deployment as the reader's functions take it, at the latest block. */
export function viewsOf({ rpc, addresses }: Deployment): Views {
  return {
    ...addresses,
    call: (to, data) => reader(rpc).call({ to, data }),
    logsIn: (block, address, topics) =>
      getBlockLogs(rpc, { addresses: [address], topics: topics.map((topic) => [topic]) }, block),
  };
}
