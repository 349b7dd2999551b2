import { expect } from "chai";
import { readdirSync, readFileSync } from "node:fs";
import { checkEvidence, engineFor, formatEvidence, readEvidence } from "../../src/index.js";
import { readBookRecord } from "../../src/book/commands/record.js";
import { readRecord } from "../../src/draw/commands/record.js";

const textOf = (name) => readFileSync(`test/samples/${name}`, "utf8");
const evidenceSamples = readdirSync("test/samples").filter((name) => name.startsWith("evidence-"));

describe("what users have stored", () => {
  it("includes evidence of each kind in version 5", () => {
    const kinds = evidenceSamples.map((name) => JSON.parse(textOf(name))).filter(({ version }) => version === 5);
    const kindOf = ({ kind, battles, draws }) => (battles ? "battles" : draws?.[0].state.apart ? "owners apart" : kind);
    expect(kinds.map(kindOf)).to.include.members(["battles", "day", "owners apart", "event", "tape", "commitment"]);
  });

  for (const name of evidenceSamples)
    it(`${name} verifies, says whether it shows the creation, and is written back as it was`, async () => {
      const evidence = readEvidence(textOf(name));
      const { verdict, scope, creations } = checkEvidence(evidence, "file", { engine: await engineFor(evidence) });
      const statuses = [...new Set(creations.map(({ status }) => status))];
      expect([verdict, statuses, scope.includes("CREATION NOT CHECKED")]).to.deep.equal(
        evidence.version < 5
          ? ["verified", ["not checked"], true]
          : ["verified", evidence.kind === "commitment" ? [] : ["genuine"], false],
      );
      expect(JSON.parse(formatEvidence(evidence))).to.deep.equal(JSON.parse(textOf(name)));
    });

  it("is refused as evidence of version 5 without its kind", () => {
    const file = JSON.stringify({ ...JSON.parse(textOf("evidence-v5-day.json")), kind: undefined });
    expect(() => readEvidence(file)).to.throw("damaged at kind");
  });

  for (const version of [1, 2])
    for (const [name, read] of Object.entries({ record: readRecord, "book-record": readBookRecord }))
      it(`${name}-v${version}.json opens whole`, async () => {
        const file = `${name}-v${version}.json`;
        expect(await read(`test/samples/${file}`)).to.deep.equal(JSON.parse(textOf(file), asNumbers));
      });
});

/** A subscription's id is a string in the file. */
function asNumbers(key, value) {
  return key === "subscriptionId" ? BigInt(value) : value;
}
