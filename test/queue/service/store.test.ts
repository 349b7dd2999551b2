import { expect } from "chai";
import Database from "libsql";
import { SqliteStore } from "../../../src/queue/service/store/sqlite.js";
import { scratchFolder } from "../../support/process.js";
import { itKeepsFactsBlobsAndLeases } from "./stores.js";

describe("the queue's store in SQLite", () => {
  const file = scratchFolder();
  let [databases, store] = [0, undefined];
  beforeEach(() => (store = new SqliteStore(file(`${++databases}.db`))));
  afterEach(() => store.close());

  itKeepsFactsBlobsAndLeases(() => store);

  it("restates the queue's identity", async () => {
    await store.claim("queue", "old");
    await store.restate("new");
    expect(await store.claim("queue", "another")).to.equal("new");
  });

  it("is not bound by the lease of release 0.2.0", async () => {
    const database = new Database(store.name);
    database.exec(`INSERT INTO facts VALUES ('lease', 'old', ${Date.now() + 30_000})`);
    database.close();
    expect(await store.lease("new", 1_000)).to.equal(true);
  });
});
