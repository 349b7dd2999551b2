// Gets one transaction mined. Every attempt has the same nonce, so at most one of them ever is.
import * as z from "zod/mini";
import { DrawproofError, InputError, UnavailableError } from "../core/errors.js";
import { noteFeeCap, withinFeeCap } from "./fee-cap.js";
import { feeFields, type Fees, firstOffer, type Market, nextOffer, readMarket } from "./fees.js";
import { noteMined } from "./fresh.js";
import { causeOf, leastTipIn, mayHaveArrived } from "./refusals.js";
import { isIndexing, isTransient } from "./retry.js";
import { explainRevert } from "./reverts.js";
import { ask, askFor, field, hex, quantity, type Rpc, sleep, toQuantity } from "./rpc.js";

/** A contract, and the transaction that a verifier can check its creation from. */
export interface Created {
  address: string;
  transactionHash: string;
  blockNumber: number;
}

/** A deployment that is about to be sent. */
export interface Proposal {
  /** What can never be changed, as names and values. */
  fixed: [string, string][];
  warnings: string[];
  gas: bigint;
}

/** How an account's transactions are priced, replaced and reported. */
export interface SendOptions {
  /** The most wei to pay for a unit of gas. */
  maxFee?: bigint;
  /** How long a transaction may be pending before it is offered again with higher fees. The default is two minutes. */
  replaceAfterMs?: number;
  /** For an account that does nothing else: also replace what an earlier process left pending. */
  takesOver?: boolean;
  onBroadcast?: (broadcast: { hash: string; nonce: number; maxFee: bigint; replaces: string | undefined }) => void;
  /** Is told of each contract that the account deploys. */
  onCreated?: (created: Created) => void;
  /** Is asked before a deployment's first transaction, once all is checked. If it throws, nothing is sent. */
  approve?: (proposal: Proposal) => Promise<void>;
}

/** A call that was written down in place of being sent. */
export interface DraftedCall {
  to: string;
  value: bigint;
  data: string;
  /** What it needed as a transaction of its own, when it was written. */
  gas: number;
}

/** What becomes of an account's written calls. */
export interface DraftOptions {
  /** Deploys any contract that has to be there first, and gives its deployer no power. */
  deployer?: Account;
  /** Whether they will be executed as a Safe's batches, each whole or not at all, and not one by one. */
  isBatched?: boolean;
}

/** What an account's operations have written down. */
export interface Draft extends DraftOptions {
  calls: DraftedCall[];
  /** What whoever signs should know, in sentences. */
  notes: string[];
}

/** An account that `rpc` signs for or, with a `draft`, one whose calls are written down. */
export interface Account extends SendOptions {
  rpc: Rpc;
  address: string;
  draft?: Draft;
}

/** A transaction that was mined. */
export interface Receipt {
  hash: string;
  blockNumber: number;
  gasUsed: number;
  contractAddress: string | null;
  logs: { topics: string[]; data: string }[];
}

/** Names in an error the transactions that went out before it. Returns the same error. */
export function noteTransactions(error: unknown, hashes: readonly string[]): unknown {
  if (!(error instanceof Error) || hashes.length === 0) return error;
  const unnamed = hashes.filter((hash) => !error.message.includes(hash));
  if (unnamed.length > 0)
    error.message = `${error.message.replace(/\.?$/, ".")} Sent before that: ${unnamed.join(", ")}.`;
  if (error instanceof DrawproofError) error.transactions = [...new Set([...hashes, ...(error.transactions ?? [])])];
  return error;
}

export class NonceTakenError extends UnavailableError {
  constructor() {
    super(
      "The node says that the account's next nonce is used. See what its last transaction did, and run this again.",
    );
  }
}

/** It was mined, and changed nothing. */
export class FailedTransactionError extends UnavailableError {
  constructor(
    hash: string,
    /** The gas that it was given. */
    readonly gas: number,
  ) {
    super(`Transaction ${hash} failed, perhaps because someone else got there first. Run this again.`);
  }
}

const REPLACE_AFTER_MS = 120_000;
const ROUNDS = 5;

/** A pending transaction's fees are not known, so they are found by outbidding: up to ten times the first offer. */
const MAX_BIDS = 20;

/** Behind one URL, the node that is asked for a receipt may lag the one that counted the nonce. */
const LATE_RECEIPT_MS = 30_000;

/** For a pool that is full, or has not seen the account's last transaction yet. */
const PAUSES_FOR_THE_POOL_MS = [250, 1_000, 2_000, 4_000, 8_000];

const receiptShape = z.object({
  status: quantity,
  blockNumber: quantity,
  gasUsed: quantity,
  contractAddress: z.optional(z.nullable(hex)),
  logs: z.array(z.object({ address: hex, topics: z.array(hex), data: hex })),
});

export function nonceOf({ rpc, address }: Account, at: "latest" | "pending"): Promise<number> {
  return askFor(quantity, rpc, "eth_getTransactionCount", address, at);
}

/** Calls `check` at growing intervals, until it gives something or the account's patience ends. */
async function poll<Found>(account: Account, check: () => Promise<Found | undefined>): Promise<Found | undefined> {
  const deadline = performance.now() + (account.replaceAfterMs ?? REPLACE_AFTER_MS);
  for (let pause = 5; ; pause = Math.min(2 * pause, 2_000)) {
    const found = await check().catch((error: unknown) => {
      // Giving up here would leave the user not knowing whether they have paid. A keeper finds out by itself.
      if ((account.takesOver && !isIndexing(error)) || !isTransient(error)) throw error;
      return undefined;
    });
    if (found !== undefined || performance.now() >= deadline) return found;
    await sleep(Math.min(pause, deadline - performance.now()));
  }
}

