// From the oracle's flags to what operations take.
import type { Context } from "../../../command/context.js";
import type { Args } from "../../../command/flags.js";
import { parseAmount } from "../../../command/amount.js";
import { parseAddress, parseChoice, parseCount, parseHash, parseUint } from "../../../command/parse.js";
import type { Rescue } from "../../source.js";
import { readProof } from "../files/proof.js";
import { chooseOracle } from "../operations/choose.js";
import { MIN_CALLBACK_GAS, PAYMENTS, type PricedTerms, type VrfOptions } from "../operations/terms.js";

export function parseVrfOptions(args: Args): VrfOptions {
  return {
    oracle: {
      coordinator: parseAddress(args, "coordinator"),
      keyHash: parseHash(args, "keyHash"),
      lane: parseCount(args, "lane", 1, 1_000_000),
      subscriptionId: parseUint(args, "subscription"),
    },
    payment: parseChoice(args, "pay", PAYMENTS),
    confirmations: parseCount(args, "confirmations", 0, 200),
    callbackGas: parseCount(args, "callbackGas", MIN_CALLBACK_GAS, 2 ** 32 - 1),
  };
}

/** Flags first, then a deployment's terms, then what `deploy` would choose. */
export async function parseVrfPricedTerms({ rpc, args }: Context, was: PricedTerms | undefined): Promise<PricedTerms> {
  const { oracle: { lane, keyHash = lane === undefined ? was?.keyHash : undefined } = {}, payment } =
    parseVrfOptions(args);
  return {
    ...(await chooseOracle(rpc, { coordinator: was?.coordinator, keyHash, lane })),
    payment: payment ?? was?.payment ?? "native",
    callbackGas: was?.callbackGas ?? MIN_CALLBACK_GAS,
  };
}

export async function parseRescue({ args }: Context, source: string): Promise<Rescue> {
  const fundUpTo = parseAmount(args, "fund", "ether");
  return { fundUpTo, proof: /^0x[0-9a-f]{64}$/i.test(source) ? source : (await readProof(source)).proof };
}
