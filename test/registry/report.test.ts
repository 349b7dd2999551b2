import { expect } from "chai";
import { readdirSync, readFileSync } from "node:fs";
import { checkEvidence, engineFor, InputError, readEvidence, verify } from "../../src/index.js";
import { checksumOf } from "../../src/registry/protocols.js";
import { reportOnForged, sampleJson } from "../support/evidence.js";

const textOf = (name) => readFileSync(`test/samples/${name}`, "utf8");
const codesOf = ({ sections }) =>
  sections.map(({ shortTitle, checks }) => [shortTitle, checks.map(({ code }) => code)]);

describe("a report", () => {
  const day = () => readEvidence(sampleJson("uniform-compact-ids"));

  it("has its checks in sections, under the codes that programs rely on", () => {
    expect(codesOf(checkEvidence(day()))).to.deep.equal([
      [
        "The draw",
        ["code.holds", "roster.holds", "request.holds", "oracle.out-of-scope", "proof.holds", "replay.holds"],
      ],
      ["The file", ["file.holds", "chain.out-of-scope", "creation.not-shown"]],
    ]);
  });

  for (const name of readdirSync("test/samples").filter((each) => each.startsWith("evidence-")))
    it(`of ${name} has each check of its released fields in a section, with a claim and no flag`, async () => {
      const evidence = readEvidence(textOf(name));
      const report = checkEvidence(evidence, "file", { engine: await engineFor(evidence) });
      const parts = [report, ...report.draws, report.battles ?? [], report.event?.roundReports ?? []].flat();
      const checks = report.sections.flatMap((section) => section.checks);
      expect(checks).to.have.deep.members(parts.flatMap((part) => part.checks));
      for (const { code, claim, sentence, advice } of checks) {
        expect(code).to.match(/^[a-z-]+\.[a-z-]+$/);
        expect(`${claim} ${sentence} ${advice}`)
          .to.match(/^[A-Z]/)
          .and.not.include("--");
      }
      expect(report).to.include({ verdict: "verified", code: null, advice: null });
    });

  it("gives the code and the advice of the check that decides it", async () => {
    const unanswered = reportOnForged(day(), ({ state }) =>
      Object.assign(state, { word: null, answeredIn: 0, completedIn: 0, result: null }),
    );
    expect(unanswered).to.include({ code: "proof.under-way", advice: "Come back later: it is still under way." });
    const swapped = reportOnForged(day(), ({ state }) => state.result.matches.reverse());
    expect(swapped).to.include({ verdict: "mismatch", code: "replay.mismatch" });
    const damaged = checkEvidence({ ...day(), finalizedBlock: 7 });
    expect(damaged).to.include({
      code: "file.damaged",
      sentence: "The file was changed or damaged after it was written.",
    });
    expect(damaged.reason).to.equal(`${damaged.sentence} Export it again, or find another copy.`);
    const pruned = { request: () => Promise.reject(new Error("missing trie node")) };
    expect((await verify(pruned, { address: day().stadium, day: 1n })).report).to.include({ code: "source.pruned" });
  });

  describe("of what a later release wrote", () => {
    const changed = (name, change) => {
      const file = JSON.parse(textOf(`evidence-v5-${name}.json`));
      change(file);
      return JSON.stringify(file);
    };

    for (const [what, json] of Object.entries({
      "a version of evidence": changed("day", (file) => (file.version = 6)),
      "a kind of evidence": changed("day", (file) => (file.kind = "lottery")),
      "a version of the draw": changed("day", (file) => Object.assign(file.draws[0], { drawVersion: 3, state: 0 })),
    }))
      it(`cannot be made for ${what}, which is not called damaged`, () => {
        const error = expect(() => readEvidence(json)).to.throw(InputError, /Upgrade drawproof to read it\.$/);
        error.that.includes({ exitCode: 3 });
      });

    for (const [what, json] of Object.entries({
      "a version of the tape": changed(
        "tape",
        (file) => (file.chunks[0] = file.chunks[0].replace('"version":1', '"version":3')),
      ),
      "a build of the contracts": changed("event", (file) => (file.code = file.code.replace(/^0x60/, "0x61"))),
    }))
      it(`is incomplete for ${what}, and says to upgrade`, () => {
        const evidence = readEvidence(json);
        const { verdict, reason } = checkEvidence({ ...evidence, checksum: checksumOf(evidence) });
        expect(verdict).to.equal("incomplete");
        expect(reason).to.match(/upgrade drawproof/i);
      });
  });
});
