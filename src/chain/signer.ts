import {
  keccak256,
  type Signer,
  SigningKey,
  type TransactionRequest,
  type TypedDataDomain,
  type TypedDataField,
  Wallet,
} from "ethers";
import { InputError } from "../core/errors.js";
import { causeOf, mayHaveArrived } from "./refusals.js";
import { type Provider, toRpc } from "./provider.js";
import { askOnce, getChainId, type Rpc, sleep, wrapping } from "./rpc.js";

type Fields = Partial<
  Record<"to" | "data" | "value" | "gas" | "nonce" | "gasPrice" | "maxFeePerGas" | "maxPriorityFeePerGas", string>
>;

/** EIP-712, as `eth_signTypedData_v4` takes it. */
interface TypedData {
  domain: TypedDataDomain;
  types: Record<string, TypedDataField[]>;
  primaryType: string;
  message: Record<string, unknown>;
}

export function walletOf(key: string): Wallet {
  try {
    return new Wallet(new SigningKey(key.trim().replace(/^(0x)?/i, "0x")));
  } catch {
    throw new InputError("The private key is not valid. It is 64 hex digits, with or without 0x.");
  }
}

const TRIES_IF_UNANSWERED = 3;

/** Gives the hash unless the transaction surely was refused. One that is lost after all is sent again like a dropped one. */
export async function broadcast(rpc: Rpc, signed: string): Promise<unknown> {
  const hash = keccak256(signed);
  for (let attempt = 1; attempt <= TRIES_IF_UNANSWERED; attempt++) {
    try {
      return await askOnce(rpc, "eth_sendRawTransaction", [signed]);
    } catch (error) {
      if (mayHaveArrived(error)) {
        await sleep(100 * attempt);
        continue;
      }
      const cause = causeOf(error);
      if (attempt > 1 || cause === "known") break;
      // A gateway that loses an answer sends the transaction again, and passes on the refusal of that second try.
      const lookUp = (): Promise<unknown> =>
        askOnce(rpc, "eth_getTransactionByHash", [hash]).catch(() => (cause === "nonce used" ? hash : null));
      if (((await lookUp()) ?? (await lookUp())) === null) throw error;
      break;
    }
  }
  return hash;
}

type MessageSigner = Pick<Signer, "getAddress" | "signTypedData">;

function signTyped(signer: MessageSigner, json: string): Promise<string> {
  const { domain, types, primaryType, message } = JSON.parse(json) as TypedData;
  return signer.signTypedData(domain, { [primaryType]: types[primaryType] ?? [] }, message);
}

/** A node that has the signer's account unlocked. `sendOff` is given whole transactions, and returns their hashes. */
export function signingAs(
  rpc: Rpc,
  signer: MessageSigner,
  sendOff: (transaction: TransactionRequest) => Promise<unknown>,
): Rpc {
  // Kept, so that a URL that comes to point at another chain gets nothing that is valid there.
  let chainId: number | undefined;
  return wrapping(rpc, async (call) => {
    if (call.method === "eth_accounts") return [await signer.getAddress()];
    if (call.method === "eth_signTypedData_v4") return signTyped(signer, call.params?.[1] as string);
    if (call.method !== "eth_sendTransaction") return rpc.request(call);
    const { to, data, value, gas, nonce, gasPrice, maxFeePerGas, maxPriorityFeePerGas } = call.params?.[0] as Fields;
    chainId ??= await getChainId(rpc);
    const fees = gasPrice === undefined ? { type: 2, maxFeePerGas, maxPriorityFeePerGas } : { type: 0, gasPrice };
    return sendOff({ chainId, to, data, value, gasLimit: gas, nonce: Number(nonce), ...fees });
  });
}

/** A node that signs with this key, as one with an unlocked account does. The key never leaves the process. */
export function withKey(provider: Provider, privateKey: string): Rpc {
  const rpc = toRpc(provider);
  const wallet = walletOf(privateKey);
  return signingAs(rpc, wallet, async (transaction) => broadcast(rpc, await wallet.signTransaction(transaction)));
}
