// The tab's history, which keeps a visit over a reload, and over Back and Forward. None of it leaves the device.
import { isDrawLink } from "./draws/address.js";
import { readLink } from "./link.js";
import type { Request } from "./views/request.js";
import { addressOf, arriveBy, formOf, type Visit } from "./visit.js";

/** A Blob does not outlast a reload in every browser, so a file is kept as bytes. */
interface Entry {
  visit: Visit;
  hash: string;
  file?: KeptFile;
}

interface KeptFile {
  id: number;
  bytes?: ArrayBuffer;
}

/** The browser copies the entry at each change, and Firefox refuses one of over 16 MiB. */
const MAX_KEPT_BYTES = 4 * 2 ** 20;

const files = new Map<Blob, KeptFile>();
let current: Visit | undefined;

/** A larger file is kept only until a reload. */
export async function keepFile(file: Blob): Promise<void> {
  const bytes = file.size <= MAX_KEPT_BYTES ? await file.arrayBuffer().catch(() => undefined) : undefined;
  files.set(file, { id: Math.random(), bytes });
}

function restored({ visit, file: kept }: Entry): Visit {
  if (!kept || !visit.request) return visit;
  const [file = kept.bytes && new Blob([kept.bytes])] = [...files].find(([, { id }]) => id === kept.id) ?? [];
  const withFile = { ...visit, request: { ...visit.request, file: file ?? new Blob() } };
  if (!file) return { ...formOf(withFile), hasLostFile: true };
  files.set(file, kept);
  return withFile;
}

/** What this entry holds, or what its link asks for if it is new. */
export function loadVisit(): Visit {
  const entry = history.state as Entry | null;
  return (current = entry?.hash === location.hash ? restored(entry) : arriveBy(readLink(location)));
}

export function currentVisit(): Visit {
  return current ?? loadVisit();
}

export function saveVisit(visit: Visit, how: "pushState" | "replaceState" = "replaceState"): void {
  current = visit;
  const { request } = visit;
  const hash = addressOf(visit);
  const entry: Entry = {
    visit: { ...visit, request: request && { ...request, file: undefined } },
    hash,
    file: request?.file && (files.get(request.file) ?? { id: 0 }),
  };
  try {
    history[how](entry, "", location.pathname + hash);
  } catch {
    // Browsers limit how often a page may do this, and the check goes on without it.
  }
}

/** Puts the player into the address bar and into this entry, with no new check. A draw's link has no place for one. */
export function rememberPlayer(player: string | undefined): void {
  const { request } = current ?? {};
  if (current && request && !isDrawLink(location.hash))
    saveVisit({ ...current, request: { ...request, link: { ...request.link, player } } });
}

/** The request with the player who was remembered last. */
export function withLatestPlayer(request: Request): Request {
  return { ...request, link: { ...request.link, player: (current?.request ?? request).link.player } };
}
