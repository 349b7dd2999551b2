import type { Log } from "../../chain/logs.js";
import { commitmentOf, type Group, handlesIn, holdsLargeIds, idsIn } from "../../formats/draw/commitment.js";
import { keyOf } from "../../formats/draw/ids.js";
import { readWords } from "../../formats/words.js";
import type { DrawState } from "../evidence.js";
import { Mismatch, Missing } from "../findings.js";
import { decodeEvent, type DrawLogs } from "./events.js";

export interface LockedRoster {
  ids: bigint[];
  handles: number[];
  /** The log with which the roster was whole. */
  lastLog: Log;
}

const ENTRY_DIGITS = 2 * (2 + 32);

function decodeGroups(hex: string, largeIds: ReadonlyMap<number, bigint[]>): Group[] {
  if ((hex.length - 2) % ENTRY_DIGITS !== 0) throw new Mismatch("A RosterFrozen log does not hold whole groups.");
  const groups: Group[] = [];
  for (let at = 2; at < hex.length; at += ENTRY_DIGITS) {
    const number = parseInt(hex.slice(at, at + 4), 16);
    const ids = holdsLargeIds(number) ? largeIds.get(number) : [];
    if (ids === undefined) throw new Missing(`The log with the ids of the roster's group ${number} is missing.`);
    groups.push({ number, bits: BigInt(`0x${hex.slice(at + 4, at + ENTRY_DIGITS)}`), largeIds: ids });
  }
  return groups;
}

function firstRepeated(ids: readonly bigint[]): bigint | undefined {
  const seen = new Set<string>();
  return ids.find((id) => seen.size === seen.add(keyOf(id)).size);
}

/** Rebuilds the roster from the logs, and holds it against the commitment in the Stadium's state. */
export function checkRoster(logs: DrawLogs, state: DrawState): { detail: string; value: LockedRoster } {
  const [lock] = logs.find("Locked");
  if (lock === undefined) throw new Missing(`The Locked log of block ${state.lockedIn} is missing.`);
  if (lock.blockNumber !== state.lockedIn) {
    throw new Mismatch(
      `The lock is in block ${lock.blockNumber} by its log, and in ${state.lockedIn} by the contract.`,
    );
  }
  if (state.roster === null) throw new Missing("The roster is not frozen yet.");

  const largeIds = new Map<number, bigint[]>();
  for (const log of logs.find("LargeIdsFrozen")) {
    const fields = decodeEvent("LargeIdsFrozen", log);
    largeIds.set(Number(fields.group), readWords(fields.ids as string));
  }

  const groups: Group[] = [];
  const roster: LockedRoster = { ids: [], handles: [], lastLog: lock };
  const gap = (): Missing => new Missing(`The log of the roster from position ${roster.handles.length} on is missing.`);
  for (const log of logs.find("RosterFrozen")) {
    const fields = decodeEvent("RosterFrozen", log);
    if (Number(fields.start) > roster.handles.length) throw gap();
    for (const group of decodeGroups(fields.groups as string, largeIds)) {
      groups.push(group);
      roster.handles.push(...handlesIn(group));
      for (const id of idsIn(group)) roster.ids.push(id);
      if (roster.ids.length !== roster.handles.length) {
        throw new Mismatch(`The roster's group ${group.number} does not have one id for each of its players.`);
      }
    }
    roster.lastLog = log;
  }

  const { size, commitment } = state.roster;
  const found = commitmentOf(groups);
  if (found !== commitment && roster.ids.length < size) throw gap();
  if (found !== commitment)
    throw new Mismatch(`The roster in the logs hashes to ${found}, not to its commitment ${commitment}.`);
  if (roster.ids.length !== size)
    throw new Mismatch(`The roster has ${roster.ids.length} players, and the contract says ${size}.`);
  const repeated = firstRepeated(roster.ids);
  if (repeated !== undefined) throw new Mismatch(`Player ${repeated} is in the roster twice.`);
  return { detail: `The ${size} players in the logs match the commitment ${commitment}.`, value: roster };
}
