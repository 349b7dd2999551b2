// What a provider's receipts have shown to be on the chain, to hold its later answers against.
import { field, nodeOf, type Rpc, sleep, toQuantity } from "./request.js";

export interface Mined {
  hash: string;
  block: number;
  logs: readonly { address: string; topics: readonly string[] }[];
}

type Ask = (method: string, ...params: unknown[]) => Promise<unknown>;

/** Holding a read to a block takes a second request, which a keeper should not pay for all day. */
const REMEMBERED_MS = 600_000;
const MOST_REMEMBERED = 256;

/** So that a balancer in front of development nodes is not taken for a return to a snapshot. */
const LOOKS_FOR_A_RECEIPT = 5;

function isAmong(wanted: unknown, value: string | undefined): boolean {
  const choices = [wanted ?? []].flat();
  return choices.length === 0 || choices.some((choice) => typeof choice === "string" && choice.toLowerCase() === value);
}

export class History {
  /** In the order of their blocks. */
  private mined: Mined[] = [];
  private until = 0;
  private isDevelopment: boolean | undefined;
  /** Whether an answer from before a receipt has been seen. */
  lags = false;
  /** The highest block whose state has been read. */
  highest = 0;

  /** Whether reads are held to the head. */
  get isHeld(): boolean {
    return performance.now() < this.until;
  }

  hold(): void {
    if (!this.isHeld) [this.mined, this.highest] = [[], 0];
    this.until = performance.now() + REMEMBERED_MS;
  }

  add({ hash, block, logs }: Mined): void {
    this.hold();
    const oneOfEachEvent = new Map(logs.map(({ address, topics }) => [`${address}${topics[0]}`, { address, topics }]));
    const others = this.recent.filter((each) => each.hash !== hash).slice(1 - MOST_REMEMBERED);
    this.mined = [...others, { hash, block, logs: [...oneOfEachEvent.values()] }].sort((a, b) => a.block - b.block);
  }

  get hashes(): string[] {
    return this.mined.map(({ hash }) => hash);
  }

  get recent(): readonly Mined[] {
    return this.isHeld ? this.mined : [];
  }

  /** The last transaction of which an answer to this eth_getLogs must have a log. */
  lastMatching(filter: unknown): Mined | undefined {
    const [from, to] = [Number(field(filter, "fromBlock")), Number(field(filter, "toBlock"))];
    const wanted = (field(filter, "topics") ?? []) as unknown[];
    const matches = ({ address, topics }: Mined["logs"][number]): boolean =>
      isAmong(field(filter, "address"), address) && wanted.every((choices, place) => isAmong(choices, topics[place]));
    return this.recent.filter(({ block, logs }) => block >= from && block <= to && logs.some(matches)).at(-1);
  }

  /** Hardhat and anvil mine on demand, and can go back to a snapshot. */
  async isDevelopmentNode(ask: Ask): Promise<boolean> {
    this.isDevelopment ??= /^(hardhat|anvil|edr)/i.test(String(await ask("web3_clientVersion").catch(() => "")));
    return this.isDevelopment;
  }

  /** Forgets a transaction that the chain has lost. Returns whether it did. */
  async forgetIfUndone(doubted: Mined, ask: Ask): Promise<boolean> {
    const listed = field(await ask("eth_getBlockByNumber", toQuantity(doubted.block), false), "transactions");
    if (Array.isArray(listed)) {
      if (listed.includes(doubted.hash)) return false;
      this.mined = this.mined.filter((each) => each !== doubted);
      return true;
    }
    // A public chain that has reorganised soon has that block again. Until then it looks like a node that lags.
    if (!(await this.isDevelopmentNode(ask))) return false;
    for (let look = 0; look < LOOKS_FOR_A_RECEIPT; look++) {
      if (Number(field(await ask("eth_getTransactionReceipt", doubted.hash), "blockNumber")) === doubted.block)
        return false;
      await sleep(look);
    }
    [this.mined, this.highest] = [[], 0];
    return true;
  }
}

const histories = new WeakMap<Rpc, History>();

export function historyOf(rpc: Rpc): History {
  const node = nodeOf(rpc);
  const history = histories.get(node) ?? new History();
  histories.set(node, history);
  return history;
}
