// What every store must do, whichever keeps it.
import { expect } from "chai";
import { BLOBS } from "../../../src/queue/service/store/store.js";
import { until } from "../serving.js";

const forEachKind = (valueOf) => Object.fromEntries(BLOBS.map((kind) => [kind, valueOf(kind)]));

/** `current` gives a store that is new in each test. */
export function itKeepsFactsBlobsAndLeases(current) {
  it("overwrites a fact that is put, and not one that is claimed", async () => {
    const store = current();
    expect(await store.get("anchoring")).to.equal(undefined);
    for (const value of ["first", "second"]) {
      await store.put("anchoring", value);
      await store.claim("anchor", value);
    }
    expect([await store.get("anchoring"), await store.get("anchor")]).to.deep.equal(["second", "first"]);
  });

  it("keeps each kind of blob for as long as it is told", async () => {
    const store = current();
    for (const chunk of [1, 2]) {
      const blobs = forEachKind((kind) => Buffer.from(`${kind} ${chunk}`));
      await store.saveChunk(chunk, blobs, { ...forEachKind(() => 1), state: chunk, position: 0 });
    }
    const kept = [await store.blob("tape", 1), await store.blob("state", 1), await store.blob("state", 2)];
    expect(kept.map((blob) => blob?.toString())).to.deep.equal(["tape 1", undefined, "state 2"]);
  });

  it("gives the lease to one holder until it runs out", async () => {
    const store = current();
    const answers = [await store.lease("a", 60_000), await store.lease("b", 60_000), await store.lease("a", 1)];
    expect(answers).to.deep.equal([true, false, true]);
    await until(() => store.lease("b", 60_000), "the lease", 5_000);
    expect(await store.lease("a", 60_000)).to.equal(false);
  });

  it("takes for expired a lease that ends in an hour, as it does when the clock is set back", async () => {
    const store = current();
    await store.lease("a", 3_600_000);
    expect([await store.lease("b", 30_000), await store.lease("a", 30_000)]).to.deep.equal([true, false]);
  });
}
