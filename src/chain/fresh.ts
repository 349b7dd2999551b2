// No state is read from before a receipt's block. With Flashblocks a receipt comes before its block does, and behind a
// balancer each request may meet another node. So a read names its block, which a node that lags refuses.
import { UnavailableError } from "../core/errors.js";
import { type History, historyOf, type Mined } from "./mined.js";
import { field, malformed, type Rpc, RpcError, sleep, toQuantity } from "./request.js";
import { askPatiently, isLagging, isPruned } from "./retry.js";

/** Which of a method's parameters is the block whose state it reads. */
const BLOCK_PARAMETER: Partial<Record<string, number>> = {
  eth_call: 1,
  eth_estimateGas: 1,
  eth_getBalance: 1,
  eth_getCode: 1,
  eth_getTransactionCount: 1,
  eth_getStorageAt: 2,
};

const PATIENCE_MS = 60_000;
const MISSES_BEFORE_A_DOUBT = 3;

/** A fast chain's nodes keep the state of half a minute. */
const HEAD_LASTS_MS = 10_000;

/** An answer from a node that lags, with the transaction that it may lack. */
class Stale {
  constructor(readonly lacks: Mined | undefined) {}
}

class FreshRead {
  private readonly history: History;
  private misses = 0;
  private head: { number: number; until: number } | undefined;

  constructor(private readonly rpc: Rpc) {
    this.history = historyOf(rpc);
  }

  private readonly ask = (method: string, ...params: unknown[]): Promise<unknown> =>
    askPatiently(this.rpc, method, params, this.history.isHeld);

  /** Some nodes keep no pending block. */
  private async asGiven(method: string, params: unknown[]): Promise<unknown> {
    try {
      return await this.ask(method, ...params);
    } catch (error) {
      if (!params.includes("pending") || !(error instanceof RpcError) || !/pending/i.test(error.reason)) throw error;
      return this.ask(method, ...params.map((each) => (each === "pending" ? "latest" : each)));
    }
  }

  private async atBlock(method: string, params: unknown[], last: Mined | undefined): Promise<unknown> {
    try {
      return (await this.ask(method, ...params)) ?? new Stale(last);
    } catch (error) {
      if (isLagging(error)) return new Stale(last);
      throw error;
    }
  }

  /** Never below a block that has been read: a word that one node has shown must be there for the next step. */
  private async chooseHead(last: Mined | undefined): Promise<number | undefined> {
    const { history } = this;
    if (this.head !== undefined && performance.now() < this.head.until) return this.head.number;
    const number = Number(await this.ask("eth_blockNumber"));
    if (!Number.isSafeInteger(number)) throw malformed("eth_blockNumber");
    if (number < (last?.block ?? 0)) return undefined;
    // If no node has had that block for a while, the chain has become shorter.
    const mayGoBack = this.head !== undefined || (number < history.highest && (await this.minesOnDemand()));
    history.highest = mayGoBack ? number : Math.max(history.highest, number);
    this.head = { number: history.highest, until: performance.now() + HEAD_LASTS_MS };
    return this.head.number;
  }

  private async minesOnDemand(): Promise<boolean> {
    return !this.history.lags && this.misses === 0 && (await this.history.isDevelopmentNode(this.ask));
  }

  private async atHead(method: string, params: unknown[], place: number, last: Mined | undefined): Promise<unknown> {
    const head = await this.chooseHead(last);
    if (head === undefined) return new Stale(last);
    const pinned = [...params];
    pinned[place] = toQuantity(head);
    const wantsNextBlock = params[place] !== "latest";
    // Where blocks are mined on demand, the latest may be long ago, and only the next one has the right time.
    if (wantsNextBlock && (await this.minesOnDemand())) return this.asGiven(method, params);

    const answer = await this.atBlock(method, pinned, last).catch(async (error: unknown) => {
      // Nobody has pruned the head: the node has the block, and is still working out its state.
      if (isPruned(error)) return new Stale(last);
      if (!wantsNextBlock || !(await this.history.isDevelopmentNode(this.ask))) throw error;
      // The call may only be too early, and no block will come by itself. Twice, as one try may meet the node that lags.
      const inTheNextBlock = (): Promise<unknown> => this.asGiven(method, params);
      return inTheNextBlock()
        .catch(inTheNextBlock)
        .catch(() => {
          throw error;
        });
    });
    if (answer instanceof Stale || method !== "eth_getTransactionCount" || !wantsNextBlock) return answer;
    const withThePool = await this.asGiven(method, params);
    return Number(withThePool) > Number(answer) ? withThePool : answer;
  }

  private async attempt(method: string, params: unknown[]): Promise<unknown> {
    const { history } = this;
    const [last, place, [first]] = [history.recent.at(-1), BLOCK_PARAMETER[method], params];
    if (!history.isHeld) return this.asGiven(method, params);

    if (place !== undefined) {
      const isOfTheHead = [undefined, "latest", "pending"].includes(params[place] as string | undefined);
      return isOfTheHead ? this.atHead(method, params, place, last) : this.atBlock(method, params, last);
    }
    if (method === "eth_blockNumber" || (method === "eth_getBlockByNumber" && first === "latest")) {
      const answer = await this.ask(method, ...params);
      return Number(field(answer, "number") ?? answer) < (last?.block ?? 0) ? new Stale(last) : answer;
    }
    if (method === "eth_getBlockByNumber" && Number(first) <= (last?.block ?? 0))
      return this.atBlock(method, params, last);
    if (method === "eth_getLogs") {
      // A node may leave out the blocks that it lacks with no error, but a receipt has told what is in them.
      const [due, logs] = [history.lastMatching(first), await this.atBlock(method, params, last)];
      if (due === undefined || !Array.isArray(logs)) return logs;
      return logs.some((log) => Number(field(log, "blockNumber")) >= due.block) ? logs : new Stale(due);
    }
    const own = method.startsWith("eth_getTransaction") && history.recent.find(({ hash }) => hash === first);
    return own ? this.atBlock(method, params, own) : this.asGiven(method, params);
  }

  async answer(method: string, params: unknown[]): Promise<unknown> {
    const deadline = performance.now() + PATIENCE_MS;
    for (;;) {
      const answer = await this.attempt(method, params);
      if (!(answer instanceof Stale)) {
        this.history.lags ||= this.misses > 0;
        return answer;
      }
      const { lacks } = answer;
      if (++this.misses % MISSES_BEFORE_A_DOUBT === 0 && lacks && (await this.history.forgetIfUndone(lacks, this.ask)))
        return new FreshRead(this.rpc).answer(method, params);
      if (performance.now() >= deadline) {
        const known = lacks
          ? `transaction ${lacks.hash}, whose receipt names block ${lacks.block}`
          : "a block that it had";
        throw new UnavailableError(
          `The node lags: it does not show ${known}. Run this again later, or use another node.`,
        );
      }
      await sleep(Math.min(2 ** this.misses, 500));
    }
  }
}

export function askFresh(rpc: Rpc, method: string, params: unknown[]): Promise<unknown> {
  return new FreshRead(rpc).answer(method, params);
}

/** For a wait on somebody else's transaction: from here on, what one read has shown is there for the next. */
export function holdToTheHead(rpc: Rpc): void {
  historyOf(rpc).hold();
}

/** Also waits for the block, for the sake of the next command and of the caller's other providers. */
export async function noteMined(rpc: Rpc, mined: Mined): Promise<void> {
  historyOf(rpc).add(mined);
  // The receipt stands whatever comes of this. If the node has a fault, the next read meets it too.
  await askFresh(rpc, "eth_blockNumber", []).catch(() => undefined);
}
