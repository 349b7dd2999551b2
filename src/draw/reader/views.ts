// Calls to the contracts' views. They take and give 32-byte fields, so they need no ABI coder, which would be most of a bundle.
import { reverted } from "../../chain/failed-calls.js";
import { UnavailableError } from "../../core/errors.js";
import { checksummed } from "../../core/wallets.js";
import { hashText, hexWords, readWords } from "../../core/words.js";

/** A chain's state at one block. */
export interface State {
  /** With no address, `data` is run as creation code. */
  call(to: string | undefined, data: string): Promise<string>;
  logsIn(block: number, address: string, topics: string[]): Promise<{ data: string }[]>;
}

/** That state, and where the draw's contracts are in it. */
export interface Views extends State {
  stadium: string;
  matchmaker: string;
}

class UnfitAnswerError extends UnavailableError {
  constructor() {
    super("The node's answer is not what drawproof's contracts give. Check the network, or try another node.");
  }
}

/** What a view returned. Reading beyond its end throws, so that an empty answer never reads as zeros. */
export class Answer {
  constructor(private readonly hex: string) {}

  private digits(start: number, length: number): string {
    if (2 + start + length > this.hex.length) throw new UnfitAnswerError();
    return this.hex.slice(2 + start, 2 + start + length);
  }

  field(index: number): bigint {
    return BigInt(`0x${this.digits(64 * index, 64)}`);
  }

  number(index: number): number {
    return Number(this.field(index));
  }

  /** Null for zero. */
  address(index: number): string | null {
    return this.field(index) === 0n ? null : checksummed(`0x${this.digits(64 * index + 24, 40)}`);
  }

  /** The list that a field points to, whose items have `width` fields each. */
  list(index: number, width = 1): bigint[] {
    const head = this.number(index) / 32;
    return readWords(`0x${this.digits(64 * (head + 1), 64 * width * this.number(head))}`);
  }

  /** The bytes that a field points to, as hex without the 0x. The pointer counts from the field `base`. */
  bytes(index: number, base = 0): string {
    const head = base + this.number(index) / 32;
    return this.digits(64 * (head + 1), 2 * this.number(head));
  }

  /** The list of strings that is the whole answer, each as `bytes` gives it. */
  strings(): string[] {
    return this.list(0).map((_, item) => this.bytes(2 + item, 2));
  }
}

export function expectLength<Item>(items: Item[], length: number): Item[] {
  if (items.length !== length) throw new UnfitAnswerError();
  return items;
}

/** Hex without the 0x, cut into items of `bytes` each. */
export function splitHex(hex: string, bytes: number): string[] {
  return hex.match(new RegExp(`.{${2 * bytes}}`, "g")) ?? [];
}

export function topicOf(signature: string): string {
  return `0x${hexWords([hashText(signature)])}`;
}

export function selectorOf(signature: string): string {
  return topicOf(signature).slice(0, 10);
}

export async function view(
  state: State,
  to: string,
  signature: string,
  fields: (bigint | number)[] = [],
): Promise<Answer> {
  return new Answer(await state.call(to, selectorOf(signature) + hexWords(fields)));
}

/** Undefined if the contract has no such function. */
export async function ifPresent<Result>(read: Promise<Result>): Promise<Result | undefined> {
  try {
    return await read;
  } catch (error) {
    if (reverted(error) || error instanceof UnfitAnswerError) return undefined;
    throw error;
  }
}

export async function addressFrom(state: State, to: string, signature: string): Promise<string | null> {
  return (await view(state, to, signature)).address(0);
}
