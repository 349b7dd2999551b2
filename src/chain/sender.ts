import { InputError } from "../core/errors.js";
import type { OnProgress } from "../core/progress.js";
import { type Budget, MIN_WORK, readBudget } from "./budget.js";
import { budgetInWallet, isDrafting, MAX_DRAFTED_BYTES } from "./draft.js";
import { FeeCapError } from "./fee-cap.js";
import { causeOf } from "./refusals.js";
import { ranOutOfGas } from "./reverts.js";
import { messageOf } from "./rpc.js";
import {
  type Account,
  type Call,
  estimateGas,
  type Receipt,
  sendWithin,
  TRANSACTION_GAS_CAP,
  writeDown,
} from "./send.js";
import { FailedTransactionError } from "./submit.js";

export { MIN_WORK };

/** Keeps a batch's calldata under the 128 KB that nodes relay. */
export const MAX_BATCH_BYTES = 100_000;

/** What transactions are sent for. Each feature adds its own, with `declare module`. */
export interface Purposes {
  word: "request" | "block hash" | "fund" | "answer";
}

export type Purpose = Purposes[keyof Purposes];

/** A transaction that was mined, and what for. */
export type Sent = Pick<Receipt, "hash" | "gasUsed"> & { purpose: Purpose };

/** How large a session's transactions may be, and who is told of them. */
export interface SessionOptions {
  /** The most gas for one transaction. Left out, it is what the chain allows. */
  gasBudget?: number;
  onProgress?: OnProgress;
  onMined?: (sent: Sent) => void;
}

/** Items that cost less if each run of `length` shares a transaction. The first run has `begun` items already. */
export interface Runs {
  length: number;
  begun: number;
}

/** A step that is within this share of the largest one is good enough. */
const NEAR_ENOUGH = 1 / 20;

/** The share of the budget that a further step aims at. Two steps of equal work differ a little in gas. */
const AIM = 0.98;
const A_LITTLE_LESS = 0.94;

function ifOutOfGas(error: unknown): undefined {
  if (!ranOutOfGas(error)) throw error;
}

/** An account at work. Every transaction stays within the gas budget, and is recorded in `sent`. */
export class Sender {
  readonly sent: Sent[] = [];
  readonly onProgress: OnProgress;
  /** The budget that the user set, if any. */
  readonly askedBudget: number | undefined;

  protected constructor(
    readonly account: Account,
    private lastBudget: Budget,
    readonly options: SessionOptions,
  ) {
    const { gasBudget, onProgress = () => undefined } = options;
    this.askedBudget = gasBudget;
    this.onProgress = onProgress;
  }

  static async of(account: Account, options: SessionOptions = {}): Promise<Sender> {
    return new Sender(account, await readBudget(account.rpc, options.gasBudget), options);
  }

  /** The most gas for one transaction, when the chain was last asked. */
  get gasBudget(): number {
    return this.lastBudget.gas;
  }

  /** Read anew for each step, since a fork may come at any time. */
  async budget(): Promise<Budget> {
    const budget = await readBudget(this.account.rpc, this.askedBudget);
    return (this.lastBudget = this.account.draft ? budgetInWallet(budget) : budget);
  }

  /** The gas used by each transaction that was sent for one of these purposes. */
  gasUsed(...purposes: Purpose[]): number[] {
    return this.sent.filter(({ purpose }) => purposes.includes(purpose)).map(({ gasUsed }) => gasUsed);
  }

  async send(purpose: Purpose, call: Call): Promise<void> {
    await this.budget();
    await this.sendWithinBudget(purpose, call).catch(async (error: unknown) => {
      if (ranOutOfGas(error)) await this.blameBudget(purpose, call);
      throw error;
    });
  }

  /** Within the budget as it was last read. Says whether it did. */
  async sendIfItFits(purpose: Purpose, call: Call): Promise<boolean> {
    return (await this.sendWithinBudget(purpose, call).then(() => true, ifOutOfGas)) ?? false;
  }

  /**
   * Sends a call that takes `work`, with nearly the most that fits: too little could send a draw the expensive way, through storage.
   * Returns the work with which a further step would fill the budget. Given as `first`, it saves searching again.
   */
  async sendWork(purpose: Purpose, callFor: (work: number) => Promise<Call>, first?: number): Promise<number> {
    const { work: usual, prices } = await this.budget();
    const fits = async (work: number): Promise<boolean> =>
      (await estimateGas(this.account, await callFor(work), this.gasBudget).catch(ifOutOfGas)) !== undefined;
    const lower = async (tooMuch: number): Promise<number> => {
      if (tooMuch === first && first !== usual) return Math.floor(A_LITTLE_LESS * first);
      if (tooMuch > usual) return usual;
      // Under Osaka the contracts' prices are close to gas, so 1% less is tried first, then 2%, 4%, 8% and 16%.
      // Where state is metered, so they are for a step that writes none. Bisecting could send that through storage.
      if (tooMuch > (prices.metersState ? 0.985 : 0.9) * usual)
        return tooMuch - Math.max(Math.ceil(usual / 100), usual - tooMuch);
      let enough = MIN_WORK;
      while (tooMuch - enough > NEAR_ENOUGH * tooMuch) {
        const middle = Math.floor((enough + tooMuch) / 2);
        if (await fits(middle)) enough = middle;
        else tooMuch = middle;
      }
      return enough;
    };
    const { amount: work, estimate } = await this.lowerUntilSent(purpose, first ?? usual, MIN_WORK, lower, callFor);
    // A step that left half of the budget ran out of things to do, and says nothing of their price.
    if (estimate < this.gasBudget / 2) return Math.max(work, usual);
    // More has just failed.
    if (work < (first ?? usual)) return work;
    const filling = Math.max(Math.floor((work * AIM * this.gasBudget) / estimate), work);
    // What a budget has over the cap pays for state alone.
    return this.gasBudget > TRANSACTION_GAS_CAP ? Math.min(filling, usual) : filling;
  }

