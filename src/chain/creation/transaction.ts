// An address is a hash of how it was created, so a transaction shows by itself whether it created a contract.
import { dataSlice, getCreate2Address, getCreateAddress, Interface, keccak256, ZeroHash } from "ethers";
import * as z from "zod/mini";
import { hex, quantity } from "../rpc.js";

const address = hex.check(z.length(42));

export const transactionShape = z.object({
  hash: hex.check(z.length(66)),
  blockNumber: quantity,
  transactionIndex: z.nullish(quantity),
  type: z.nullish(quantity),
  from: address,
  nonce: quantity,
  to: z.optional(z.nullable(address)),
  input: hex.check(z.refine((text) => text.length % 2 === 0)),
});

export type Transaction = z.infer<typeof transactionShape>;

const SALT_BYTES = 32;

/**
 * The types whose nonce is the one that they ran with: Ethereum's three that can create, and Ronin's sponsored one.
 * What a contract sends to Arbitrum from its parent chain always shows 0, and so could claim an earlier one's creation.
 */
const TYPES_WITH_TRUE_NONCE = [0, 1, 2, 100];

const creatorAbi = new Interface(["function create(bytes creationCode, bytes32[] words)"]);

/** What a factory is asked to create: a Creator, or one that takes a salt and then the code. */
function orderIn(input: string): { salt: string; code: string } | undefined {
  try {
    return { salt: ZeroHash, code: creatorAbi.decodeFunctionData("create", input)[0] as string };
  } catch {
    if (input.length <= 2 + 2 * SALT_BYTES) return undefined;
    return { salt: dataSlice(input, 0, SALT_BYTES), code: dataSlice(input, SALT_BYTES) };
  }
}

/**
 * The creation code and arguments with which a transaction created `contract`, if it did: by itself, through a Creator,
 * or through a CREATE2 factory such as the deterministic deployment proxy. No other code can ever have run at that address.
 */
export function creationCodeIn({ type, from, nonce, to, input }: Transaction, contract: string): string | undefined {
  if (to == null) {
    if (!TYPES_WITH_TRUE_NONCE.includes(type ?? 0)) return undefined;
    return getCreateAddress({ from, nonce }).toLowerCase() === contract ? input : undefined;
  }
  const order = orderIn(input);
  if (order === undefined) return undefined;
  return getCreate2Address(to, order.salt, keccak256(order.code)).toLowerCase() === contract ? order.code : undefined;
}
