import type { Args } from "../../../command/flags.js";
import { parseChoice } from "../../../command/parse.js";
import { readBeacon } from "../files/beacon.js";
import { type BeaconOptions, checkRelays } from "../relays.js";
import { type DrandNetwork, NETWORK_NAMES } from "../rules/networks.js";

export function parseNetwork(args: Args): DrandNetwork | undefined {
  return parseChoice(args, "drand", NETWORK_NAMES);
}

export function parseRelays({ relay = process.env.DRAWPROOF_RELAY || undefined }: Args): string[] | undefined {
  const relays = relay?.split(/[\s,]+/).filter((url) => url !== "");
  if (relays) checkRelays(relays);
  return relays;
}

export async function parseBeaconOptions(args: Args): Promise<BeaconOptions> {
  if (args.beacon === undefined) return { relays: parseRelays(args) };
  const { round, signature } = await readBeacon(args.beacon);
  return { relays: args.relay === undefined ? undefined : parseRelays(args), beacon: { round, signature } };
}
