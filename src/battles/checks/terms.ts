// The terms of the battles' request, beside those of the day's lock. An Arena of the first build takes the Matchmaker's
// latest. A later one takes the lock's, and leaves them only where they could give no word: see `Arena._termsOf`.
import { filterOf } from "../../chain/evidence/events.js";
import { inChainOrder, type Log } from "../../chain/logs.js";
import { ifSupported } from "../../chain/reader.js";
import { isDown } from "../../chain/retry.js";
import { type Finding, Mismatch } from "../../core/checks.js";
import { UnavailableError } from "../../core/errors.js";
import { readSettings } from "../../draw/checks/collect/state.js";
import type { Reading } from "../../draw/checks/game.js";
import { decodeEvent, emittedBy } from "../../draw/checks/logs.js";
import type { Settings } from "../../draw/checks/schema.js";
import { differences } from "../../draw/checks/warnings.js";
import { exitsFrom, type RequestTerms, TERMS, termsOf } from "../../randomness/checks.js";
import { vrfIn } from "./logs.js";
import type { BattleNotice } from "./notices.js";
import { type BattlesEvidence, MAX_INTERIM_SETTINGS } from "./schema.js";

type Interim = NonNullable<BattlesEvidence["interim"]>;

interface Lock {
  block: number;
  version: number;
}

/** Enough for a day's blocks on a provider with wide ranges, and soon over on one without. */
const MAX_QUERIES = 20;

const OTHER_TERMS = "The battles' word was requested on other terms than the day was locked with";

/** The version of the settings at the request. Undefined if the node's logs do not reach far enough to tell. */
async function versionAtRequest({ scanner, origin }: Reading, lock: Lock, request: Log): Promise<number | undefined> {
  try {
    const filter = filterOf(emittedBy([origin.matchmaker], ["Configured"]));
    const { logs, from } = await scanner.scan(filter, [lock.block, request.blockNumber], MAX_QUERIES);
    const last = logs.findLast((log) => inChainOrder(log, request) < 0);
    if (last) return Number(decodeEvent("Configured", last).version);
    return from === lock.block ? lock.version : undefined;
  } catch (error) {
    if (error instanceof UnavailableError && !isDown(error)) return undefined;
    throw error;
  }
}

/** The day's lock, and a version of the settings that none at the battles' request can be after. */
async function readVersions(
  { deployment: { stadium, matchmaker } }: Reading,
  day: bigint,
  requestedIn: number,
): Promise<{ lock: Lock; latest: number }> {
  const record = await stadium.dayRecord(day);
  const next = requestedIn === 0 ? undefined : await ifSupported(stadium.dayRecord(day + 1n));
  return {
    lock: { block: Number(record.lockedIn), version: Number(record.settingsVersion) },
    latest: Number(next && next.lockedIn > requestedIn ? next.settingsVersion : await matchmaker.settingsVersion()),
  };
}

/** The settings that were made between the day's lock and the battles' request, or since the lock if it has none. */
export async function collectInterim(
  reading: Reading,
  day: bigint,
  requestedIn: number,
  request: Log | undefined,
): Promise<Interim | undefined> {
  const { lock, latest } = await readVersions(reading, day, requestedIn);
  if (latest <= lock.version) return undefined;

  const known = requestedIn === 0 ? latest : request && (await versionAtRequest(reading, lock, request));
  const last = Math.min(known ?? latest, latest);
  if (last <= lock.version) return undefined;
  const settings: Settings[] = [];
  for (let version = Math.max(lock.version, last - MAX_INTERIM_SETTINGS) + 1; version <= last; version++)
    settings.push(await readSettings(reading, version));
  return { settings, beforeRequest: known !== undefined };
}

/** Why an Arena that keeps to the lock's terms would have taken these from the `later` settings, if it could have. */
function exitTo(requested: RequestTerms, locked: Settings, later: Settings): string | undefined {
  if (later.version <= locked.version) return undefined;
  return exitsFrom(locked, later).find(({ terms }) => differences(TERMS, terms, requested) === "")?.cause;
}

/** For an Arena that keeps to the lock's terms: the later settings that its request took others from, if it did. */
export async function collectExit(reading: Reading, day: bigint, request: Log): Promise<Interim | undefined> {
  const { lock, latest } = await readVersions(reading, day, request.blockNumber);
  const [locked, requested] = [await readSettings(reading, lock.version), termsOf(vrfIn(request))];
  if (differences(TERMS, locked, requested) === "") return undefined;

  // The logs only say where to look first, so a node that lacks one cannot make an honest request look false.
  const logged = await versionAtRequest(reading, lock, request);
  const count = Math.min(latest - lock.version, MAX_INTERIM_SETTINGS);
  const firstOnes = Array.from({ length: count }, (_, index) => lock.version + 1 + index);
  for (const version of new Set([Math.min(logged ?? latest, latest), ...firstOnes])) {
    const later = await readSettings(reading, version);
    if (exitTo(requested, locked, later)) return { settings: [later], beforeRequest: version === logged };
  }
  if (lock.version + count >= latest) return undefined;
  throw new UnavailableError("The node's logs do not show the settings that the battles' word was requested on.");
}

/** For an Arena that keeps to the lock's terms. Gives a notice if it took one of its two exits. */
export function checkLockedTerms(
  locked: Settings,
  requested: RequestTerms,
  interim?: Interim,
): Finding<BattleNotice[]> {
  const changed = differences(TERMS, locked, requested);
  if (changed === "")
    return { detail: `It was requested on the settings of version ${locked.version}, which the day was locked with.` };
  for (const later of interim?.settings ?? []) {
    const cause = exitTo(requested, locked, later);
    if (cause === undefined) continue;
    const detail = `${OTHER_TERMS}: ${changed}. The Arena does that only if ${cause}.`;
    return {
      detail: `The lock's terms could no longer give a word, so the Arena turned to the settings of version ${later.version}.`,
      value: [{ kind: "changed terms", detail }],
    };
  }
  throw new Mismatch(`${OTHER_TERMS}, and no later settings have them: ${changed}.`);
}

/** For an Arena of the first build. `requested` is undefined until the word is requested. */
export function* noticesOfTerms(
  locked: Settings,
  requested: RequestTerms | undefined,
  { settings, beforeRequest }: Interim = { settings: [], beforeRequest: true },
): Generator<BattleNotice> {
  const changed = requested && differences(TERMS, locked, requested);
  if (changed) yield { kind: "changed terms", detail: `${OTHER_TERMS}: ${changed}.` };

  const others = settings.flatMap((each) => {
    const change = differences(TERMS, locked, each);
    return change === "" || change === changed ? [] : `version ${each.version} changed ${change}`;
  });
  const unread = (settings[0]?.version ?? 0) - locked.version - 1;
  if (unread > 0) others.unshift(`versions ${locked.version + 1} to ${locked.version + unread} were not read`);
  if (others.length === 0) return;
  const when = beforeRequest
    ? "and before the battles' word was requested"
    : "and the node's logs do not show whether that was before the battles' word was requested";
  yield {
    kind: "interim terms",
    detail: `The operator made other settings after the lock, ${when}: ${others.join("; ")}. Such terms can hold the request up while the moves are known.`,
  };
}
