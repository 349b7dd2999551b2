// Gets one transaction mined. Every attempt has the same nonce, so at most one of them ever is.
import * as z from "zod/mini";
import { InputError, UnavailableError } from "../errors.js";
import { feeFields, type Fees, firstOffer, type Market, nextOffer, readMarket } from "./fees.js";
import { isPassing } from "./retry.js";
import { ask, askFor, hex, quantity, type Rpc, RpcError, sleep, toQuantity } from "./rpc.js";

export interface SendOptions {
  /** The most wei to pay for a unit of gas. */
  maxFee?: bigint;
  /** How long a transaction may be pending before it is offered again with higher fees. The default is two minutes. */
  replaceAfterMs?: number;
  /** For an account that does nothing else: also replace what an earlier process left pending. */
  takesOver?: boolean;
  onBroadcast?: (broadcast: { hash: string; nonce: number; maxFee: bigint; replaces: string | undefined }) => void;
}

/** An account that `rpc` signs for. */
export interface Account extends SendOptions {
  rpc: Rpc;
  address: string;
}

export interface Receipt {
  hash: string;
  gasUsed: number;
  contractAddress: string | null;
  logs: { topics: string[]; data: string }[];
}

export class NonceTakenError extends UnavailableError {
  constructor() {
    super(
      "The node says that the account's next nonce is used. See what its last transaction did, and run this again.",
    );
  }
}

const REPLACE_AFTER_MS = 120_000;
const ROUNDS = 5;

/** A pending transaction's fees are not known, so they are found by outbidding: up to ten times the first offer. */
const MAX_BIDS = 20;

/** Behind one URL, the node that is asked for a receipt may lag the one that counted the nonce. */
const LATE_RECEIPT_MS = 30_000;

const OUTBID = /underpriced|replacement|already (known|imported|exists)|known transaction/i;
const NONCE_USED = /nonce.*(too low|already)|old ?nonce/i;
const NO_FUNDS = /insufficient funds|enough funds/i;

const receiptShape = z.object({
  status: quantity,
  gasUsed: quantity,
  contractAddress: z.optional(z.nullable(hex)),
  logs: z.array(z.object({ topics: z.array(hex), data: hex })),
});

export function nonceOf({ rpc, address }: Account, at: "latest" | "pending"): Promise<number> {
  return askFor(quantity, rpc, "eth_getTransactionCount", address, at);
}

/** Calls `check` at growing intervals, until it gives something or the account's patience ends. */
async function poll<Found>(account: Account, check: () => Promise<Found | undefined>): Promise<Found | undefined> {
  const deadline = Date.now() + (account.replaceAfterMs ?? REPLACE_AFTER_MS);
  for (let pause = 5; ; pause = Math.min(2 * pause, 2_000)) {
    const found = await check().catch((error: unknown) => {
      // Giving up here would leave the user not knowing whether they have paid. A keeper finds out by itself.
      if (account.takesOver || !isPassing(error)) throw error;
      return undefined;
    });
    if (found !== undefined || Date.now() >= deadline) return found;
    await sleep(Math.min(pause, deadline - Date.now()));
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
  private readonly hashes: string[] = [];
  private takenAt: number | undefined;

  constructor(
    private readonly account: Account,
    private readonly transaction: object,
    private readonly nonce: number,
  ) {}

  /** Returns the fees that are then on offer. */
  async broadcast(first: Fees, market: Market): Promise<Fees> {
    const { account, hashes, nonce } = this;
    for (let fees = first, bid = 1; ; bid++) {
      try {
        const fields = { ...this.transaction, nonce: toQuantity(nonce), ...feeFields(fees) };
        const hash = await ask<string>(account.rpc, "eth_sendTransaction", fields);
        account.onBroadcast?.({ hash, nonce, maxFee: fees.max, replaces: hashes.at(-1) });
        hashes.push(hash);
        return fees;
      } catch (error) {
        const reason = error instanceof RpcError ? error.reason : "";
        if (hashes.length > 0 && (OUTBID.test(reason) || NONCE_USED.test(reason))) return fees;
        if (NONCE_USED.test(reason)) throw new NonceTakenError();
        if (NO_FUNDS.test(reason))
          throw new InputError(`The account ${account.address} cannot pay for the transaction. Send it funds.`);
        if (!OUTBID.test(reason)) throw error;
        const higher = account.takesOver && bid < MAX_BIDS ? nextOffer(fees, market, account.maxFee) : undefined;
        if (higher === undefined) throw error;
        fees = higher;
      }
    }
  }

  async receipt(): Promise<Receipt | undefined> {
    for (const hash of this.hashes) {
      const receipt = await askFor(z.nullable(receiptShape), this.account.rpc, "eth_getTransactionReceipt", hash);
      if (receipt === null) continue;
      const { status, gasUsed, contractAddress = null, logs } = receipt;
      if (status === 1) return { hash, gasUsed, contractAddress, logs };
      throw new UnavailableError(
        `Transaction ${hash} failed, perhaps because someone else got there first. Run this again.`,
      );
    }
    if ((await nonceOf(this.account, "latest")) <= this.nonce) return undefined;
    this.takenAt ??= Date.now();
    const { takesOver, replaceAfterMs = Infinity } = this.account;
    if (Date.now() - this.takenAt < Math.min(takesOver ? 500 : LATE_RECEIPT_MS, replaceAfterMs)) return undefined;
    throw new UnavailableError(
      `Another transaction from this account seems to have taken the place of ${this.name}. Look that up, and run this again.`,
    );
  }

  get name(): string {
    return this.hashes.at(-1) ?? "";
  }
}

/** `checkStillWanted` throws if the transaction is no longer worth a higher offer. */
export async function submit(
  account: Account,
  transaction: object,
  nonce: number | undefined,
  checkStillWanted: () => Promise<unknown>,
): Promise<Receipt> {
  const submission = new Submission(account, transaction, nonce ?? (await chooseNonce(account)));
  let market = await readMarket(account.rpc);
  let fees = firstOffer(market, account.maxFee);
  for (let round = 1; round <= ROUNDS; round++) {
    fees = await submission.broadcast(fees, market);
    const receipt = await poll(account, () => submission.receipt());
    if (receipt !== undefined) return receipt;
    try {
      await checkStillWanted();
    } catch (error) {
      if (isPassing(error)) break;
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
