// geth, bor and reth refuse a transaction whose gas limit times its highest fee is above a cap, by default one coin.
import { formatEther, hexlify, parseEther, randomBytes, Wallet, ZeroAddress } from "ethers";
import { UnavailableError } from "../core/errors.js";
import { capped, type Fees, inGwei, type Market, readMarket } from "./fees.js";
import { ifRefused } from "./prices.js";
import { causeOf } from "./refusals.js";
import { ask, getChainId, messageOf, nodeOf, type Rpc } from "./rpc.js";

const USUAL_CAP = parseEther("1");

/** A node is asked again after this, since its owner may have raised the cap on our advice. */
const REMEMBERED_MS = 600_000;

/** Null for a node that has none. */
const caps = new WeakMap<Rpc, { cap: bigint | null; until: number }>();

/** Nothing was sent. A transaction with less gas may pass. */
export class FeeCapError extends UnavailableError {
  override readonly name = "FeeCapError";

  constructor(gas: number, market: Market, cap: bigint) {
    super(
      `At ${inGwei(market.price)}, a transaction of ${gas} gas is above the node's cap on a fee, ${formatEther(cap)} ` +
        "of the chain's coin. Wait for cheaper gas, or use a node with a higher --rpc.txfeecap.",
    );
  }
}

function knownCap(rpc: Rpc): bigint | null | undefined {
  const known = caps.get(nodeOf(rpc));
  return known && performance.now() < known.until ? known.cap : undefined;
}

function remember(rpc: Rpc, cap: bigint | null): void {
  caps.set(nodeOf(rpc), { cap, until: performance.now() + REMEMBERED_MS });
}

/** Takes the cap from a refusal. Returns whether that is news. */
export function noteFeeCap(rpc: Rpc, refusal: unknown): boolean {
  const [, amount, unit] = /configured cap \((\d+(?:\.\d{1,18})?) (\w+)/i.exec(messageOf(refusal)) ?? [];
  const cap = amount === undefined ? USUAL_CAP : unit === "wei" ? BigInt(amount) : parseEther(amount);
  const isNews = cap !== knownCap(rpc);
  remember(rpc, cap);
  return isNews;
}

/** The price, with room for the eighth by which a base fee can rise in a block. */
function leastOffer({ price, offer }: Market): bigint {
  return price + (offer.max - price) / 8n;
}

/** The offer, lowered to what the node is known to take. */
export function withinFeeCap(rpc: Rpc, gas: number, fees: Fees, market: Market): Fees {
  const cap = knownCap(rpc) ?? null;
  if (cap === null || BigInt(gas) * fees.max <= cap) return fees;
  if (BigInt(gas) * leastOffer(market) > cap) throw new FeeCapError(gas, market, cap);
  return capped(fees, cap / BigInt(gas));
}

/** No method tells the cap, but a refusal does. This offers 1,000 coins from a new key, which could never pay them. */
async function probe(rpc: Rpc): Promise<void> {
  const fields = { chainId: await getChainId(rpc), to: ZeroAddress, gasLimit: 100_000, gasPrice: 10n ** 16n, type: 0 };
  const signed = await new Wallet(hexlify(randomBytes(32))).signTransaction(fields);
  const answer = await ask(rpc, "eth_sendRawTransaction", signed).catch((error: unknown) => ifRefused(error)(error));
  if (causeOf(answer) === "fee cap") noteFeeCap(rpc, answer);
  else remember(rpc, null);
}

/** Null if the node's cap allows this much gas at today's price. It is asked only if the usual cap would not. */
async function bindingCap(rpc: Rpc, gas: number, market: Market): Promise<bigint | null> {
  const fee = BigInt(gas) * leastOffer(market);
  if (fee > USUAL_CAP && knownCap(rpc) === undefined) await probe(rpc);
  const cap = knownCap(rpc) ?? null;
  return cap !== null && fee > cap ? cap : null;
}

/** `gas` if the node takes it in one transaction at today's price. Else less, with a tenth spare for a rise. */
export async function gasWithinFeeCap(rpc: Rpc, gas: number): Promise<number> {
  const market = await readMarket(rpc);
  const cap = await bindingCap(rpc, gas, market);
  return cap === null ? gas : Number((cap * 9n) / (leastOffer(market) * 10n));
}

/** For a transaction that cannot be split, and that others come before. */
export async function checkFeeCap(rpc: Rpc, gas: number): Promise<void> {
  const market = await readMarket(rpc);
  const cap = await bindingCap(rpc, gas, market);
  if (cap !== null) throw new FeeCapError(gas, market, cap);
}
