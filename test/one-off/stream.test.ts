import { expect } from "chai";
import * as fc from "fast-check";
import { range } from "../../src/core/list.js";
import { formatChance, marginOf } from "../../src/one-off/rules/odds.js";
import { Stream } from "../../src/one-off/rules/stream.js";
import { expectNear, referenceStream } from "./support.js";

describe("the hash stream", () => {
  it("gives the numbers that the docs give", () => {
    const stream = new Stream(42n);
    expect([stream.below(10), stream.below(1_000), stream.bigBelow(2n ** 70n)]).to.deep.equal([
      4,
      557,
      1025711543606186720200n,
    ]);
  });

  it("equals its definition, for bounds of any size in any mix", () => {
    const bound = fc.oneof(
      fc.integer({ min: 1, max: 2 ** 24 }),
      fc.constantFrom(1, 2, 3, 255, 256, 257, 2 ** 24, 1n, 2n ** 24n + 1n, 2n ** 256n),
      fc.bigInt({ min: 1n, max: 2n ** 400n }),
    );
    fc.assert(
      fc.property(fc.bigInt({ min: 0n, max: 2n ** 256n - 1n }), fc.array(bound, { minLength: 30 }), (word, bounds) => {
        const [stream, reference] = [new Stream(word), referenceStream(word)];
        const drawn = bounds.map((each) =>
          typeof each === "bigint" ? stream.bigBelow(each) : BigInt(stream.below(each)),
        );
        expect(drawn).to.deep.equal(bounds.map(reference));
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  it("depends on each of the word's 256 bits", () => {
    const words = [0n, ...range(256).map((bit) => 1n << BigInt(bit))];
    expect(new Set(words.map((word) => new Stream(word).shuffle(range(30)).join())).size).to.equal(257);
  });

  it("refuses a word or a bound that is none", () => {
    for (const word of [-1n, 2n ** 256n]) expect(() => new Stream(word)).to.throw("from 0 to 2^256 - 1");
    for (const bound of [0, NaN, 2 ** 24 + 1]) expect(() => new Stream(0n).below(bound)).to.throw(RangeError);
    expect(() => new Stream(0n).bigBelow(0n)).to.throw(RangeError);
  });
});

describe("a chance", () => {
  it("is 100% or 0% only if it is certain", () => {
    expect([1, 0.99999, 0.125, 0.0004, 1e-9, 0].map((chance) => formatChance(chance))).to.deep.equal([
      ...["100%", "over 99.9%", "12.5%", "0.04% (1 in 2,500)", "0.0000001% (1 in 1,000,000,000)", "0%"],
    ]);
  });

  it("has the wider side of Wilson's interval for its margin, also where it was never seen", () => {
    // The intervals of 0 and of 20 in 100 are 0 to 0.0370, and 0.1334 to 0.2888.
    expectNear(marginOf(0, 100), 0.037, 1e-4);
    expectNear(marginOf(0.2, 100), 0.0888, 1e-4);
  });
});
