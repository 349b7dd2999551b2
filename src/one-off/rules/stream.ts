// The random numbers of a draw, from all 256 bits of its word. docs/one-off-draws.md describes them.
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { InputError } from "../../core/errors.js";
import { setWord } from "../../core/words.js";

const TAG = utf8ToBytes("drawproof stream 1");
const BLOCK_BYTES = 32;

/** As many as fit into a small integer beside the seven that may be left over. */
const MAX_BITS = 24;

/** The bits of SHA-256(tag, word, 0), SHA-256(tag, word, 1) and so on, each used once. */
export class Stream {
  /** How many have been hashed. */
  blocks = 0;
  private readonly message = concatBytes(TAG, new Uint8Array(32 + 8));
  private readonly fields = new DataView(this.message.buffer, TAG.length);
  private block: Uint8Array = new Uint8Array(0);
  private bytesUsed = BLOCK_BYTES;
  private spare = 0;
  private spareBits = 0;

  constructor(word: bigint) {
    if (word !== BigInt.asUintN(256, word)) throw new InputError("A word is a bigint from 0 to 2^256 - 1.");
    setWord(this.fields, 0, word);
  }

  /** From 0 to `bound` - 1, each as likely as any other: a number that is too large is thrown away, and not reduced. */
  below(bound: number): number {
    if (!(bound >= 1 && bound <= 2 ** MAX_BITS)) throw new RangeError(`No number can be drawn below ${bound}.`);
    const width = 32 - Math.clz32(bound - 1);
    for (;;) {
      const number = this.bits(width);
      if (number < bound) return number;
    }
  }

  /** The same for a bound of any size, and from the same bits. */
  bigBelow(bound: bigint): bigint {
    if (bound < 1n) throw new RangeError(`No number can be drawn below ${bound}.`);
    const width = bound === 1n ? 0 : (bound - 1n).toString(2).length;
    for (;;) {
      let number = 0n;
      for (let left = width; left > 0; left -= MAX_BITS) {
        const count = Math.min(left, MAX_BITS);
        number = (number << BigInt(count)) | BigInt(this.bits(count));
      }
      if (number < bound) return number;
    }
  }

  /** Fisher–Yates, from the front and in place. */
  shuffle<Item>(items: Item[]): Item[] {
    for (let place = 0; place < items.length; place++) {
      const other = place + this.below(items.length - place);
      const item = items[other] as Item;
      items[other] = items[place] as Item;
      items[place] = item;
    }
    return items;
  }

  private bits(count: number): number {
    while (this.spareBits < count) {
      if (this.bytesUsed === BLOCK_BYTES) this.nextBlock();
      this.spare = (this.spare << 8) | (this.block[this.bytesUsed++] as number);
      this.spareBits += 8;
    }
    this.spareBits -= count;
    const number = this.spare >> this.spareBits;
    this.spare &= (1 << this.spareBits) - 1;
    return number;
  }

  private nextBlock(): void {
    this.fields.setBigUint64(32, BigInt(this.blocks++));
    this.block = sha256(this.message);
    this.bytesUsed = 0;
  }
}