async function chooseNonce(account: Account): Promise<number> {
  const next = await nonceOf(account, "pending");
  if (!account.takesOver) return next;
  const mined = await nonceOf(account, "latest");
  const movedOn = async (): Promise<true | undefined> => (await nonceOf(account, "latest")) > mined || undefined;
  if (next > mined && (await poll(account, movedOn))) throw new NonceTakenError();
  return mined;
}

class Submission {
  readonly hashes: string[] = [];
  private takenAt: number | undefined;

  constructor(
    private readonly account: Account,
    private readonly transaction: object,
    private readonly nonce: number,
  ) {}

  private async offer(fees: Fees): Promise<void> {
    const { account, hashes, nonce } = this;
    const fields = { ...this.transaction, nonce: toQuantity(nonce), ...feeFields(fees) };
    const hash = await ask<string>(account.rpc, "eth_sendTransaction", fields);
    const replaces = hashes.at(-1);
    if (hash === replaces) return;
    hashes.push(hash);
    account.onBroadcast?.({ hash, nonce, maxFee: fees.max, replaces });
  }

  /** Returns the fees that are then on offer. */
  async broadcast(first: Fees, market: Market): Promise<Fees> {
    const { account, hashes, nonce } = this;
    const [gas, pauses] = [Number(field(this.transaction, "gas")), [...PAUSES_FOR_THE_POOL_MS]];
    for (let wanted = first, bid = 1; ; bid++) {
      const fees = hashes.length > 0 ? wanted : withinFeeCap(account.rpc, gas, wanted, market);
      try {
        await this.offer(fees);
        return fees;
      } catch (error) {
        const cause = causeOf(error);
        // An earlier offer stands, and may yet be mined.
        if (hashes.length > 0 && cause !== undefined) return fees;
        if (cause === "nonce used") throw new NonceTakenError();
        if (cause === "no funds")
          throw new InputError(`The account ${account.address} cannot pay for the transaction. Send it funds.`);
        if (cause === "fee cap" && noteFeeCap(account.rpc, error)) continue;
        if (cause === "not yet" && pauses.length > 0) {
          await sleep(pauses.shift() ?? 0);
          continue;
        }
        if (error instanceof DrawproofError && mayHaveArrived(error))
          error.message += ` It may have the transaction all the same: look up nonce ${nonce} of ${account.address}.`;
        const mayOutbid = cause === "too cheap" || (account.takesOver && (cause === "outbid" || cause === "known"));
        if (!mayOutbid || bid >= MAX_BIDS) throw error;
        if (cause === "too cheap") market = await readMarket(account.rpc, leastTipIn(error));
        const higher = nextOffer(fees, market, account.maxFee);
        if (higher === undefined) throw error;
        wanted = higher;
      }
    }
  }

  private async lookUp(): Promise<Receipt | undefined> {
    const { rpc } = this.account;
    for (const hash of this.hashes) {
      const receipt = await askFor(z.nullable(receiptShape), rpc, "eth_getTransactionReceipt", hash);
      if (receipt === null) continue;
      const { status, blockNumber, gasUsed, contractAddress = null, logs } = receipt;
      await noteMined(rpc, { hash, block: blockNumber, logs });
      if (status === 1)
        return {
          hash,
          blockNumber,
          gasUsed,
          contractAddress,
          logs: logs.map(({ topics, data }) => ({ topics, data })),
        };
      throw new FailedTransactionError(hash, Number(field(this.transaction, "gas")));
    }
    return undefined;
  }

  async receipt(): Promise<Receipt | undefined> {
    const found = await this.lookUp();
    if (found !== undefined || (await nonceOf(this.account, "latest")) <= this.nonce) return found;
    // Twice, since a balancer may take turns between a node that has it and one that lags.
    const late = (await this.lookUp()) ?? (await this.lookUp());
    if (late !== undefined) return late;
    this.takenAt ??= performance.now();
    const { takesOver, replaceAfterMs = Infinity } = this.account;
    if (performance.now() - this.takenAt < Math.min(takesOver ? 500 : LATE_RECEIPT_MS, replaceAfterMs))
      return undefined;
    throw new UnavailableError(
      `Another transaction from this account seems to have taken the place of ${this.name}. Look that up, and run this again.`,
    );
  }

  get name(): string {
    return this.hashes.at(-1) ?? "";
  }
}

async function seeThrough(
  account: Account,
  submission: Submission,
  checkStillWanted: () => Promise<unknown>,
): Promise<Receipt> {
  let market = await readMarket(account.rpc);
  let fees = firstOffer(market, account.maxFee);
  for (let round = 1; round <= ROUNDS; round++) {
    fees = await submission.broadcast(fees, market);
    const receipt = await poll(account, () => submission.receipt());
    if (receipt !== undefined) return receipt;
    try {
      await checkStillWanted();
    } catch (error) {
      if (isTransient(error)) break;
      // The transaction itself may just have done the work.
      const mined = await submission.receipt();
      if (mined !== undefined) return mined;
      throw error;
    }
    market = await readMarket(account.rpc);
    // At the ceiling the same offer is repeated, in case the node dropped it.
    fees = nextOffer(fees, market, account.maxFee) ?? fees;
  }
  throw new UnavailableError(
    `Transaction ${submission.name} is still pending, as far as the node says. Look it up before you run this again.`,
  );
}

/** `checkStillWanted` throws if the transaction is no longer worth a higher offer. */
export async function submit(
  account: Account,
  transaction: object,
  nonce: number | undefined,
  checkStillWanted: () => Promise<unknown>,
): Promise<Receipt> {
  const submission = new Submission(account, transaction, nonce ?? (await chooseNonce(account)));
  return seeThrough(account, submission, checkStillWanted).catch((error: unknown) => {
    throw noteTransactions(explainRevert(error), submission.hashes);
  });
}
