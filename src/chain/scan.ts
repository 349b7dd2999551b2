import { getBlockLogs, getLogs, isTooMuch, type LogFilter, type NodeLog } from "./logs.js";
import { isPruned } from "./retry.js";
import { type Rpc, RpcError } from "./rpc.js";

const FIRST_SPAN = 10_000;
const WIDEST_SPAN = 10_000_000;

/** A cap on results may bind in one stretch only, so a span that was refused is tried again after this many queries. */
const QUERIES_BEFORE_WIDENING = 8;

/** The most blocks a query, where the refusal says so. */
function statedCap(error: unknown): number | undefined {
  if (!(error instanceof RpcError) || !/range/i.test(error.reason)) return undefined;
  const [, digits] =
    /(?:up to an?|limited to an?|range \d+ exceeds limit of) (\d[\d,]*)(?![\d,]*k)/i.exec(error.reason) ?? [];
  return Number(digits?.replaceAll(",", "")) || undefined;
}

/** Reads stretches of blocks, in queries as wide as the provider turns out to allow. */
export class LogScanner {
  private span = FIRST_SPAN;
  private cap = WIDEST_SPAN;
  private queriesToWait = 0;

  constructor(private readonly rpc: Rpc) {}

  /** The logs of the blocks up to `last`, as far back as one query reaches, which is to `from` and not past `first`. */
  async stepBack(filter: LogFilter, first: number, last: number): Promise<{ logs: NodeLog[]; from: number }> {
    for (;;) {
      const from = Math.max(first, last - this.span + 1);
      try {
        const logs = await (from === last
          ? getBlockLogs(this.rpc, filter, last)
          : getLogs(this.rpc, filter, from, last));
        if (--this.queriesToWait <= 0) this.span = Math.min(2 * this.span, this.cap);
        return { logs, from };
      } catch (error) {
        // A range is refused whole if it begins in pruned history, though its later blocks may be there.
        if (from === last || !(isTooMuch(error) || isPruned(error))) throw error;
        const [refused, stated = Infinity] = [last - from + 1, statedCap(error)];
        if (stated < refused) this.span = this.cap = stated;
        else this.span = Math.ceil(refused / 4);
        this.queriesToWait = QUERIES_BEFORE_WIDENING;
      }
    }
  }

  /** All logs of the blocks `first` to `last`, or of as many of the last of them as `maxQueries` reach. */
  async scan(
    filter: LogFilter,
    [first, last]: [number, number],
    maxQueries: number,
    onStep?: (blocksDone: number, blocks: number) => void,
  ): Promise<{ logs: NodeLog[]; from: number }> {
    const parts: NodeLog[][] = [];
    let from = last + 1;
    while (from > first && parts.length < maxQueries) {
      const step = await this.stepBack(filter, first, from - 1);
      parts.push(step.logs);
      from = step.from;
      onStep?.(last - from + 1, last - first + 1);
    }
    return { logs: parts.reverse().flat(), from };
  }
}
