import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { expect } from "chai";
import { keccak256 } from "ethers";
import { fileOf } from "../../src/commitment/commit.js";
import { fingerprintOf, parseFingerprint } from "../../src/commitment/rules/fingerprint.js";
import { hashWords, hexWords } from "../../src/core/words.js";
import {
  checkEvidence,
  commitDraw,
  finishDraw,
  formatEvidence,
  readEvidence,
  registerFormat,
} from "../../src/index.js";
import { KEYS, timeOfRound } from "../../src/randomness/drand/rules/networks.js";
import { localBeacon } from "../../src/randomness/drand/rules/signature.js";
import { checksumOf } from "../../src/registry/protocols.js";
import { REAL_BEACONS, relays, settableClock } from "../support/drand.js";
import { inProcess } from "../support/in-process.js";
import { failureOf, root, scratchFolder } from "../support/process.js";

const draw = inProcess("draw");

const pick = {
  name: "pick",
  version: 1,
  input: { encode: (names) => names.join("\n"), decode: (text) => text.trim().split(/\r?\n/) },
  result: { encode: String },
  compute: (names, word) => Number(word % BigInt(names.length)),
  tables: (names, index) => [{ title: "Winner", header: ["Name"], rows: [[names[index]]] }],
  json: (names, index) => ({ winner: names[index] }),
};
const NAMES = Array.from({ length: 1_000 }, (_, index) => `Zoë ${index}`);

describe("a fingerprint", () => {
  const digests = Array.from({ length: 8 }, (_, seed) => `0x${hexWords([seed === 0 ? 0n : hashWords(seed)])}`);

  it("is read however it is typed, and from a whole digest", () => {
    for (const digest of digests) {
      const fingerprint = fingerprintOf(digest);
      expect(fingerprint).to.match(/^(\w{4}-){6}\w{4}$/);
      const sloppy = ` ${fingerprint.toLowerCase().replaceAll("0", "o").replaceAll("1", "l").replaceAll("-", " – ")}\n`;
      for (const typed of [sloppy, fingerprint.replaceAll("-", ""), digest])
        expect(parseFingerprint(typed)).to.equal(fingerprint);
    }
  });

  it("is refused, and not taken for another, with any one character wrong or any two neighbours swapped", () => {
    const letters = [...fingerprintOf(digests[1]).replaceAll("-", "")];
    const slips = letters.flatMap((letter, at) => [
      ...[..."0123456789ABCDEFGHJKMNPQRSTVWXYZ"].map((other) => letters.with(at, other)),
      at === 0 ? letters : letters.with(at - 1, letter).with(at, letters[at - 1]),
    ]);
    for (const slip of slips.map((each) => each.join("")).filter((each) => each !== letters.join("")))
      expect(() => parseFingerprint(slip), slip).to.throw(/typing error/);
    for (const typed of ["", letters.slice(1).join(""), "U".repeat(28), "A".repeat(1e6)])
      expect(() => parseFingerprint(typed)).to.throw(/28 letters and digits/);
  });

  it("has the first 130 bits of its digest", () => {
    const [same, other] = [125n, 126n].map((bit) => fingerprintOf(`0x${hexWords([BigInt(digests[1]) ^ (1n << bit)])}`));
    expect([same, other].map((each) => each === fingerprintOf(digests[1]))).to.deep.equal([true, false]);
  });
});

