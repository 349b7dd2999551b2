// The reader's node: which block to read, and that the chain stayed the same meanwhile.
import {
  askOnce,
  field,
  malformed,
  NoAnswerError,
  type Rpc,
  RpcError,
  toQuantity,
  toTag,
  wrapping,
} from "../../chain/request.js";
import { InputError, UnavailableError } from "../../core/errors.js";
import { type Fixed, readFixed, readSnapshot, type Snapshot } from "./stadium.js";
import type { State } from "./views.js";

export interface Head {
  number: number;
  hash: string;
}

export interface Target {
  address: string;
  chainId: number | undefined;
  confirmations: number;
}

const TRIES_ACROSS_REORGS = 3;

/** A wallet can leave a request unanswered for good. */
export function withTimeout(rpc: Rpc, timeoutMs: number): Rpc {
  return wrapping(rpc, (call) => {
    let timer: ReturnType<typeof setTimeout>;
    const late = new Promise((_, reject) => {
      const message = `The node did not answer within ${timeoutMs / 1_000} s.`;
      timer = setTimeout(() => {
        reject(new NoAnswerError("slow", message));
      }, timeoutMs);
    });
    return Promise.race([late, (async () => rpc.request(call))()]).finally(() => {
      clearTimeout(timer);
    });
  });
}

export class StadiumNode {
  private found: { fixed: Fixed; chainId: number } | undefined;

  constructor(
    private readonly rpc: Rpc,
    private readonly target: Target,
  ) {}

  private async askForHex(method: string, ...params: unknown[]): Promise<string> {
    const answer = await askOnce(this.rpc, method, params);
    if (typeof answer !== "string" || !/^0x[\da-f]*$/i.test(answer)) throw malformed(method);
    return answer;
  }

  private readonly at = (block: number): State => ({
    call: (to, data) => this.askForHex("eth_call", to === undefined ? { data } : { to, data }, toQuantity(block)),
    logsIn: async (number, address, topics) => {
      const [fromBlock, toBlock] = [toQuantity(number), toQuantity(number)];
      const logs = await askOnce(this.rpc, "eth_getLogs", [{ address, topics, fromBlock, toBlock }]);
      if (!Array.isArray(logs)) throw malformed("eth_getLogs");
      return logs.map((log) => ({ data: String(field(log, "data")) }));
    },
  });

  async block(at: number | "latest"): Promise<Head> {
    const block = await askOnce(this.rpc, "eth_getBlockByNumber", [toTag(at), false]);
    if (block == null) throw new UnavailableError(`The node lags: it does not have block ${at}. Try again.`);
    const [number, hash] = [Number(field(block, "number")), field(block, "hash")];
    if (!Number.isSafeInteger(number) || typeof hash !== "string") throw malformed("eth_getBlockByNumber");
    return { number, hash };
  }

  /** The latest block that has its confirmations, or `floor` if that is later. */
  async head(floor = 0): Promise<Head> {
    const latest = await this.block("latest");
    const number = Math.max(latest.number - this.target.confirmations, floor);
    return number === latest.number ? latest : this.block(number);
  }

  /** The chain is asked each time, since a wallet's user can switch it. */
  private async find(block: number): Promise<Fixed> {
    const { address } = this.target;
    const [chainId, expected] = [
      Number(await this.askForHex("eth_chainId")),
      this.target.chainId ?? this.found?.chainId,
    ];
    if (expected !== undefined && chainId !== expected) {
      throw new InputError(`The provider is on chain ${chainId}, and the Stadium is on chain ${expected}.`, {
        code: "wrong-chain",
        advice: "Switch to the game's network.",
      });
    }
    if (this.found === undefined && (await this.askForHex("eth_getCode", address, toQuantity(block))) === "0x")
      throw new InputError(`There is no contract at ${address} in block ${block}. Check the address and the network.`);
    this.found ??= { fixed: await readFixed(this.at(block), address), chainId };
    return this.found.fixed;
  }

  /** Undefined if a reorg has replaced the block meanwhile: the calls may then have met two forks. */
  async readAt<Result>(head: Head, read: (now: Snapshot) => Promise<Result>): Promise<Result | undefined> {
    const isReplaced = async (): Promise<boolean> => (await this.block(head.number)).hash !== head.hash;
    try {
      const result = await read(await readSnapshot(await this.find(head.number), this.at, head.number));
      return (await isReplaced()) ? undefined : result;
    } catch (error) {
      // A view of the other fork reverts, and the node is not at fault.
      if (error instanceof RpcError && (await isReplaced().catch(() => false))) return undefined;
      throw error;
    }
  }

  async read<Result>(floor: number, read: (now: Snapshot) => Promise<Result>): Promise<Result> {
    for (let tries = 0; tries < TRIES_ACROSS_REORGS; tries++) {
      const result = await this.readAt(await this.head(floor), read);
      if (result !== undefined) return result;
    }
    throw new UnavailableError("The chain's latest block keeps changing. Try again, or ask for more confirmations.");
  }
}
