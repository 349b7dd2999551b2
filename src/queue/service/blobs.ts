// What a store keeps of each chunk, compressed.
import { gunzipSync, gzipSync } from "node:zlib";
import type { Checkpoint } from "../rules/tape.js";
import { History, KEPT_TICKETS, type Outcome, ticketsOf } from "./history.js";
import { type Store, StoreError } from "./store/store.js";

export function packed(text: string): Buffer {
  return gzipSync(text, { level: 1 });
}

export function unpacked(blob: Uint8Array): string {
  return gunzipSync(blob).toString();
}

/** Packed, as a recorder takes it. */
export async function latestCheckpoint(store: Store, origin: Checkpoint): Promise<Buffer> {
  // Another replica may replace it between the two reads.
  for (let tried = -1; ;) {
    const { last } = await store.chunks();
    if (last === 0) return packed(JSON.stringify(origin));
    if (last === tried)
      throw new StoreError(`${store.name} lacks the state after chunk ${last}. Restore it from a backup.`);
    const blob = (await store.blob("state", last)) ?? (await store.blob("checkpoint", last));
    if (blob !== undefined) return blob;
    tried = last;
  }
}

export async function historyUpTo(store: Store, { chunk: last, state }: Checkpoint): Promise<History> {
  const parts: Outcome[][] = [];
  for (let [chunk, tickets] = [last, 0]; chunk > 0 && tickets <= KEPT_TICKETS; chunk--) {
    const blob = await store.blob("outcomes", chunk);
    if (blob === undefined) break;
    const outcomes = JSON.parse(unpacked(blob)) as Outcome[];
    parts.push(outcomes);
    tickets += outcomes.flatMap(ticketsOf).length;
  }
  const history = new History(state.outcomes);
  history.add(parts.reverse().flat());
  return history;
}
