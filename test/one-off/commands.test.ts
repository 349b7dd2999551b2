import { existsSync, readFileSync } from "node:fs";
import { expect } from "chai";
import { parse as parseCsv } from "csv-parse/sync";
import { digestOf } from "../../src/commitment/rules/commitment.js";
import { checkEvidence, DrawproofError, readEvidence } from "../../src/index.js";
import { timeOfRound } from "../../src/randomness/drand/rules/networks.js";
import { checksumOf } from "../../src/registry/protocols.js";
import { REAL_BEACONS, settableClock } from "../support/drand.js";
import { inProcess } from "../support/in-process.js";
import { drawproof, failureOf, scratchFolder } from "../support/process.js";
import { expectNear, DRAWS, HOSTILE, hostileList, LIST } from "./support.js";

/** The value, with each thing in it changed in turn. */
function* changesOf(value) {
  if (typeof value === "string") yield value.replace(/.$|^$/, (last) => (last === "1" ? "2" : "1"));
  else if (typeof value === "number") yield value + 1;
  else if (typeof value === "boolean" || value === null) yield value === null ? 0 : !value;
  else if (Array.isArray(value)) {
    yield value.length > 0 ? value.slice(1) : ["1"];
    for (const [index, item] of value.entries())
      for (const changed of changesOf(item)) yield value.with(index, changed);
  } else
    for (const [key, item] of Object.entries(value))
      for (const changed of changesOf(item)) yield { ...value, [key]: changed };
}