  /** Sends all of `items`, in order, in batches that fit the budget. */
  async sendBatches<Item>(
    stage: string,
    items: readonly Item[],
    bytesAnItem: number,
    callFor: (batch: Item[]) => Promise<Call>,
    purpose: Purpose = "enroll",
    runs: Runs = { length: 1, begun: 0 },
  ): Promise<void> {
    const most = Math.floor((this.account.draft ? MAX_DRAFTED_BYTES : MAX_BATCH_BYTES) / bytesAnItem);
    for (let done = 0, size = most; done < items.length; done += size) {
      this.onProgress({ stage, done, total: items.length });
      const begun = (runs.begun + done) % runs.length;
      const toARunsEnd = (count: number): number =>
        begun + count < runs.length ? count : count - ((begun + count) % runs.length);
      const half = (count: number): number => {
        // Half of one run and a part would pass over the whole run, which may fit.
        const whole = runs.length - begun;
        return Math.max(toARunsEnd(Math.floor(count / 2)), count > whole ? whole : 0);
      };
      // Items differ in cost, so a batch that had to shrink is let grow again.
      const grown = Math.min(Math.max(Math.ceil(size * 1.25), begun === 0 ? size + runs.length : 0), most);
      const first = grown < items.length - done ? toARunsEnd(grown) : items.length - done;
      size = await this.sendLargest(purpose, first, 1, half, (count) => callFor(items.slice(done, done + count)));
    }
    if (items.length > 0) this.onProgress({ stage, done: items.length, total: items.length });
  }

  /** Lowers `amount` until its call fits the budget, sends that call, and returns the amount. */
  async sendLargest(
    purpose: Purpose,
    first: number,
    least: number,
    lower: (amount: number) => number,
    callFor: (amount: number) => Promise<Call>,
  ): Promise<number> {
    await this.budget();
    return (await this.lowerUntilSent(purpose, first, least, lower, callFor)).amount;
  }

  private async lowerUntilSent(
    purpose: Purpose,
    first: number,
    least: number,
    lower: (amount: number) => number | Promise<number>,
    callFor: (amount: number) => Promise<Call>,
  ): Promise<{ amount: number; estimate: number }> {
    for (let amount = Math.max(first, least); ; amount = Math.max(await lower(amount), least)) {
      const call = await callFor(amount);
      try {
        return { amount, estimate: await this.sendWithinBudget(purpose, call) };
      } catch (error) {
        // The pool has limits that a simulation does not show, such as Arbitrum's 95,000 bytes.
        if (amount > least && (error instanceof FeeCapError || causeOf(error) === "too large")) await this.budget();
        else if (!ranOutOfGas(error)) throw error;
        else if (amount === least) {
          await this.blameBudget(purpose, call);
          throw new InputError(
            `Even the smallest step to ${purpose} fails within ${this.gasBudget} gas, and no higher budget helps on this chain and node. ${messageOf(error)}`,
          );
        }
      }
    }
  }

  /** Returns the gas that the call needed to have. */
  private async sendWithinBudget(purpose: Purpose, call: Call): Promise<number> {
    const { gas, prices } = this.lastBudget;
    if (isDrafting(this.account)) return writeDown(this.account, call, gas);
    const { receipt, estimate } = await sendWithin(this.account, call, gas).catch(async (error: unknown) => {
      // One that was estimated before a fork runs out of gas if it is mined after it.
      if (!(error instanceof FailedTransactionError) || (await this.budget()).prices.codeByte === prices.codeByte)
        throw error;
      return sendWithin(this.account, call, this.gasBudget);
    });
    const { hash, gasUsed } = receipt;
    this.sent.push({ purpose, hash, gasUsed });
    this.options.onMined?.({ purpose, hash, gasUsed });
    return estimate;
  }

  /** Throws if a call that ran out of gas would pass with a higher budget. */
  private async blameBudget(purpose: Purpose, call: Call): Promise<void> {
    const { gas: allowed } = await readBudget(this.account.rpc);
    const needed = allowed > this.gasBudget ? await estimateGas(this.account, call, allowed).catch(ifOutOfGas) : 0;
    if (needed === undefined || needed <= this.gasBudget) return;
    throw new InputError(
      `Even the smallest step to ${purpose} fails within ${this.gasBudget} gas: it needs ${needed}. Raise --gas-budget above that, or leave it out.`,
    );
  }
}
