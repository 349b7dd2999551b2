// Consecutive chunks, as they are fetched from whoever serves a tape.
import { Missing } from "../../core/checks.js";
import { UnavailableError } from "../../core/errors.js";
import type { OnProgress } from "../../core/progress.js";
import type { AnchorPlace } from "../rules/operations.js";
import type { TicketReceipt } from "../rules/receipt.js";
import { BROKEN_TAPE, type Chunk, placeIn, readChunk, tellsOfLeaving } from "./chunk.js";
import { MAX_CHUNKS } from "./schema.js";
import type { TapeSource } from "./source.js";

const MAX_TAPE_LENGTH = 200 * 2 ** 20;
export const DEFAULT_TAPE_LENGTH = 50 * 2 ** 20;
export const DEFAULT_CHUNKS = 1_000;

/** The replay reports one that is not. */
export function chunkIfReadable(text = ""): Chunk | undefined {
  try {
    return readChunk(text);
  } catch (error) {
    if (error instanceof Missing) return undefined;
    throw error;
  }
}

export class Stretch {
  readonly texts: string[] = [];
  length = 0;
  first: number;

  /** It starts empty, just after chunk `last`. */
  constructor(
    private readonly source: TapeSource,
    last: number,
    private readonly onProgress?: OnProgress,
  ) {
    this.first = last + 1;
  }

  get last(): number {
    return this.first + this.texts.length - 1;
  }

  /** Where the chunks themselves say that they are anchored. */
  get place(): AnchorPlace | undefined {
    const last = chunkIfReadable(this.texts.at(-1));
    return last && placeIn(last);
  }

  async growBackTo(first: number, mostLength = Infinity): Promise<void> {
    const total = this.first - first;
    for (let done = 1; this.first > first && this.length < mostLength; done++) {
      const text = await this.fetch(this.first - 1);
      if (text === undefined)
        throw new UnavailableError(`The service does not publish chunk ${this.first - 1}.`, BROKEN_TAPE);
      this.texts.unshift(text);
      this.first--;
      this.onProgress?.({ stage: "Reading the tape", done, total });
    }
  }

  /** As far as the service has them. */
  async growOnTo(last: number): Promise<void> {
    while (this.last < last) {
      const text = await this.fetch(this.last + 1);
      if (text === undefined) return;
      this.texts.push(text);
    }
  }

  /** The match is what a player doubts, and a ticket could also be dropped between two chunks. */
  async follow({ ticket, position }: TicketReceipt): Promise<void> {
    while (this.texts.length < DEFAULT_CHUNKS && this.length < DEFAULT_TAPE_LENGTH) {
      const [chunk, next] = [chunkIfReadable(this.texts.at(-1)), this.last + 1];
      if (chunk === undefined || tellsOfLeaving(chunk, ticket.player, position)) return;
      await this.growOnTo(next);
      if (this.last < next) return;
    }
  }

  private async fetch(chunk: number): Promise<string | undefined> {
    if (this.length > MAX_TAPE_LENGTH || this.texts.length === MAX_CHUNKS)
      throw new UnavailableError(
        `That is more tape than the ${MAX_TAPE_LENGTH / 2 ** 20} MiB and ${MAX_CHUNKS} chunks that are verified at once.`,
        { code: "too-large", advice: "Check a receipt, or fewer chunks at a time.", hint: "Take fewer with --chunks." },
      );
    const text = await this.source.chunk(chunk);
    const number = /^\{"format":"drawproof-tape","version":\d+,"chunk":(\d+),/.exec(text ?? "")?.[1];
    if (number !== undefined && Number(number) !== chunk)
      throw new UnavailableError(`The service gives chunk ${number} where chunk ${chunk} was asked for.`, BROKEN_TAPE);
    this.length += text?.length ?? 0;
    return text;
  }
}
