import { expect } from "chai";
import { AbiCoder, keccak256 } from "ethers";
import { CHAINS } from "../../../src/chain/networks.js";
import { faultOfBeacon } from "../../../src/index.js";
import { leastMargin } from "../../../src/randomness/drand/margins.js";
import { randomnessOf } from "../../../src/randomness/drand/rules/beacon.js";
import { firstRoundFrom, GENESIS, KEYS, timeOfRound } from "../../../src/randomness/drand/rules/networks.js";
import { keyInWords, localBeacon } from "../../../src/randomness/drand/rules/signature.js";
import { forgeriesOf, REAL_BEACONS, settableClock } from "../../support/drand.js";
import { inProcess } from "../../support/in-process.js";
import { failureOf, scratchFolder } from "../../support/process.js";

const draw = inProcess("draw");

describe("a beacon of drand", () => {
  const [file, setClock, [first, real]] = [scratchFolder(), settableClock(), REAL_BEACONS];
  const proof = (content, flags) =>
    draw(
      "proof",
      file("beacon.json", typeof content === "object" && !Buffer.isBuffer(content) ? JSON.stringify(content) : content),
      flags,
    );

  it("passes if it is quicknet's, and has the randomness that drand published", () => {
    for (const beacon of REAL_BEACONS)
      expect([faultOfBeacon(beacon), randomnessOf(beacon)]).to.deep.equal([null, beacon.randomness]);
  });

  for (const [name, { round, signature }] of Object.entries(forgeriesOf(real)))
    it(`fails with ${name}, also right after the true one`, async () => {
      expect(faultOfBeacon(real)).to.equal(null);
      expect(faultOfBeacon({ round, signature })).to.match(/^The signature is no/);
      expect(await proof({ round, signature })).to.include({ valid: false, exitCode: 1, randomness: null });
    });

  it("is of one network only", async () => {
    expect([faultOfBeacon(localBeacon(7), "local"), typeof faultOfBeacon(real, "local")]).to.deep.equal([
      null,
      "string",
    ]);
    expect((await proof(localBeacon(7))).reason).to.contain("It is the LOCAL beacon's");
    expect(await proof(localBeacon(7), { drand: "local" })).to.include({ valid: true, network: "local" });
  });

  it("has the key hash that is written out", () => {
    for (const [network, { keyHash }] of Object.entries(KEYS))
      expect(keccak256(AbiCoder.defaultAbiCoder().encode(["uint256[8]"], [keyInWords(network)]))).to.equal(keyHash);
  });

  it("is never one that is out before the time that is asked for", () => {
    expect([timeOfRound(1), timeOfRound(real.round)]).to.deep.equal([GENESIS, 1_755_176_385]);
    const rounds = [-5, 0, 1, 3, 4].map((offset) => firstRoundFrom(GENESIS + offset));
    expect(rounds).to.deep.equal([1, 1, 2, 2, 3]);
  });

  it("has a margin of a minute or more on any chain, and on a test network its main network's", () => {
    for (const id of [...Object.keys(CHAINS), 31_337, 999_999])
      expect(leastMargin(Number(id), "quicknet")).to.be.at.least(60);
    for (const [main, test] of [
      [1, 11_155_111],
      [8453, 84_532],
      [42_161, 421_614],
      [137, 80_002],
    ])
      expect(leastMargin(test, "quicknet")).to.equal(leastMargin(main, "quicknet"));
  });

  describe("in a file", () => {
    it("is the same however it was saved", async () => {
      const json = JSON.stringify(first, null, 2);
      const spellings = [
        `\ufeff${json.replaceAll("\n", "\r\n")}\r\n`,
        Buffer.from(`\ufeff${json}`, "utf16le"),
        `[${json}]`,
        { round: "1000", signature: ` 0x${first.signature.toUpperCase()}` },
      ];
      for (const content of spellings)
        expect(await proof(content)).to.include({
          valid: true,
          exitCode: 0,
          round: 1000,
          randomness: first.randomness,
        });
    });

    it("is no proof of another randomness beside it", async () => {
      expect(await proof({ ...first, randomness: real.randomness })).to.include({ valid: false, exitCode: 1 });
    });

    it("is refused by the field that is malformed", async () => {
      for (const [field, value] of [
        ["round", -1],
        ["round", 1.5],
        ["round", 2 ** 53],
        ["signature", "xyz"],
        ["signature", undefined],
      ])
        expect((await failureOf(proof({ ...first, [field]: value }))).message).to.contain(
          `${field} is missing or malformed`,
        );
    });

    it("names this machine's clock if it proves it slow", async () => {
      setClock(timeOfRound(real.round) - 3_600);
      expect((await proof(real)).note).to.match(
        /^This machine's clock says 2025-08-14T11:59:4\dZ.* at least 3\d{3} s behind/,
      );
    });
  });
});
