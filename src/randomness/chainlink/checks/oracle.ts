import { BeyondScope, type Finding, Missing } from "../../../core/checks.js";
import { isTrusted, type OracleReport, type TrustedOracle } from "../../checks/schema.js";
import { NETWORKS } from "../networks.js";
import { LOCAL_KEY_HASH } from "../vrf/local-key.js";

export function identifyOracle(
  { chainId, coordinator }: { chainId: number; coordinator: string },
  keyHash: string,
  named: TrustedOracle | undefined,
): OracleReport {
  const network = NETWORKS[chainId];
  const published = network?.coordinator === coordinator && Object.values(network.lanes).includes(keyHash);
  return {
    kind: published ? "chainlink" : keyHash === LOCAL_KEY_HASH ? "local" : "unknown",
    trusted: isTrusted(named, coordinator, keyHash),
    coordinator,
    keyHash,
  };
}

export function checkOracle({ kind, trusted, coordinator, keyHash }: OracleReport, chainId: number): Finding {
  const network = NETWORKS[chainId];
  if (kind === "chainlink")
    return { detail: `The coordinator and the key are the ones that Chainlink publishes for ${network?.name ?? ""}.` };

  const oracle =
    kind === "local"
      ? `the local oracle at ${coordinator}, whose key is public`
      : `an unknown oracle: coordinator ${coordinator}, key ${keyHash}`;
  if (trusted) return { detail: `You named as trusted ${oracle}.` };
  if (network === undefined)
    throw new BeyondScope(`It is ${oracle}. This release knows no Chainlink coordinator on chain ${chainId}.`);
  throw new Missing(
    `The word is not from Chainlink's published coordinator and key on ${network.name}, but from ${oracle}.`,
    {
      code: "other-oracle",
      advice: "Ask who runs this oracle. Whoever does can foresee every word.",
      hint: `If you know who runs it, add --trust-oracle ${coordinator}:${keyHash}.`,
    },
  );
}
