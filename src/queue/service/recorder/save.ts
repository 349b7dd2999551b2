import { BLOBS, type BlobKind, type Store, StoreError } from "../store/store.js";
import type { PackedChunk } from "./recorder.js";

/** `outcomesFrom` is the first chunk whose outcomes a client may still ask for. */
export async function saveChunk(
  store: Store,
  { chunk, after, end, blobs }: PackedChunk,
  keepChunks: number,
  outcomesFrom: number,
): Promise<void> {
  if ((await store.chunks()).last >= chunk) return;
  // A failover may have lost the rows that it was made of.
  const [row] = await store.read(end.position, 1);
  if (row?.position !== end.position || row.at !== end.at || row.text !== end.text)
    throw new StoreError(`${store.name} no longer has the end of chunk ${chunk}.`);
  const buffers = BLOBS.map((kind) => [
    kind,
    Buffer.from(blobs[kind].buffer, blobs[kind].byteOffset, blobs[kind].length),
  ]);
  await store.saveChunk(chunk, Object.fromEntries(buffers) as Record<BlobKind, Buffer>, {
    // The log keeps one chunk more than it needs, for a replica that is a little behind.
    position: after,
    tape: Math.max(chunk - keepChunks + 1, 1),
    outcomes: Math.min(outcomesFrom, chunk),
    checkpoint: chunk,
    state: chunk,
  });
}