describe("a one-off draw", () => {
  const [file, setClock, [, beacon]] = [scratchFolder(), settableClock(), REAL_BEACONS];
  const offline = inProcess("draw", () => ({ rpc: { request: () => expect.fail("It asked a node.") } }));
  const list = () => file("list.csv", LIST);
  let commitments = 0;

  async function commit(name, flags, path = list()) {
    setClock(timeOfRound(beacon.round) - 60);
    const out = file(`${commitments++}.json`);
    return { out, ...(await offline(name, path, { ...flags, commit: out, round: beacon.round, title: "Cup" })) };
  }
  const finish = (out, flags) =>
    offline("finish", out, { beacon: file("beacon.json", JSON.stringify(beacon)), ...flags });

  for (const [name, field, flags] of DRAWS) {
    it(`${name} is unproven offline, and the same as with a commitment that has that word`, async () => {
      const { out, fingerprint, commitment } = await commit(name, flags);
      const before = await offline("verify", out, { player: "ce" });
      expect([before.verdict, before.tables.at(-1).rows[0].slice(0, 2)]).to.deep.equal(["incomplete", ["3", "Cé"]]);

      const finished = await finish(out, { fingerprint });
      expect([finished.verdict, finished.commitment.digest]).to.deep.equal(["verified", commitment]);
      const drawn = await offline(name, list(), { ...flags, word: finished.commitment.word });
      expect([drawn[field], drawn.proven]).to.deep.equal([finished[field], false]);
      expect(drawn.text).to.contain("UNPROVEN");

      const { tables, cautions, entrant } = await offline("verify", out, { fingerprint, player: "3" });
      expect([tables.at(-1).rows[0][0], cautions]).to.deep.equal(["Cé (3)", []]);
      expect(tables.at(-1).rows[0][2]).to.match(/\d%/);
      expect([entrant[0].id, entrant[0].odds > 0]).to.deep.equal(["3", true]);
      expect((await offline("verify", out, { fingerprint, player: "Zed" })).text).to.contain("PLAYER NOT FOUND");
      for (const format of ["csv", "html"]) expect((await finish(out, { format })).text).to.contain("é");
      expect((await finish(out, { format: "html" })).text).to.contain(fingerprint);
    });

    it(`${name} keeps names as text in a terminal, a sheet and a page`, async () => {
      const own = { raffle: { winners: 4 }, groups: { count: 2, apart: "club" } }[name] ?? { apart: "club" };
      const shown = async (format) =>
        (await offline(name, file("hostile.csv", hostileList), { ...own, word: 1, format, title: "<u>" })).text;
      expect(await shown("table"))
        .to.contain("\\u001b[2JEve")
        .and.not.contain("\u001b");
      expect(parseCsv(await shown("csv")).flat()).to.include.members([`'${HOSTILE[0]}`, ...HOSTILE.slice(1)]);
      expect(await shown("html"))
        .to.contain("&#60;script&#62;")
        .and.not.match(/<(script|img|i|u)\b/);
    });

    it(`${name}'s stored sample stops verifying if any value in it is changed, also under a new checksum`, () => {
      const honest = JSON.parse(readFileSync(`test/samples/evidence-v5-${name}.json`, "utf8"));
      const inside = (key) =>
        [...changesOf(JSON.parse(honest[key]))].map((value) => ({ ...honest, [key]: JSON.stringify(value) }));
      function verdictOf(forged) {
        try {
          return checkEvidence(readEvidence(JSON.stringify(forged))).verdict;
        } catch (error) {
          if (error instanceof DrawproofError) return "refused";
          throw error;
        }
      }
      expect(verdictOf(honest)).to.equal("verified");
      expect([...changesOf(honest)].map(verdictOf)).to.not.include("verified");
      // Each check of a beacon takes a pairing, so most inputs are held to the digest alone.
      expect(inside("input").map(digestOf)).to.not.include(digestOf(honest));
      const forgeries = [...inside("input").filter((_, index) => index % 12 === 0), ...inside("result").slice(0, 4)];
      expect(new Set(forgeries.map((forged) => verdictOf({ ...forged, checksum: checksumOf(forged) })))).to.deep.equal(
        new Set(["mismatch"]),
      );
    });
  }

  it("shows the whole list to whoever asks, before the draw and after", async () => {
    const { out, text } = await commit("raffle", { weightColumn: "tickets" });
    expect(text).to.contain("begins: Aé (1); Bé (2); Cé (3)");
    const list = async () => (await offline("verify", out, { entrants: true })).tables.at(-1).rows;
    const before = await list();
    await finish(out);
    expect([before.length, before[9], await list()]).to.deep.equal([10, ["10", "Jé", "9.5"], before]);
  });

  it("refuses a second list of those to leave out, and does not drop the first", async () => {
    const { code, stderr } = await drawproof("raffle", list(), "--exclude", "a", "--exclude", "b", "--word", 1);
    expect([code, stderr.includes("takes one value")]).to.deep.equal([2, true]);
  });

  it("commits nothing that could fail after its word", async () => {
    for (const [name, flags, exitCode] of [
      ["raffle", { winners: 11 }, 2],
      ["groups", { count: 2, apart: "club" }, 1],
      ["bracket", { seeds: 11 }, 2],
    ]) {
      expect((await failureOf(commit(name, flags))).exitCode).to.equal(exitCode);
      expect(existsSync(file(`${commitments - 1}.json`))).to.equal(false);
    }
  });

  it("prints no result of a file that does not verify, and never writes over the commitment", async () => {
    const { out } = await commit("raffle", {});
    expect((await failureOf(finish(out, { out }))).message).to.contain("would destroy");
    await finish(out);
    const forged = JSON.parse(readFileSync(out, "utf8"));
    const sheet = file("forged.html");
    const { exitCode } = await finish(file("forged.json", JSON.stringify({ ...forged, title: "Other" })), {
      out: sheet,
    });
    expect([exitCode, existsSync(sheet)]).to.deep.equal([1, false]);
  });

  it("gives the odds in place of a draw, with a heat map", async () => {
    const odds = (flags) =>
      offline("groups", file("hostile.csv", hostileList), { count: 2, apart: "club", odds: 400, ...flags });
    const { odds: pairs, draws, text } = await odds({ format: "html" });
    expect([pairs.length, draws]).to.deep.equal([4, 400]);
    for (const { probability, margin } of pairs) expectNear(probability, 0.5, 2 * margin);
    expect([text.match(/background:hsl/g).length, text.match(/class="never"/g).length]).to.deep.equal([8, 4]);
    expect(text)
      .to.contain("400 simulated draws")
      .and.not.match(/<(script|img|i)\b/);
    for (const flags of [{ word: 1 }, { commit: file("no.json") }])
      expect((await failureOf(odds(flags))).message).to.contain("makes no draw");
  });
});
