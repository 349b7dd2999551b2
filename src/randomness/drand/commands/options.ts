import type { Args } from "../../../command/flags.js";
import { parseChoice } from "../../../command/parse.js";
import { readBeacon } from "../files/beacon.js";
import { type BeaconOptions, checkRelays, type RelayOptions } from "../relays.js";
import { type DrandNetwork, NETWORK_NAMES } from "../rules/networks.js";

export function parseNetwork(args: Args): DrandNetwork | undefined {
  return parseChoice(args, "drand", NETWORK_NAMES);
}

function relaysIn(text: string | undefined, subject: string): string[] | undefined {
  const relays = text?.split(/[\s,]+/).filter((url) => url !== "");
  if (relays) checkRelays(relays, subject);
  return relays;
}

export function parseRelays({ relay }: Args): RelayOptions {
  if (relay !== undefined) return { relays: relaysIn(relay, "--relay") };
  return { usualRelays: relaysIn(process.env.DRAWPROOF_RELAY || undefined, "DRAWPROOF_RELAY") };
}

export async function parseBeaconOptions(args: Args): Promise<BeaconOptions> {
  if (args.beacon === undefined) return parseRelays(args);
  const { round, signature } = await readBeacon(args.beacon);
  return { ...parseRelays(args), beacon: { round, signature } };
}
