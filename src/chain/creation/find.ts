// Asks a node how each contract came to its address.
import * as z from "zod/mini";
import type { CheckOptions } from "../../core/protocol.js";
import { maskedHash } from "../evidence/code.js";
import { askFor, quantity, type Rpc, toQuantity } from "../rpc.js";
import { LogScanner } from "../scan.js";
import type { Contract, Creation } from "./contract.js";
import { isRefusal, StateHistory } from "./first-block.js";
import { creationCodeIn, type Transaction, transactionShape } from "./transaction.js";

/** Where a creation is said to be. Nothing of it is believed, so it may come from anybody. */
export interface CreationHint {
  transactionHash: string | null;
  /** Left out: it may be of any of the contracts. */
  address?: string;
  /** For a node that has dropped the transaction from its index, and still has its block. */
  blockNumber?: number;
}

declare module "../../core/protocol.js" {
  interface CheckOptions {
    /** The creating transactions, for a node that has pruned the state in which they would be searched for. */
    creations?: readonly CreationHint[];
  }
}

export type CreationOption = Pick<CheckOptions, "creations">;

/** How far back from `near` the log of a constructor is looked for. */
const FIRST_LOG = { blocks: 1_024, queries: 4 };

async function unlessRefused<Result>(answer: Promise<Result>): Promise<Result | undefined> {
  return answer.catch((error: unknown) => {
    if (isRefusal(error)) return undefined;
    throw error;
  });
}

function creationAmong(transactions: readonly Transaction[], { address, genuine }: Contract): Creation | undefined {
  for (const transaction of transactions) {
    const code = creationCodeIn(transaction, address);
    if (code === undefined) continue;
    const codeHash = `0x${maskedHash(code, { length: genuine.length, immutables: {} })}`;
    return { address, blockNumber: transaction.blockNumber, transactionHash: transaction.hash, codeHash };
  }
  return undefined;
}

/** Anybody can repeat a call to a factory in another block, and that one created nothing. */
function isRepeat({ blockNumber, codeHash }: Creation, { genuine, deployedIn, firstLogIn }: Contract): boolean {
  if (blockNumber > (firstLogIn ?? Infinity)) return true;
  return codeHash === `0x${genuine.hash}` && blockNumber !== (deployedIn ?? blockNumber);
}

/** It looks for each contract once, however many days are verified. */
export class CreationFinder {
  private readonly found = new Map<string, Creation | undefined>();
  private readonly hinted = new Map<string, Transaction | undefined>();
  private readonly history: StateHistory;

  constructor(
    private readonly rpc: Rpc,
    private readonly head: number,
    private readonly hints: readonly CreationHint[] = [],
  ) {
    this.history = new StateHistory(rpc, head);
  }

  /** Those that need a transaction, and that the node can show. */
  async findAll(contracts: readonly Contract[]): Promise<Creation[]> {
    for (const contract of contracts)
      if (!contract.isProvedByAddress && !this.found.has(contract.address))
        this.found.set(contract.address, (await this.followHints(contract)) ?? (await this.search(contract)));
    return contracts.flatMap(({ address }) => this.found.get(address) ?? []);
  }

  /** The creation code and arguments of a creation that was found, if a transaction shows them. */
  async creationCodeOf({ address, blockNumber, transactionHash }: Creation): Promise<string | undefined> {
    if (transactionHash === null) return undefined;
    const candidates = await this.candidates(transactionHash, blockNumber);
    return candidates.map((each) => creationCodeIn(each, address)).find((code) => code !== undefined);
  }

  private async candidates(hash: string, blockNumber: number | undefined): Promise<Transaction[]> {
    const indexed = await this.transaction(hash);
    return indexed ? [indexed] : ((await this.transactionsIn(blockNumber)) ?? []);
  }

  private async followHints(contract: Contract): Promise<Creation | undefined> {
    for (const { address = contract.address, transactionHash, blockNumber } of this.hints) {
      if (address.toLowerCase() !== contract.address || transactionHash === null) continue;
      const creation = creationAmong(await this.candidates(transactionHash, blockNumber), contract);
      if (creation && creation.blockNumber <= this.head && !isRepeat(creation, contract)) return creation;
    }
    return undefined;
  }

  private async search(contract: Contract): Promise<Creation | undefined> {
    const { address, near, deployedIn, logsAtCreation } = contract;
    const named = await this.transactionsIn(deployedIn);
    const creation = creationAmong(named ?? [], contract) ?? (await this.searchState(contract));
    if (creation !== undefined) return creation;
    // Genuine creation code names its own block, so this needs no old state.
    if (named !== undefined) return { address, blockNumber: deployedIn ?? near, transactionHash: null, codeHash: null };
    return logsAtCreation ? this.searchLogs(contract) : undefined;
  }

  private async searchState(contract: Contract): Promise<Creation | undefined> {
    const { address, near } = contract;
    const blockNumber = await this.history.firstBlockOf(address, near);
    const transactions = await this.transactionsIn(blockNumber);
    if (blockNumber === undefined || transactions === undefined) return undefined;
    const creation = creationAmong(transactions, contract);
    if (creation !== undefined || (await this.isBlankBefore(transactions[0]))) return creation;
    return { address, blockNumber, transactionHash: null, codeHash: null };
  }

  private async searchLogs(contract: Contract): Promise<Creation | undefined> {
    const last = Math.min(contract.near, this.head);
    const range: [number, number] = [Math.max(last - FIRST_LOG.blocks, 0), last];
    const scan = new LogScanner(this.rpc).scan({ addresses: [contract.address] }, range, FIRST_LOG.queries);
    const [first] = (await unlessRefused(scan))?.logs ?? [];
    return creationAmong((await this.transactionsIn(first?.blockNumber)) ?? [], contract);
  }

  /** A node that answers for pruned state as if it were empty would seem to show a creation where its state begins. */
  private async isBlankBefore(first: Transaction | undefined): Promise<boolean> {
    // A transaction that could not be read may have raised the nonce of a later one's sender.
    if (first === undefined || (first.transactionIndex ?? 0) > 0) return false;
    const before = toQuantity(first.blockNumber - 1);
    const sent = await unlessRefused(askFor(quantity, this.rpc, "eth_getTransactionCount", first.from, before));
    return (sent ?? 0) < first.nonce;
  }

  private async transaction(hash: string): Promise<Transaction | undefined> {
    if (!this.hinted.has(hash))
      this.hinted.set(hash, await unlessRefused(askFor(transactionShape, this.rpc, "eth_getTransactionByHash", hash)));
    return this.hinted.get(hash);
  }

  /** Undefined if the node does not have the block. A chain's own kinds of transaction may lack fields, and are left out. */
  private async transactionsIn(block: number | undefined): Promise<Transaction[] | undefined> {
    if (block === undefined || block > this.head) return undefined;
    const shape = z.object({ transactions: z.array(z.looseObject({})) });
    const found = await unlessRefused(askFor(shape, this.rpc, "eth_getBlockByNumber", toQuantity(block), true));
    return found?.transactions
      .flatMap((transaction) => transactionShape.safeParse(transaction).data ?? [])
      .filter(({ blockNumber }) => blockNumber === block);
  }
}
