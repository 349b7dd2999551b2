import { expect } from "chai";
import { computeAddress, Interface } from "ethers";
import { readdirSync, readFileSync } from "node:fs";
import { matchesGlob } from "node:path";
import { abis } from "../../src/abi.js";
import { withChecksum } from "../../src/chain/safe-batch.js";
import { checkMayWriteBatch } from "../../src/command/calls.js";
import { readKey } from "../../src/command/keys.js";
import { bodyOf } from "../../src/draw/operations/keeper/webhook/body.js";
import { toJson } from "../../src/files/json.js";
import { checkEvidence, engineFor, formatEvidence, readEvidence } from "../../src/index.js";
import { readBookRecord } from "../../src/book/commands/record.js";
import { readRecord } from "../../src/draw/commands/record.js";
import { inProcess } from "../support/in-process.js";
import { scratchFolder } from "../support/process.js";

const textOf = (name) => readFileSync(`test/samples/${name}`, "utf8");
const evidenceSamples = readdirSync("test/samples").filter((name) => name.startsWith("evidence-"));

describe("what users have stored", () => {
  const file = scratchFolder();
  const draw = inProcess("draw");

  it("is what the manual's table of versions lists", () => {
    const table = readFileSync("docs/upgrading.md", "utf8").split("## Versions")[1];
    const patterns = table.match(/(?<=`)[\w.*-]+\.(?:jsonl?|txt|gz)(?=`)/g);
    const names = readdirSync("test/samples").filter((name) => !["abis.txt", "exports.txt"].includes(name));
    expect(names.filter((name) => !patterns.some((pattern) => matchesGlob(name, pattern)))).to.deep.equal([]);
    expect(patterns.filter((pattern) => !names.some((name) => matchesGlob(name, pattern)))).to.deep.equal([]);
  });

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
        const sample = `${name}-v${version}.json`;
        expect(await read(`test/samples/${sample}`)).to.deep.equal(JSON.parse(textOf(sample), asNumbers));
      });

  it("an unfinished commitment waits for its beacon, and with the stored one becomes the stored evidence", async () => {
    const commitment = file("raffle.json", textOf("commitment-v5-unfinished.json"));
    expect(await draw("verify", commitment)).to.include({ verdict: "incomplete", exitCode: 3 });
    expect(await draw("finish", commitment, { beacon: "test/samples/beacon.json" })).to.include({
      verdict: "verified",
    });
    expect(JSON.parse(readFileSync(commitment, "utf8"))).to.deep.equal(JSON.parse(textOf("evidence-v5-raffle.json")));
  });

  it("a proof's file gives the word of the day that it was for", async () => {
    const { word } = JSON.parse(textOf("evidence-v5-clubs-battles.json")).draws[0].state;
    expect(await draw("proof", "test/samples/proof.json")).to.include({ valid: true, word });
  });

  it("a keystore opens with its password", async () => {
    const passwordFile = file("password", "a sample, which holds nothing");
    const key = await readKey({ keystore: "test/samples/keystore-v3.json", passwordFile });
    expect(computeAddress(key).toLowerCase()).to.equal(`0x${JSON.parse(textOf("keystore-v3.json")).address}`);
  });

  it("a Safe's batch has its checksum and calls of today's contracts, and may be written over", async () => {
    const batch = JSON.parse(textOf("safe-batch-v1.json"));
    expect(withChecksum({ ...batch, meta: without(batch.meta, "checksum") })).to.deep.equal(batch);
    const contracts = [abis.Stadium, abis.Groups].map((abi) => new Interface(abi));
    const nameOf = (call) => contracts.map((each) => each.parseTransaction(call)).find(Boolean).name;
    expect(batch.transactions.map(nameOf)).to.deep.equal(["assign", "enroll"]);
    await checkMayWriteBatch("test/samples/safe-batch-v1.json");
  });

  it("a receiver of the webhook still gets every field of version 1, for each event", () => {
    const bodies = JSON.parse(textOf("webhook-v1.json"));
    expect(bodies.map(({ drawproof }) => drawproof.event).join()).to.equal("problem,recovered,warning,finished");
    for (const stored of bodies) {
      const { chainId, stadium, account, event, concerns, day, timedOut } = stored.drawproof;
      const notice =
        event === "finished"
          ? { event, day: BigInt(day), timedOut }
          : { event, concerns: concerns.map((each) => ({ ...each, since: new Date(each.since) })) };
      const body = JSON.parse(toJson(bodyOf(notice, { chainId, stadium, account })));
      expect(body).to.include.keys(Object.keys(stored));
      expect(body.drawproof)
        .to.include.keys("id", "time")
        .and.deep.include(without(stored.drawproof, "id", "time"));
    }
  });
});

function without(object, ...keys) {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

/** A subscription's id is a string in the file. */
function asNumbers(key, value) {
  return key === "subscriptionId" ? BigInt(value) : value;
}
