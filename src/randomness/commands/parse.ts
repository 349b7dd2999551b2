import { isAddress } from "ethers";
import type { Args } from "../../command/flags.js";
import { parse } from "../../command/parse.js";
import type { Verifier } from "../../command/verifier.js";

export function parseTrustedOracle(args: Args): { coordinator: string; keyHash?: string } | undefined {
  return parse(args, "trustOracle", "a coordinator's address, alone or with a colon and a key hash", (text) => {
    const [, coordinator = "", keyHash] = /^(0x[0-9a-f]{40})(?::(0x[0-9a-f]{64}))?$/i.exec(text) ?? [];
    return isAddress(coordinator) ? { coordinator, keyHash } : undefined;
  });
}

export const oracleVerifier: Verifier = { options: (args) => ({ trustedOracle: parseTrustedOracle(args) }) };
