// Beacons from relays, none of which is trusted: one that lies, hangs or lags costs time, and nothing else.
import type { HttpChainClient } from "drand-client";
import * as z from "zod/mini";
import { readText } from "../../chain/http.js";
import { InputError } from "../../core/errors.js";
import type { Beacon } from "./rules/beacon.js";
import type { DrandNetwork } from "./rules/networks.js";

/** Which of drand's relays to ask. */
export interface RelayOptions {
  /** URLs to ask in place of the public relays. */
  relays?: readonly string[];
  /** As `relays`, but only where one is needed: not beside a beacon, nor for the local beacon on a local chain. */
  usualRelays?: readonly string[];
}

/** The relays to ask, or a beacon. */
export interface BeaconOptions extends RelayOptions {
  /** A beacon that is at hand. With it, the public relays are not asked. */
  beacon?: Beacon;
}

/** Those that drand's docs list. */
export const PUBLIC_RELAYS = [
  "https://api.drand.sh",
  "https://api2.drand.sh",
  "https://api3.drand.sh",
  "https://drand.cloudflare.com",
];

/** A relay serves several networks, each under its hash. */
const QUICKNET_HASH = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971";

const MAX_RELAYS = 16;
const RELAY_TIMEOUT_MS = 5_000;

/** A beacon takes 200. */
const MAX_REPLY_BYTES = 10_000;

const replySchema = z.object({ round: z.int(), signature: z.string() });

export function relaysFor(network: DrandNetwork, { relays, usualRelays, beacon }: BeaconOptions): readonly string[] {
  return relays ?? (beacon ? [] : (usualRelays ?? (network === "quicknet" ? PUBLIC_RELAYS : [])));
}

export function checkRelays(relays: readonly string[], subject: string): void {
  if (relays.length === 0 || relays.length > MAX_RELAYS)
    throw new InputError(`Give ${subject} 1 to ${MAX_RELAYS} relays.`);
  if (!relays.every((url) => /^https?:\/\/[^?#@]+$/i.test(url) && URL.canParse(url)))
    throw new InputError(
      `Each relay in ${subject} must be a URL that starts with http:// or https://, with no user, query or fragment.`,
    );
}

function baseUrlOf(relay: string, network: DrandNetwork): string {
  const url = relay.replace(/\/+$/, "");
  return network === "local" || url.endsWith(QUICKNET_HASH) ? url : `${url}/${QUICKNET_HASH}`;
}

/**
 * The makers' client can be neither stopped nor limited, so a relay could hold the process or fill its memory. It calls
 * `fetch` before its first await, which is long enough to lend it one that can.
 */
function bounded<Result>(signal: AbortSignal, call: () => Promise<Result>): Promise<Result> {
  const usual = globalThis.fetch;
  globalThis.fetch = async (url) => {
    const response = await usual(url, { signal, redirect: "error" });
    return new Response((await readText(response, MAX_REPLY_BYTES)) ?? "", { status: response.status });
  };
  try {
    return call();
  } finally {
    globalThis.fetch = usual;
  }
}

/** Asks every relay at once. `gather` gets a promise for each, which fails unless it brings a valid beacon. */
async function askRelays<Result>(
  network: DrandNetwork,
  relays: readonly string[],
  request: (client: HttpChainClient) => Promise<unknown>,
  gather: (answers: Promise<Beacon>[]) => Promise<Result>,
): Promise<Result> {
  const [drand, { faultOfBeacon }] = await Promise.all([import("drand-client"), import("./rules/signature.js")]);
  const done = new AbortController();
  const timer = setTimeout(() => {
    done.abort();
  }, RELAY_TIMEOUT_MS);
  const answers = relays.map(async (relay) => {
    const client = new drand.HttpChainClient(new drand.HttpChain(baseUrlOf(relay, network)));
    const beacon = replySchema.parse(await bounded(done.signal, () => request(client)));
    const fault = faultOfBeacon(beacon, network);
    if (fault !== null) throw new Error(fault);
    return beacon;
  });
  return gather(answers).finally(() => {
    clearTimeout(timer);
    done.abort();
  });
}

/** The first valid beacon of this round. Undefined if no relay has one within five seconds. */
export function fetchBeacon(
  network: DrandNetwork,
  round: number,
  relays: readonly string[],
): Promise<Beacon | undefined> {
  const ofRound = (beacon: Beacon): Promise<Beacon> =>
    beacon.round === round ? Promise.resolve(beacon) : Promise.reject(new Error("It is of another round."));
  return askRelays(
    network,
    relays,
    (client) => client.get(round),
    (answers) => Promise.any(answers.map((answer) => answer.then(ofRound))).catch(() => undefined),
  );
}

/** The latest round that any relay can prove, which is a time that has surely passed. Undefined if none answers. */
export async function fetchLatestRound(network: DrandNetwork, relays: readonly string[]): Promise<number | undefined> {
  const answers = await askRelays(
    network,
    relays,
    (client) => client.latest(),
    (all) => Promise.allSettled(all),
  );
  const rounds = answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value.round : []));
  return rounds.length === 0 ? undefined : Math.max(...rounds);
}
