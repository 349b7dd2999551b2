// What an operation asks of a source of randomness. Callers hand its terms and options on, and do not look inside.
import type { Creator } from "../chain/creator.js";
import type { Diagnosed } from "../chain/diagnosis.js";
import type { Market } from "../chain/fees.js";
import type { Prices } from "../chain/prices.js";
import type { Role } from "../chain/roles.js";
import type { Rpc } from "../chain/rpc.js";
import type { Account } from "../chain/send.js";
import type { Sender } from "../chain/sender.js";
import type {
  PricedTerms,
  VrfCheck,
  VrfOptions,
  VrfTerms as Terms,
  WordConsumer,
} from "./chainlink/operations/terms.js";
import type { VrfProof } from "./chainlink/vrf/proof.js";
import type { BeaconOptions } from "./drand/relays.js";
import type { DrandNetwork } from "./drand/rules/networks.js";

// The contracts speak Chainlink's ABI to whichever source stands at the oracle's address.
export type { PricedTerms, Terms };

export const SOURCE_NAMES = ["chainlink", "drand"] as const;

/** Chainlink VRF, or drand's public beacon. */
export type SourceName = (typeof SOURCE_NAMES)[number];

/** Where a deployment's words come from, which is fixed for good, and on what terms. */
export interface SourceOptions extends VrfOptions {
  /** The default is Chainlink. */
  source?: SourceName;
  /** `margin` is the least seconds from a request to its round. docs/sources.md gives the defaults, and the least. */
  drand?: { network?: DrandNetwork; margin?: number };
  /** @internal The seconds that a word may take, by the deployment's time-out. */
  wordWithin?: number;
}

/** What the doctor looks into. */
export type OracleCheck = VrfCheck | "margin" | "relays";

/** What to look into when a word is late, and its source cannot say why. */
export const WHEN_LATE = "See that the subscription has funds";

/** A contract that asks for words. */
export type Consumer = [name: string, address: string];

/** As a consumer's `wordOf` gives it. */
export interface PendingWord {
  requestTag: bigint;
  requestedIn: bigint;
}

/** When a word can be had, for a source that publishes by the clock. */
export interface Expected {
  round: number;
  /** In Unix seconds. */
  dueAt: number;
  isDue: boolean;
  /** The round and its time, in words. */
  name: string;
  /** Why it is not there, in sentences. It may ask the relays. */
  explain(options: BeaconOptions): Promise<string>;
}

export interface Order {
  words: number;
  /** At how many moments they are asked for. */
  requests: number;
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
  /** Only for a source whose words the sender has to deliver. The estimate's gas includes it. */
  delivery?: { gas: number; transactions: number };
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
  /** Those of these contracts that have yet to be admitted. */
  unadmitted(rpc: Rpc, terms: Terms, consumers: readonly string[]): Promise<string[]>;

  /** Who owns the funds that pay for words. Undefined if there are none to own. */
  ownership(rpc: Rpc, terms: Terms): Promise<Role | undefined>;
  examineOwnership(rpc: Rpc, terms: Terms, ownership: Role, operator: string): Promise<Diagnosed<OracleCheck>[]>;
  /** The owner stays in power until `to` accepts. Zero withdraws an offer. */
  offer(account: Account, terms: Terms, to: string): Promise<void>;
  /** As `offer`, but the owner loses its power at once, and cannot withdraw. */
  relinquish(account: Account, terms: Terms, to: string, creator: Creator): Promise<void>;
  accept(account: Account, terms: Terms): Promise<void>;

  quote(rpc: Rpc, terms: PricedTerms, order: Order): Promise<Quote>;
  examine(rpc: Rpc, terms: Terms, consumers: readonly Consumer[]): Promise<Examination>;
  /** Throws if a request would go unanswered. `outcome` starts the refusal, which advises `group` `fund` with `flags`. */
  checkAnswerable(rpc: Rpc, terms: Terms, outcome: string, group: string, flags?: string): Promise<void>;

  /** Does what requests need while they wait. */
  tend(sender: Sender, terms: Terms, words: readonly PendingWord[]): Promise<void>;
  expected(rpc: Rpc, terms: Terms, word: PendingWord): Promise<Expected | undefined>;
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
