// What a link to the page may say, and its checking. docs/page.md lists the fields.
import { chainOf, CHAINS } from "../src/chain/networks.js";

const LINK_FIELDS = [
  "network",
  "rpc",
  "address",
  "day",
  "venue",
  "event",
  "service",
  "player",
  "creation",
  "fingerprint",
  "example",
] as const;

export type Link = Partial<Record<(typeof LINK_FIELDS)[number], string>>;

const MAX_FIELD_LENGTH = 2_000;

/** The fields may follow a # or a ?. After a # they never reach the page's host. */
export function readLink({ hash, search }: Pick<Location, "hash" | "search">): Link {
  const fields = new URLSearchParams(hash.includes("=") ? hash.slice(1) : search);
  return withoutBlanks(Object.fromEntries(LINK_FIELDS.map((name) => [name, fields.get(name) ?? ""])));
}

/** A field must come back from the form as it went in, or the link's node would pass for the player's own. */
function tidied(value = ""): string {
  return value
    .replace(/\p{Cc}/gu, "")
    .trim()
    .slice(0, MAX_FIELD_LENGTH)
    .replace(/\p{Cs}$/u, "")
    .trim();
}

export function withoutBlanks(link: Link): Link {
  const trimmed = Object.entries(link).map(([name, value]) => [name, tidied(value)] as const);
  return Object.fromEntries(trimmed.filter(([, value]) => value));
}

/** Empty for a link with no field. */
export function hashOf(link: Link): string {
  const fields = new URLSearchParams(withoutBlanks(link)).toString();
  return fields && `#${fields}`;
}

export function networkName(chainId: number): string {
  return chainOf(chainId)?.name ?? `chain ${chainId}`;
}

/** By its id, or by its name in any spelling. */
export function chainIdOf(network = ""): number | undefined {
  const plain = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, "");
  if (/^(?:\d{1,15}|0x[\da-f]{1,12})$/i.test(network)) return Number(network);
  const [id] = Object.entries(CHAINS).find(([, { name }]) => plain(name) === plain(network)) ?? [];
  return id === undefined ? undefined : Number(id);
}

const MAX_HASHES = 16;

/** Whatever hashes the field holds. They only tell the verifier where to look. */
export function creationsIn({ creation = "" }: Link): { transactionHash: string }[] {
  return (creation.match(/0x[\da-f]{64}/gi) ?? []).slice(0, MAX_HASHES).map((transactionHash) => ({ transactionHash }));
}

/** What keeps a link from being checked on a node, apart from the node itself. */
export function faultOf({ network, address, day, event, service }: Link): string | undefined {
  if (network !== undefined && chainIdOf(network) === undefined)
    return "This page does not know the link's network by name. Choose it, or make sure that the node is on it.";
  if (address === undefined && service === undefined)
    return "Give the contract's address, as the game has published it.";
  if (address !== undefined && !/^0x[\da-f]{40}$/i.test(address)) return "An address is 0x and 40 hex digits.";
  if (day !== undefined && !/^\d{1,21}$/.test(day)) return "A day is a whole number.";
  if (event !== undefined && !/^[1-9]\d{0,13}$/.test(event)) return "An event is a whole number from 1.";
  return day !== undefined && event !== undefined ? "Give a day or an event, not both." : undefined;
}
