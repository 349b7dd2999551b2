import type { Context } from "../../command/context.js";
import type { Output } from "../../command/run.js";
import { inFile } from "../../files/problem.js";
import { readText } from "../../files/text.js";
import { proofOutput } from "../chainlink/commands/proof.js";
import { proofIn } from "../chainlink/files/proof.js";
import { parseNetwork } from "../drand/commands/options.js";
import { beaconIn } from "../drand/files/beacon.js";
import { looksLikeBeacon, MAX_PROOF_BYTES, parseProofJson } from "../files/proof-json.js";

export async function proofAction({ args }: Context, path = ""): Promise<Output> {
  const [network, json] = [parseNetwork(args), await readText(path, MAX_PROOF_BYTES)];
  return inFile(path, async () => {
    const value = parseProofJson(json);
    if (!looksLikeBeacon(value)) return proofOutput(proofIn(value));
    return (await import("../drand/commands/proof.js")).beaconOutput(beaconIn(value), network);
  });
}
