import { isError, type Signer, type TransactionRequest } from "ethers";
import { InputError } from "../core/errors.js";
import { type Provider, toRpc } from "./provider.js";
import { field, messageOf, type Rpc } from "./rpc.js";
import { broadcast, signingAs } from "./signer.js";
import { hideUrls } from "./urls.js";

/** What drawproof asks of an ethers 6 signer. */
export type EthersSigner = Pick<Signer, "getAddress" | "signTransaction" | "sendTransaction" | "signTypedData"> & {
  provider?: unknown;
};

/** ethers' own message has the whole request, and the URL of the signer's provider. */
function reasonOf(error: unknown): string {
  return hideUrls(messageOf(field(error, "error") ?? field(error, "shortMessage") ?? error));
}

/** A browser's wallet, and an account that a node holds, sign only what they send themselves. */
async function sendWith(rpc: Rpc, signer: EthersSigner, transaction: TransactionRequest): Promise<unknown> {
  const signed = await signer.signTransaction(transaction).catch((error: unknown) => {
    if (signer.provider && !isError(error, "ACTION_REJECTED")) return undefined;
    throw new InputError(`The signer did not sign: ${reasonOf(error)}`);
  });
  if (signed !== undefined) return broadcast(rpc, signed);
  const { hash } = await signer.sendTransaction(transaction).catch((error: unknown) => {
    throw new Error(reasonOf(error));
  });
  return hash;
}

/** A node that signs with any ethers signer: a wallet, a key service's, a hardware device's or a browser's. */
export function withSigner(provider: Provider, signer: EthersSigner): Rpc {
  const rpc = toRpc(provider);
  return signingAs(rpc, signer, (transaction) => sendWith(rpc, signer, transaction));
}
