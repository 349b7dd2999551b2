// What an operation asks of a source of randomness. Callers hand its terms and options on, and do not look inside.
import type { Diagnosed } from "../chain/diagnosis.js";
import type { Market } from "../chain/fees.js";
import type { Prices } from "../chain/prices.js";
import type { Rpc } from "../chain/rpc.js";
import type { Account } from "../chain/send.js";
import type { Sender } from "../chain/sender.js";
import type {
  OracleCheck,
  PricedTerms,
  VrfOptions as SourceOptions,
  VrfTerms as Terms,
  WordConsumer,
} from "./chainlink/operations/terms.js";
import type { VrfProof } from "./chainlink/vrf/proof.js";

// The contracts speak Chainlink's ABI to whichever source stands at the oracle's address.
export type { OracleCheck, PricedTerms, SourceOptions, Terms };

export const WORD_POLL_MS = 2_000;
export const WORD_WAIT_SECONDS = 600;

/** A contract that asks for words. */
export type Consumer = [name: string, address: string];

/** As a consumer's `wordOf` gives it. */
export interface PendingWord {
  requestTag: bigint;
  requestedIn: bigint;
}

export interface Order {
  words: number;
  gasPrice: bigint;
  prices: Prices;
}

/** Amounts are in the currency's smallest unit. */
export interface Quote {
  currency: string;
  words: number;
  premiumPercent: number;
  /** What the oracle takes. */
  total: bigint;
  /** What has to be there before it answers. */
  reserve: bigint;
}

export interface Examination {
  findings: Diagnosed<OracleCheck>[];
  /** The rest, once a day's words are priced. It is left out if these terms have no price. */
  ofFunds?: (day: Quote, market: Market) => Promise<Diagnosed<OracleCheck>[]>;
}

export interface Rescue {
  /** The proof itself, or the hash of a transaction that carried it, such as an answer that reverted. */
  proof: VrfProof | string;
  /** The most to pay the oracle. Only what the answers lack is paid. */
  fundUpTo?: bigint;
}

export interface Source {
  /**
   * Chooses terms, sees that the account can pay for a deployment of so much gas, and only then sets up what the
   * terms need. A consumer that is `deployed` already fixes the oracle.
   */
  setUp(account: Account, options: SourceOptions, gas: bigint, deployed?: WordConsumer): Promise<Terms>;
  /** The terms with the options' changes. It sends nothing. */
  amend(rpc: Rpc, terms: Terms, options: SourceOptions): Promise<Terms>;

  /** The `fixed` terms, with as much of the `latest` as it takes where they can give `consumer` no word. */
  fallBack(rpc: Rpc, fixed: Terms, latest: Terms, consumer: string): Promise<Terms>;

  /** Lets a contract ask for words on these terms, in one transaction. */
  admit(account: Account, terms: Terms, consumer: string): Promise<void>;
  checkCanAdmit(account: Account, terms: Terms): Promise<void>;
  admitted(rpc: Rpc, terms: Terms): Promise<string[]>;

  quote(rpc: Rpc, terms: PricedTerms, order: Order): Promise<Quote>;
  examine(rpc: Rpc, terms: Terms, consumers: readonly Consumer[]): Promise<Examination>;
  /** Throws if a request would go unanswered. `outcome` starts the refusal, which advises `group` `fund` with `flags`. */
  checkAnswerable(rpc: Rpc, terms: Terms, outcome: string, group: string, flags?: string): Promise<void>;

  /** What to look into when a word does not come, as the start of a sentence. */
  whenLate: string;
  /** Does what a request needs while it waits. */
  tend(sender: Sender, terms: Terms, word: PendingWord): Promise<void>;
  /** Throws if a request that waits cannot be answered without a person's help. */
  checkCanCome(rpc: Rpc, terms: Terms, word: PendingWord): Promise<void>;
  /** Delivers each of the awaited words that a proof is for. `subject` names who waits. */
  deliver(
    sender: Sender,
    terms: Terms,
    awaited: readonly PendingWord[],
    subject: string,
    rescue: Rescue,
  ): Promise<void>;
}