describe("a draw with no chain", () => {
  const [file, setClock, relay, [, beacon]] = [scratchFolder(), settableClock(), relays(), REAL_BEACONS];
  const [{ round }, due] = [beacon, timeOfRound(beacon.round)];
  let unregister, usualFetch;
  before(() => {
    unregister = registerFormat(pick);
    usualFetch = globalThis.fetch;
    globalThis.fetch = (url, options) => (expect(url).to.match(/^http:\/\/127\.0\.0\.1:/), usualFetch(url, options));
  });
  after(() => {
    unregister();
    globalThis.fetch = usualFetch;
  });

  function commit(options = {}) {
    setClock(due - 60);
    return commitDraw(pick, NAMES, { round, title: "Prize", ...options });
  }
  const finished = () => finishDraw(commit(), { beacon });
  const codesOf = ({ cautions }) => cautions.map(({ code }) => code);

  it("has the digest and the word that the docs give, on a real beacon", async () => {
    const sha = (text) => createHash("sha256").update(text).digest("hex");
    const lines = [
      "drawproof commitment 1",
      KEYS.quicknet.publicKey,
      round,
      "pick",
      1,
      sha("Prize"),
      sha(NAMES.join("\n")),
    ];
    const digest = sha(lines.join("\n"));
    const word = BigInt(keccak256(`0x${beacon.randomness}${digest}`));
    const { commitment, tables } = checkEvidence(await finished());
    expect(commitment).to.deep.include({ digest: `0x${digest}`, word, result: { winner: NAMES[word % 1_000n] } });
    expect(tables[0].rows).to.deep.equal([[NAMES[word % 1_000n]]]);
  });

  it("says whether a fingerprint was given, and until when it counts", async () => {
    const evidence = await finished();
    const [without, given] = [
      checkEvidence(evidence),
      checkEvidence(evidence, "file", { fingerprint: evidence.fingerprint }),
    ];
    expect([without.verdict, codesOf(without), given.verdict, codesOf(given)]).to.deep.equal([
      "verified",
      ["no-fingerprint"],
      "verified",
      [],
    ]);
    expect(without.scope).to.contain("NO FINGERPRINT was given");
    expect(given.scope).to.contain("threshold").and.contain("if you saw it before 2025-08-14T12:59:45Z");
  });

  it("is a mismatch for the player if it was made again, with any other input, title, round or beacon", async () => {
    const { fingerprint, ...first } = commit();
    for (const change of [{ input: "Zoë 1" }, { title: "Prize " }, { round: 1000 }, { network: "local" }]) {
      const again = fileOf({ ...first, ...change });
      const real = REAL_BEACONS.find((each) => each.round === again.round);
      const evidence = await finishDraw(again, { beacon: change.network ? localBeacon(round) : real });
      expect(checkEvidence(evidence).verdict).to.equal("verified");
      expect(checkEvidence(evidence, "file", { fingerprint })).to.include({
        verdict: "mismatch",
        code: "fingerprint.other-fingerprint",
      });
    }
  });

  it("stops verifying when any value is changed, also with a new checksum", async () => {
    const evidence = await finished();
    const changes = {
      ...{ fingerprint: commit({ title: "" }).fingerprint, title: "Other", network: "local", round: round + 1 },
      ...{ input: `${evidence.input}\nMe`, signature: REAL_BEACONS[0].signature, result: `1${evidence.result}` },
      draw: { name: "swiss", version: 1 },
    };
    expect(["format", "version", "kind", "checksum", ...Object.keys(changes)]).to.have.members(Object.keys(evidence));
    for (const [field, value] of Object.entries(changes)) {
      const changed = { ...evidence, [field]: value };
      for (const checksum of [evidence.checksum, checksumOf(changed)])
        expect(checkEvidence({ ...changed, checksum }).verdict, field).to.equal("mismatch");
    }
  });

  it("is incomplete until it is finished, and for a format that is not known", async () => {
    expect(checkEvidence(commit())).to.include({ verdict: "incomplete", code: "proof.under-way" });
    const later = fileOf({ ...commit(), draw: { name: "pick", version: 2 } });
    expect(checkEvidence(later)).to.include({ verdict: "incomplete", code: "commitment.unknown-version" });
    expect((await failureOf(finishDraw(later, { beacon }))).exitCode).to.equal(3);
  });

  it("takes the first round from its time on, and refuses one that is public, far off or by a reset clock", () => {
    expect([due - 2, due, due + 1].map((at) => commit({ round: undefined, at }).round - round)).to.deep.equal([
      0, 0, 1,
    ]);
    expect(() => commit({ round: round - 20 })).to.throw(/public already\. This machine's clock says 2025-08-14T12:58/);
    expect(() => commit({ round: undefined, at: 1_000 * due })).to.throw(/over 400 days ahead/);
    expect(() => commit({ at: due })).to.throw(/one of the two/);
    expect(() => commit({ title: "é".repeat(65) })).to.throw(/128 bytes/);
    setClock(86_400);
    expect(() => commitDraw(pick, NAMES, { round })).to.throw(/clock says 1970-01-02/);
  });

  it("is not committed if its format would fail after the word", () => {
    setClock(due - 60);
    expect(() => commitDraw(pick, [" Ada"], { round })).to.throw(/does not read back/);
    expect(() => commitDraw(pick, ["\ud800"], { round })).to.throw(/not valid Unicode/);
  });

  it("is not finished if it is damaged, which a new checksum would hide", async () => {
    for (const change of [{ title: "Other" }, { checksum: `0x${"0".repeat(64)}` }])
      expect((await failureOf(finishDraw({ ...commit(), ...change }, { beacon }))).message).to.contain(
        "changed or damaged",
      );
  });

  describe("by its commands", () => {
    const input = () => file("names.txt", `\ufeff${NAMES.join("\r\n")}\r\n`);

    it("is committed, finished from a file and verified with no network", async () => {
      const out = file("prize.json");
      setClock(due - 60);
      const committed = await draw("pick", input(), { commit: out, at: "2025-08-14T14:59:45+02:00", title: "Prize" });
      expect(committed).to.include({ round, fingerprint: commit().fingerprint });
      expect((await failureOf(draw("pick", input(), { commit: out, at: "1m" }))).message).to.contain("exists");
      const unfinished = readFileSync(out, "utf8");

      setClock(due + 60);
      for (const [wrong, message] of [
        [REAL_BEACONS[0], /is of round 1000/],
        [localBeacon(round), /not valid/],
      ])
        expect(
          (await failureOf(draw("finish", out, { beacon: file("wrong.json", JSON.stringify(wrong)) }))).message,
        ).to.match(message);
      expect(readFileSync(out, "utf8")).to.equal(unfinished);

      const done = await draw("finish", out, { beacon: file("beacon.json", JSON.stringify(beacon)) });
      expect(done).to.include({ verdict: "verified", exitCode: 0, note: undefined, winner: done.tables[0].rows[0][0] });
      expect(done.commitment.digest).to.equal(committed.commitment);
      expect(readFileSync(out, "utf8")).to.equal(formatEvidence(await finished()));
      expect(await draw("finish", out)).to.include({ verdict: "verified", winner: done.winner });
      expect((await draw("verify", out, { fingerprint: committed.fingerprint.toLowerCase() })).text).to.not.contain(
        "NO FINGERPRINT",
      );
    });

    it("waits for its round at a relay, and is marked LOCAL on the local beacon", async () => {
      const out = file("local.json");
      await draw("pick", input(), { commit: out, at: "2s", drand: "local" });
      expect((await failureOf(draw("finish", out))).message).to.contain("Give --relay URL");
      const done = await draw("finish", out, { relay: await relay.honest() });
      expect(done).to.include({ verdict: "verified", oracle: "local" });
      expect(done.text).to.contain("with the LOCAL beacon").and.contain("LOCAL ORACLE");
    });

    it("names the clock if a beacon is out before it should be", async () => {
      const out = file("early.json", formatEvidence(commit()));
      const { note } = await draw("finish", out, { beacon: file("beacon.json", JSON.stringify(beacon)) });
      expect(note).to.match(/^This machine's clock says .* behind/);
    });

    it("gives the time in the organiser's zone, and says how to write one", async () => {
      const { TZ } = process.env;
      const out = file("zoned.json");
      process.env.TZ = "Europe/Berlin";
      try {
        for (const [at, written] of [
          ["2030-01-31 18:00", "2030-01-31T18:00+01:00"],
          ["2030-07-31T18:00:30", "2030-07-31T18:00:30+02:00"],
        ])
          expect((await failureOf(draw("pick", input(), { commit: out, at }))).message).to.contain(`write ${written}.`);
        setClock(Date.parse("2030-01-31T12:00Z") / 1_000);
        expect((await draw("pick", input(), { commit: out, at: "2030-01-31T18:00+01:00" })).text)
          .to.contain("before 2030-01-31T17:00:00Z")
          .and.match(/Here that is 31 Jan 2030.* 18:00:00 CET/);
      } finally {
        if (TZ === undefined) delete process.env.TZ;
        else process.env.TZ = TZ;
      }
    });

    it("refuses flags that do not go together, and writes nothing", async () => {
      const out = file("never.json");
      for (const [flags, message] of [
        [{ commit: out }, /Say when to draw/],
        [{ commit: out, at: "1m", round: 5 }, /Leave out --at/],
        [{ commit: out, at: "2030-01-31T18:00" }, /with its zone/],
        [{ commit: out, at: "1m", word: 5 }, /Leave out --word/],
        [{ commit: out, at: 30 }, /such as 30s/],
        [{ commit: out, round: 5 }, /public already/],
        [{ word: 5, at: "1m" }, /Leave out --at/],
      ])
        expect((await failureOf(draw("pick", input(), flags))).message).to.match(message);
      expect((await failureOf(draw("finish", input()))).message).to.contain("Give the file that --commit wrote");
      const ofAChain = `${root}/test/samples/evidence-v5-day.json`;
      expect((await failureOf(draw("finish", ofAChain))).message).to.contain("no commitment");
      expect((await failureOf(draw("verify", ofAChain, { fingerprint: "x" }))).message).to.contain(
        "Leave out --fingerprint",
      );
      expect(existsSync(out)).to.equal(false);
    });
  });

  it("verifies as it was stored", () => {
    const evidence = readEvidence(readFileSync(`${root}/test/samples/evidence-v5-commitment.json`, "utf8"));
    expect(checkEvidence(evidence, "file", { fingerprint: "QTKX-1ZSS-E95N-TCM0-XSC3-BCA7-66KH" })).to.deep.include({
      verdict: "verified",
      cautions: [],
    });
  });
});
