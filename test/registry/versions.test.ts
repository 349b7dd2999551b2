import { expect } from "chai";
import { readFileSync } from "node:fs";
import { readBookRecord } from "../../src/book/commands/record.js";
import { readRecord } from "../../src/draw/commands/record.js";
import { parseReceipt } from "../../src/queue/checks/receipt.js";
import { Service } from "../../src/queue/service/service.js";
import { SqliteStore } from "../../src/queue/service/store/sqlite.js";
import { parseEventFile } from "../../src/swiss/files/event-file.js";
import { inProcess } from "../support/in-process.js";
import { failureOf, scratchFolder } from "../support/process.js";

describe("what a later release has stored", () => {
  const file = scratchFolder();
  // A later release may have changed every field but those that name the version.
  const later = (fields) => JSON.stringify({ ...fields, chain: "of another shape" });

  async function openQueue(name, changes) {
    const first = new SqliteStore(file(`${name}-first.db`));
    const service = await Service.start(first, { log() {} });
    const stored = JSON.parse(await first.get("queue"));
    await service.stop();
    const store = new SqliteStore(file(`${name}.db`));
    await store.claim("queue", JSON.stringify({ ...stored, ...changes }));
    await (await Service.start(store, { log() {} })).stop();
  }

  for (const [what, open] of Object.entries({
    "an event's file": () => parseEventFile(later({ format: "drawproof-swiss-event", version: 3 })),
    "an event's rules": () => parseEventFile(later({ format: "drawproof-swiss-event", version: 1, rules: 99 })),
    "a deployment's record": () => readRecord(file("chain.json", later({ version: 3 }))),
    "a book's record": () => readBookRecord(file("book.json", later({ version: 3 }))),
    "a receipt": () => parseReceipt(later({ format: "drawproof-receipt", version: 3 })),
    "a queue's database": () => openQueue("store", { version: 3 }),
    "a queue's rules": () => openQueue("rules", { rules: 99 }),
  }))
    it(`cannot be told about, and asks for an upgrade: ${what}`, async () => {
      const { exitCode, message } = await failureOf(Promise.resolve().then(open));
      expect(message).to.include("Upgrade drawproof").and.not.include("damaged");
      expect(exitCode).to.equal(3);
    });

  for (const head of [{ version: 99 }, { version: 5, kind: "lottery" }])
    it(`gets the verdict incomplete from verify: evidence of ${JSON.stringify(head)}`, async () => {
      const shown = await inProcess("draw")(
        "verify",
        file("later.json", later({ format: "drawproof-evidence", ...head })),
      );
      expect(shown).to.include({ verdict: "incomplete", exitCode: 3, code: "source.unknown-version" });
      expect(shown.text).to.match(/^INCOMPLETE: The evidence file is of .* Upgrade drawproof to read it\.\n/);
    });

  it("is told apart from a record that is damaged", async () => {
    const cut = readFileSync("test/samples/book-record-v1.json", "utf8").slice(0, -20);
    const { exitCode, message } = await failureOf(readBookRecord(file("cut.json", cut)));
    expect([exitCode, /is damaged/.test(message), /Upgrade/.test(message)]).to.deep.equal([2, true, false]);
  });
});
