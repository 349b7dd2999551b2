// What a link is about: in words, and held against what a file is about.
import { linksHostOf } from "./hosts.js";
import { chainIdOf, type Link, networkName } from "./link.js";
import type { Reading } from "./worker/follower.js";

function partOf({ service, event, day, venue, fingerprint, address }: Link): string {
  if (service !== undefined) return `the queue at ${linksHostOf(service)}`;
  if (event !== undefined) return `event ${event}`;
  if (address === undefined && fingerprint !== undefined) return `the draw ${fingerprint}`;
  return `${day === undefined ? "the latest day" : `day ${day}`}${venue === undefined ? "" : ` in ${venue}`}`;
}

/** As "day 12 in Gold on Base", or with `address` as "day 12 in Gold of 0x… on Base". */
export function describeSubject(link: Link, address = link.address): string {
  const chainId = chainIdOf(link.network);
  return `${partOf(link)}${address ? ` of ${address}` : ""}${chainId === undefined ? "" : ` on ${networkName(chainId)}`}`;
}

/** Whether a file is of something else than the link names. */
export function straysFrom(link: Link, { outcome: { kind, draws }, subject, addresses }: Reading): boolean {
  const { address, venue, service, fingerprint } = link;
  const differs = (named?: string, found?: string): boolean =>
    named !== undefined && named.replace(/^0+(?=.)/, "") !== found;
  const isVenue = ({ name, venue: number }: (typeof draws)[number]): boolean =>
    [name.toLowerCase(), String(number)].includes(venue?.toLowerCase() ?? "");
  if (kind === null) return false;
  if (kind === "commitment" && fingerprint !== undefined) return false;
  if ((address ?? service) === undefined) return fingerprint !== undefined;
  return (
    (service !== undefined && kind !== "tape") ||
    (address !== undefined && !addresses.includes(address.toLowerCase())) ||
    differs(chainIdOf(link.network)?.toString(), subject.network) ||
    differs(link.day, subject.day) ||
    differs(link.event, subject.event) ||
    (venue !== undefined && draws.length > 0 && !draws.some(isVenue))
  );
}

/** What a file is of, where `straysFrom` has to say so. */
export function describeFile(link: Link, { outcome: { kind, draws }, subject }: Reading): string {
  if (kind === "commitment") return "a draw with no chain";
  const venue = link.venue && draws.length > 0 ? draws.map(({ name }) => name).join(", ") : undefined;
  return kind === "tape" && subject.event === undefined ? "a queue" : describeSubject({ ...subject, venue });
}
