// Moves a store's queue from version 1 of the rules to version 2, at a point that its tape records.
import type { QueueSettings } from "../rules/settings.js";
import type { Checkpoint } from "../rules/tape.js";
import { latestCheckpoint } from "./blobs.js";
import { UPGRADE_ROWS } from "./first-release.js";
import { Recorder } from "./recorder/recorder.js";
import { saveChunk } from "./recorder/save.js";
import { brokenLog, type Store } from "./store/store.js";

const BATCH = 1_000;

/** Up to the log's end, or to the first chunk of version 2. False if other replicas have cut the log short meanwhile. */
async function follow(store: Store, recorder: Recorder): Promise<boolean> {
  const { machine } = recorder.tape;
  for (;;) {
    const rows = await store.read(machine.head.position + 1, BATCH);
    if (rows.length === 0) return true;
    for (const row of rows) {
      if (row.position !== machine.head.position + 1) return false;
      if (machine.head.settings.system === "teams") await recorder.loadEngine();
      for (const sealed of recorder.record([row])) {
        // The log is not cut, so that the older replicas find the notice in it.
        await saveChunk(store, { ...sealed, after: 0 }, Infinity, 1);
        if (machine.rules.version > 1) return true;
      }
    }
  }
}

/**
 * The change stops every replica of the older release, so it comes last: after the log has been replayed, and after
 * `check` has had the queue's settings and has not thrown.
 */
export async function upgrade(
  store: Store,
  origin: Checkpoint,
  check: (settings: QueueSettings, recorder: Recorder) => Promise<unknown>,
): Promise<void> {
  for (let attempt = 0; attempt < 5; attempt++) {
    const recorder = new Recorder(await latestCheckpoint(store, origin));
    const { machine } = recorder.tape;
    const isDone = (): boolean => machine.rules.version > 1;
    if (!isDone() && (await follow(store, recorder)) && !isDone()) {
      await check(machine.head.settings, recorder);
      await store.append([...UPGRADE_ROWS.keys()]);
      await follow(store, recorder);
    }
    if (isDone()) return;
  }
  throw brokenLog(store);
}
