import type { Args, FlagName } from "../../command/flags.js";
import { parse, parseChoice, parseCount, parseDuration } from "../../command/parse.js";
import { readPolicy } from "../files/policy.js";
import {
  MAX_CAPACITY,
  MAX_PARTY_SPREAD,
  MAX_TIMEOUT,
  MAX_TOLERANCE,
  QUEUE_SYSTEMS,
  type QueueSettings,
} from "../rules/settings.js";
import { MAX_LATENCY, MAX_MATCH_SIZE } from "../rules/ticket.js";

export function parseDecimal(args: Args, flag: FlagName, most: number): number | undefined {
  return parse(args, flag, `a number from 0 to ${most}`, (text) =>
    /^(?:\d+\.?\d*|\.\d+)$/.test(text) && Number(text) <= most ? Number(text) : undefined,
  );
}

export function parseSeconds(args: Args, flag: FlagName): number | undefined {
  return parse(args, flag, `from 1 to ${MAX_TIMEOUT} seconds, such as 30s or 5m`, (text) => {
    const seconds = /^\d{1,9}[smh]?$/.test(text) ? (parseDuration(args, flag) ?? 0) : 0;
    return seconds >= 1 && seconds <= MAX_TIMEOUT ? seconds : undefined;
  });
}

export function parsePartySettings(args: Args): Pick<QueueSettings, "maxPartySpread" | "bestWeight" | "partySizeGap"> {
  return {
    maxPartySpread: args.maxPartySpread === "none" ? null : parseDecimal(args, "maxPartySpread", MAX_PARTY_SPREAD),
    bestWeight: parseDecimal(args, "bestWeight", 1),
    partySizeGap: args.partySizeGap === "none" ? null : parseCount(args, "partySizeGap", 0, MAX_MATCH_SIZE),
  };
}

/** Only those that were given. A policy implies the system `teams`. */
export async function parseQueueSettings(
  args: Args,
  systems: readonly QueueSettings["system"][] = QUEUE_SYSTEMS,
): Promise<Partial<QueueSettings>> {
  return {
    system: parseChoice(args, "system", systems) ?? (args.policy === undefined ? undefined : "teams"),
    size: parseCount(args, "size", 2, MAX_MATCH_SIZE),
    sides: parseCount(args, "sides", 1, MAX_MATCH_SIZE),
    tolerance: parseDecimal(args, "tolerance", MAX_TOLERANCE),
    widenBy: parseDecimal(args, "widenBy", MAX_TOLERANCE),
    widenEvery: parseSeconds(args, "widenEvery"),
    maxLatency: args.maxLatency === "none" ? null : parseDecimal(args, "maxLatency", MAX_LATENCY),
    ...parsePartySettings(args),
    timeout: parseSeconds(args, "timeout"),
    capacity: parseCount(args, "capacity", 2, MAX_CAPACITY),
    policy: args.policy === undefined ? undefined : await readPolicy(args.policy),
  };
}
