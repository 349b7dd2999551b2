import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { base32nopad } from "@scure/base";
import { expect } from "chai";
import { seeded } from "../../scripts/support/seeded.js";
import { fileOf } from "../../src/commitment/commit.js";
import { isDrawLink, NEW_DRAW } from "../../web/draws/address.js";
import { expectLinksFile, MAX_WHOLE_LINK, readDrawLink, writeDrawLink } from "../../web/draws/link.js";
import { failureOf } from "../support/process.js";

const PAGE = "https://example.org/";
const DAMAGED = "This link was cut short or changed";
const HEAD = '["raffle",1,"quicknet",1000,"Spring",null]';

const commitment = (input, title = "Spring") => ({
  ...{ draw: { name: "raffle", version: 1 }, network: "quicknet", round: 1_000 },
  ...{ title, input },
});
const noise = (random, length) =>
  Array.from({ length }, () => [...'abcxyz0189 \n\r"\\é漢😀\u2028\ufeff'][Math.floor(20 * random())]).join("");
const hashOf = async (...args) => (await writeDrawLink(PAGE, ...args)).url.slice(PAGE.length);
const refusalOf = async (hash) => (await failureOf(readDrawLink(hash))).message;

/** As docs/page.md has it, with Node's own parts. */
function byTheManual(fingerprint, contents, version = 1) {
  const link = `#draw=${version}.${fingerprint}.${base32nopad.encode(deflateRawSync(contents))}`;
  return link + base32nopad.encode(createHash("sha256").update(link).digest().subarray(0, 5));
}

describe("a draw's link", () => {
  const [short, long] = [commitment("Ada,Bao"), commitment(noise(seeded(1), 5_000))];
  const { fingerprint } = fileOf(short);

  it("opens as it was stored in version 1", async () => {
    const [whole, apart] = readFileSync("test/samples/link-v1.txt", "utf8").trim().split(/\r?\n/);
    const ids = ["Ada", "Bao", "Chloé", "Dmitri", "Ebele", "Farid", "Greta", "Hiro"];
    const input = JSON.stringify({ winners: 3, reserves: 0, ids, names: null, weights: null, excluded: [] });
    expect(await readDrawLink(new URL(whole).hash)).to.deep.equal({
      ...commitment(input, "Spring giveaway"),
      fingerprint: "5REF-8332-S4TJ-CV1N-VZXA-98G9-H6DX",
    });
    expect(await readDrawLink(new URL(apart).hash)).to.deep.equal({
      ...{ draw: { name: "raffle", version: 1 }, network: "quicknet", round: 1_000, title: "Airdrop" },
      ...{ fingerprint: "39AA-V4EF-KRKR-VC9N-0JGF-Q6KZ-WKCM", relay: "https://relay.example.org" },
    });
  });

  it("gives back any commitment, whole while it fits, in characters that chat apps leave alone", async () => {
    const [random, kinds] = [seeded(2), new Set()];
    for (let length = 0; length < 3_000; length += 50) {
      const { input, ...claimed } = commitment(noise(random, length), noise(random, 20));
      const { url, isWhole } = await writeDrawLink(PAGE, { ...claimed, input });
      expect(url.slice(PAGE.length)).to.match(/^#draw=1\.[0-9A-Z-]{34}\.[A-Z2-7]+$/);
      expect(url.length).to.be.at.most(MAX_WHOLE_LINK);
      expect(await readDrawLink(new URL(url).hash)).to.deep.equal({
        ...{ ...claimed, fingerprint: fileOf({ ...claimed, input }).fingerprint },
        ...(isWhole && { input }),
      });
      kinds.add(isWhole);
    }
    expect(kinds.size).to.equal(2);
  });

  it("knows every truncation and every changed character", async () => {
    for (const hash of [await hashOf(short), await hashOf(long)])
      for (let place = 1; place < hash.length; place++) {
        const [before, after] = [hash.slice(0, place), hash.slice(place + 1)];
        const changes = ["", "A", "2", "a", ".", "&"].filter((char) => char !== hash[place]);
        for (const broken of [...(place > 1 ? [before] : []), ...changes.map((char) => before + char + after)]) {
          expect(isDrawLink(broken), broken).to.equal(true);
          expect(await refusalOf(broken), broken).to.include(DAMAGED);
        }
      }
  });

  it("is not confused with the page's other links, and survives the end of a sentence", async () => {
    const others = ["", "#", NEW_DRAW, "#day=3", `#fingerprint=${fingerprint}`, "#example=day&player=draw"];
    expect(others.filter(isDrawLink)).to.deep.equal([]);
    expect(await readDrawLink(`${await hashOf(short)}).`)).to.include({ input: short.input });
  });

  it("refuses what a forger has given a new check", async () => {
    expect(await readDrawLink(byTheManual(fingerprint, `${HEAD}\nAda,Bao`))).to.include({ input: "Ada,Bao" });
    const bomb = commitment("A".repeat(2 ** 21));
    for (const forged of [
      byTheManual(fingerprint, `${HEAD}\nAda,Eve`),
      byTheManual(fingerprint, `${HEAD.replace("1000", "1001")}\nAda,Bao`),
      byTheManual(fingerprint, HEAD.replace("1000", "1e300")),
      byTheManual(fingerprint, HEAD.replace("Spring", "\\ud800")),
      byTheManual(fingerprint, "{}"),
      byTheManual(fileOf(bomb).fingerprint, `${HEAD}\n${bomb.input}`),
      `#draw=1.${"A".repeat(2 ** 21)}`,
    ])
      expect(await refusalOf(forged)).to.include(DAMAGED);
    expect((await writeDrawLink(PAGE, bomb)).isWhole).to.equal(false);
    expect(await refusalOf(byTheManual(fingerprint, HEAD.replace("null", '"javascript:1"')))).to.include("http://");
    expect(await refusalOf(byTheManual(fingerprint, HEAD, 2))).to.include("needs a newer copy");
  });

  it("takes only its own file, and only if it has told the truth about it", async () => {
    const link = await readDrawLink(await hashOf(long));
    expect(() => expectLinksFile(link, long)).not.to.throw();
    expect(() => expectLinksFile(link, short)).to.throw("not the link's file");
    for (const claim of [{ title: "Autumn" }, { round: 2_000 }, { network: "local" }])
      expect(() => expectLinksFile({ ...link, ...claim }, long)).to.throw("This link was changed");
  });
});
