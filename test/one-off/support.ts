import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect } from "chai";
import { prepareDraw } from "../../src/index.js";
import { failureOf } from "../support/process.js";

export const bytesOf = (text) => new TextEncoder().encode(text);

export const FOOTBALL = { size: 4, potColumn: "pot", apart: "confederation", limit: "confederation=UEFA:1-2" };
export const CUP = readFileSync("docs/cup.csv", "utf8");

/** Reads a list for a format. It also holds each input to reading back from its spelling. */
export function readerOf(format) {
  async function read(text, chosen = {}, options = {}) {
    const notes = [];
    const bytes = typeof text === "string" ? bytesOf(text) : text;
    const input = await prepareDraw(format, bytes, chosen, { onNote: (note) => notes.push(note), ...options });
    const spelled = format.input.encode(input);
    if (format.input.encode(format.input.decode(spelled)) !== spelled)
      throw new Error(`${spelled} does not read back.`);
    return { ...input, input, notes: notes.join("\n") };
  }
  return { read, refusal: (...given) => failureOf(read(...given)) };
}

/** The stream as the docs give it, a bit at a time. */
export function referenceStream(word) {
  let [bits, blocks] = ["", 0];
  function below(bound) {
    const width = BigInt(bound) === 1n ? 0 : (BigInt(bound) - 1n).toString(2).length;
    while (bits.length < width) {
      const fields = word.toString(16).padStart(64, "0") + (blocks++).toString(16).padStart(16, "0");
      const block = createHash("sha256").update("drawproof stream 1").update(fields, "hex").digest("hex");
      bits += BigInt(`0x${block}`).toString(2).padStart(256, "0");
    }
    const number = BigInt(`0b0${bits.slice(0, width)}`);
    bits = bits.slice(width);
    return number < bound ? number : below(bound);
  }
  return below;
}

/** Hardhat's `closeTo` takes only whole numbers. */
export function expectNear(actual, wanted, margin) {
  expect(Math.abs(actual - wanted) <= margin, `${actual} is within ${margin} of ${wanted}`).to.equal(true);
}

export const idsTo = (count) => Array.from({ length: count }, (_, index) => String(index + 1));

export const HOSTILE = ["=HYPERLINK(1)", "<script>alert(1)</script>", "\u001b[2JEve", '"><img src=x>'];

export const hostileList = [
  "name,club",
  ...HOSTILE.map((name, row) => `"${name.replaceAll('"', '""')}",<i>${row % 2}`),
].join("\n");

export const LIST = [
  "id,name,club,pot,tickets",
  ...[..."ABCDEFGHIJ"].map((name, row) => `${row + 1},${name}é,c${row % 4},${row % 2},${row}.5`),
].join("\n");

/** Each with the field of its result. */
export const DRAWS = [
  ["raffle", "winners", { winners: 3, reserves: 1, weightColumn: "tickets" }],
  ["groups", "groups", { count: 3, potColumn: "pot", apart: "club", limit: "club=c0:1-1", fix: "2=B" }],
  ["bracket", "slots", { seeds: 4, apart: "club" }],
  ["pair", "matches", { apart: "club" }],
];
