import { sleep } from "../chain/rpc.js";
import type { Sender } from "../chain/sender.js";
import { UnavailableError } from "../core/errors.js";
import type { Progress } from "../core/progress.js";
import { oracle } from "./oracle.js";
import type { PendingWord, Terms } from "./source.js";

const POLL_MS = 2_000;
const USUAL_WAIT_SECONDS = 600;

export interface Awaited {
  terms: Terms;
  word: PendingWord;
}

/** The wait for a word. Unless its length is given, it is ten minutes from when the word is due. */
export class WordWait {
  private since = performance.now();

  constructor(
    private readonly sender: Sender,
    private readonly seconds: number | undefined,
  ) {}

  /** Pauses before the next look, or throws what `refusal` says. That is told why, if the source knows. */
  async pause(
    awaited: Awaited | undefined,
    progress: Omit<Progress, "stage">,
    refusal: (why: string | undefined) => string,
  ): Promise<void> {
    const { sender, seconds } = this;
    const expected = awaited && (await oracle.expected(sender.account.rpc, awaited.terms, awaited.word));
    if (seconds === undefined && expected?.isDue === false) this.since = performance.now();
    const hasNowhereToAsk = expected && sender.options.beacon && !sender.options.relays;
    if (hasNowhereToAsk || performance.now() >= this.since + 1_000 * (seconds ?? USUAL_WAIT_SECONDS))
      throw new UnavailableError(refusal(await expected?.explain(sender.options)));
    sender.onProgress({ stage: `Waiting for ${expected?.name ?? "the oracle"}`, ...progress });
    await sleep(POLL_MS);
  }
}
