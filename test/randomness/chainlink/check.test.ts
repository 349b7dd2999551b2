import { expect } from "chai";
import { id, ZeroHash } from "ethers";
import { toJson } from "../../../src/files/json.js";
import { checkProof } from "../../../src/index.js";
import { LOCAL_KEY_HASH, LOCAL_SECRET_KEY } from "../../../src/randomness/chainlink/vrf/local-key.js";
import { coordinates, field, keyHashOf, Point } from "../../../src/randomness/chainlink/vrf/proof.js";
import { prove, publicKeyOf } from "../../../src/randomness/chainlink/vrf/prove.js";
import { drawproof, scratchFolder } from "../../support/process.js";
import { drawproofHere } from "../../support/program.js";

const blockHash = id("a block");
const proof = prove(LOCAL_SECRET_KEY, 7n, blockHash);
const { word } = checkProof(proof, blockHash);

describe("a VRF proof", () => {
  it("is under the key hash that is written out for the local key", () => {
    expect(keyHashOf(publicKeyOf(LOCAL_SECRET_KEY))).to.equal(LOCAL_KEY_HASH);
    expect(checkProof(proof, blockHash)).to.include({ valid: true, reason: null, keyHash: LOCAL_KEY_HASH });
  });

  it("fails for another block hash", () => {
    expect(checkProof(proof, ZeroHash)).to.include({ valid: false, word: null });
  });

  for (const [name, value] of Object.entries(proof)) {
    it(`fails, and does not throw, with another ${name}`, () => {
      const others = Array.isArray(value)
        ? [coordinates(Point.BASE), [value[0], field.neg(value[1])], [value[0] + 1n, value[1]], [0n, 0n]]
        : typeof value === "string"
          ? [`0x${"0".repeat(40)}`, `0x${"1".repeat(40)}`]
          : [0n, value + 1n, 2n ** 256n - 1n];
      for (const other of others)
        expect(checkProof({ ...proof, [name]: other }, blockHash)).to.include({ valid: false, word: null });
    });
  }

  it("cannot be given another word by someone who lacks the key", () => {
    const ofAnotherKey = prove(LOCAL_SECRET_KEY + 1n, 7n, blockHash);
    expect(checkProof({ ...ofAnotherKey, pk: proof.pk }, blockHash).valid).to.equal(false);
    expect(checkProof(ofAnotherKey, blockHash).keyHash).to.not.equal(LOCAL_KEY_HASH);
  });
});

describe("drawproof proof", () => {
  const file = scratchFolder();
  const clean = toJson({ blockHash, proof });
  const check = (content) => drawproofHere("proof", file("proof.json", content), "--json");

  it("gives the same word however the file was saved", async () => {
    for (const content of [
      clean,
      `\ufeff[${JSON.stringify(JSON.parse(clean), null, 2).replaceAll("\n", "\r\n")}]`,
      Buffer.from(`\ufeff${clean}`, "utf16le"),
      clean.replace(/"(\d+)"/g, "$1"),
      clean.replace(/"(\d+)"/g, (_, digits) => `"0x${BigInt(digits).toString(16)}"`),
    ]) {
      const { code, json } = await check(content);
      expect([code, json().valid, json().word]).to.deep.equal([0, true, String(word)]);
    }
  });

  it("exits with 1 for an altered proof, and for a true one beside a false word", async () => {
    for (const claim of [
      { blockHash, proof: { ...proof, s: proof.s + 1n } },
      { blockHash, proof, word: word + 1n },
      { blockHash, proof, keyHash: ZeroHash },
    ]) {
      const { code, json } = await check(toJson(claim));
      expect([code, json().valid, json().word]).to.deep.equal([1, false, null]);
    }
  });

  it("says that the key is not Chainlink's", async () => {
    expect((await drawproof("proof", file("proof.json", clean))).stdout).to.match(/^VALID.*NOT one that Chainlink/s);
  });

  it("exits with 2 and names what is wrong with the file", async () => {
    for (const [content, cause] of [
      [clean.slice(0, 500), "cut short"],
      [toJson({ blockHash, proof: { ...proof, c: 2n ** 256n } }), "proof.c is missing or malformed"],
      [toJson({ proof }), "blockHash is missing"],
      [`[${clean},${clean}]`, "a list of 2"],
    ]) {
      const { code, json } = await check(content);
      expect(code).to.equal(2);
      expect(json().error.message).to.contain(cause);
    }
  });
});
