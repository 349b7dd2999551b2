import { readdirSync, readFileSync, truncateSync } from "node:fs";
import { expect } from "chai";
import { checkEvidence, formatEvidence, InputError, parseEvidence } from "../../../src/index.js";
import { MAX_EVIDENCE_BYTES } from "../../../src/core/evidence/file.js";
import { topicOf } from "../../support/events.js";
import { sampleJson } from "../../support/evidence.js";
import { checksumOf } from "../../../src/registry/protocols.js";
import { scratchFolder } from "../../support/process.js";
import { drawproofHere } from "../../support/program.js";

const samples = readdirSync(new URL("../../samples", import.meta.url)).flatMap(
  (name) => /^evidence-v1-(.*)\.json$/.exec(name)?.[1] ?? [],
);

function* pathsOfLeaves(value, path = []) {
  if (typeof value !== "object" || value === null) yield path;
  else for (const [key, child] of Object.entries(value)) yield* pathsOfLeaves(child, [...path, key]);
}

/** The least change that leaves a value of the same kind. */
function nudged(value) {
  if (typeof value === "boolean") return !value;
  if (typeof value === "string") return value.slice(0, -1) + (value.endsWith("1") ? "2" : "1");
  return value === null ? 1 : value + 1;
}

/** A forger makes the checksum right again. */
function outcomeOf(json, isForged) {
  try {
    const evidence = parseEvidence(json);
    return checkEvidence(isForged ? { ...evidence, checksum: checksumOf(evidence) } : evidence).verdict;
  } catch (error) {
    if (error instanceof InputError) return "refused";
    throw error;
  }
}

/** The paths at which a change leaves the file verified. */
function unnoticedOf(json, paths, isForged = false) {
  return paths.filter((path) => {
    const copy = JSON.parse(json);
    const parent = path.slice(0, -1).reduce((node, key) => node[key], copy);
    parent[path.at(-1)] = nudged(parent[path.at(-1)]);
    return outcomeOf(JSON.stringify(copy), isForged) === "verified";
  });
}

describe("the evidence of a recomputed draw with owners apart", () => {
  const json = readFileSync("test/samples/evidence-v5-apart.json", "utf8");
  const whole = JSON.parse(json);
  const paths = [...pathsOfLeaves(whole)];

  it("verifies as a draw of version 2", () => {
    const { verdict, draws } = checkEvidence(parseEvidence(json));
    expect(verdict).to.equal("verified");
    expect(draws[0]).to.include({ drawVersion: 2, order: "recomputed", players: 17 });
    expect(draws[0].apart).to.include({ isToken: true, groups: 3, ungrouped: 1, inside: 2 });
  });

  it("no longer verifies after a change to any one value", () => {
    expect(paths).to.have.length.above(100);
    expect(unnoticedOf(json, paths)).to.deep.equal([]);
  });

  it("needs no checksum to notice one in the owners' state or logs", () => {
    const isOfOwners = ({ topics }) => [topicOf("OwnersFrozen"), topicOf("KeptApart")].includes(topics[0]);
    const ofOwners = paths.filter(
      ([, , part, key, field]) =>
        key === "apart" || (part === "logs" && isOfOwners(whole.draws[0].logs[key]) && field !== "transactionHash"),
    );
    expect(ofOwners).to.have.length.above(15);
    expect(unnoticedOf(json, ofOwners, true)).to.deep.equal([]);
  });
});

describe("an evidence file", () => {
  const file = scratchFolder();
  const json = sampleJson("uniform-trace-names");

  it("has a sample for each level of events", () => {
    const levels = samples.map((name) => parseEvidence(sampleJson(name)).settings[0].events);
    expect(levels).to.include.members(["trace", "matches", "compact"]);
  });

  for (const name of samples) {
    it(`of version 1 verifies, and is written back as it was: ${name}`, () => {
      const evidence = parseEvidence(sampleJson(name));
      expect(checkEvidence(evidence)).to.include({ verdict: "verified", source: "file" });
      expect(JSON.parse(formatEvidence(evidence))).to.deep.equal(JSON.parse(sampleJson(name)));
    });

    it(`no longer verifies after a change to any one value: ${name}`, () => {
      const paths = [...pathsOfLeaves(JSON.parse(sampleJson(name)))];
      expect(paths).to.have.length.above(100);
      expect(unnoticedOf(sampleJson(name), paths)).to.deep.equal([]);
    });
  }

  it("verifies after an editor has indented it, sorted its keys, or saved it as UTF-16", async () => {
    const sortKeys = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
    const edited = `\ufeff${JSON.stringify(JSON.parse(json), sortKeys, 2).replaceAll("\n", "\r\n")}`;
    for (const content of [edited, Buffer.from(edited, "utf16le")])
      expect((await drawproofHere("verify", file("edited.json", content))).code).to.equal(0);
  });

  const changed = (change) => JSON.stringify({ ...JSON.parse(json), ...change });
  for (const [kind, content, cause] of [
    ["empty", "", "not a drawproof evidence file"],
    ["something else", '{"format":"other"}', "not a drawproof evidence file"],
    ["cut short", json.slice(0, -200), "cut short"],
    ["of a newer version", changed({ version: 99, draws: "anything" }), "version 99. Upgrade"],
    ["without draws", changed({ draws: [] }), "damaged at draws"],
    ["with a draw twice", changed({ draws: Array(2).fill(JSON.parse(json).draws[0]) }), "damaged at draws.1.venue"],
    ["with a malformed field", changed({ stadium: "0x12" }), "damaged at stadium"],
    ["with an endless list", changed({ settings: Array(100_000).fill(0) }), "damaged at settings"],
  ]) {
    it(`is refused if ${kind}`, () => {
      expect(() => parseEvidence(content)).to.throw(InputError, cause);
    });
  }

  it("is refused by its size alone if it is past the limit", async () => {
    const path = file("huge.json", json);
    truncateSync(path, MAX_EVIDENCE_BYTES + 1);
    const { code, stderr } = await drawproofHere("verify", path);
    expect(code).to.equal(2);
    expect(stderr).to.contain("480");
  });

  it("is refused if it is not of the address or the day that the user asked about", async () => {
    for (const [flags, cause] of [
      [["--day", 2], "not of day 2"],
      [["--address", `0x${"1".repeat(40)}`], "not of 0x111"],
    ])
      expect((await drawproofHere("verify", file("whole.json", json), ...flags)).stderr).to.contain(cause);
  });
});
