// Who owned a draw's players, as the Matchmaker froze it. docs/algorithm.md defines the commitment and the tags.
import { expectLinked } from "../../chain/evidence/events.js";
import { inChainOrder, type Log } from "../../chain/logs.js";
import { expectSame, type Finding, Mismatch, Missing, UNDER_WAY } from "../../core/checks.js";
import { counted } from "../../core/counts.js";
import { hashHex, hashText, hexWords } from "../../core/words.js";
import { numberGroups } from "../../core/groups.js";
import { decodeEvent, type DrawLogs } from "./logs.js";
import type { DrawState } from "./schema.js";

export interface FrozenOwners {
  /** For each position of the roster, an address. Null is no owner. */
  owners: (string | null)[];
  salt: string;
  /** The logs that list them, each with the position after its last player. */
  pages: { log: Log; end: number }[];
}

export interface TaggedOwners extends FrozenOwners {
  /** What the repair compares: equal numbers have one tag. Each is the position of the first player who has it. */
  groups: Uint32Array;
}

const OWNER_DIGITS = 40;
const TAG_DIGITS = 20;
const NO_OWNER = "0".repeat(OWNER_DIGITS);

function asField(salt: string): string {
  return salt.slice(2).padEnd(64, "0");
}

/** The address by which a Groups contract knows a name. */
export function addressOfGroup(name: string): string {
  return `0x${hexWords([hashText(name)]).slice(-OWNER_DIGITS)}`;
}

/** A player with no owner has the tag of a number that no address is. */
export function withTags(frozen: FrozenOwners, digits = TAG_DIGITS): TaggedOwners {
  const tags = new Map<string, string>();
  const ofPlayers = frozen.owners.map((owner, position) => {
    const key = hexWords([owner === null ? 2n ** 160n + BigInt(position) : BigInt(owner)]);
    const tag = tags.get(key) ?? hashHex(asField(frozen.salt) + key).slice(-digits);
    tags.set(key, tag);
    return tag;
  });
  return { ...frozen, groups: numberGroups(ofPlayers) };
}

/** The groups by whole addresses, unless they are those of the tags. */
export function groupsBehindTags({ owners, groups }: TaggedOwners): Uint32Array | undefined {
  const whole = numberGroups(owners);
  return whole.every((group, position) => group === groups[position]) ? undefined : whole;
}

/** The roster comes first, then all of the owners, and only then the request. */
function checkSequence(logs: DrawLogs, { apart, size, requestedIn }: DrawState): void {
  const [pages, [request], roster] = [logs.find("OwnersFrozen"), logs.find("WordRequested"), logs.find("RosterFrozen")];
  const late = pages.find((page) => request !== undefined && inChainOrder(request, page) < 0);
  if (late)
    throw new Mismatch(`Owners were written after the word was requested, in transaction ${late.transactionHash}.`);
  const [first] = pages;
  if (first !== undefined && roster.some((page) => inChainOrder(first, page) < 0))
    throw new Mismatch(`Owners were written before the roster was frozen, in transaction ${first.transactionHash}.`);

  const { frozen = 0, frozenIn = 0 } = apart ?? {};
  if (requestedIn !== 0 && frozen < size)
    throw new Mismatch(`The word was requested with the owners of only ${frozen} of ${size} players frozen.`);
  if (requestedIn !== 0 && frozenIn > requestedIn)
    throw new Mismatch(`Owners were written in block ${frozenIn}, after the request in block ${requestedIn}.`);
  if (requestedIn !== 0 && frozenIn === requestedIn && request === undefined)
    throw new Missing(`The log of the request in block ${requestedIn} is missing, which the owners have to precede.`);
}

/** Rebuilds the owners from the logs, and holds them against the commitment in the Matchmaker's state. */
export function checkOwners(logs: DrawLogs, state: DrawState): Required<Finding<FrozenOwners>> {
  checkSequence(logs, state);
  const { apart, size } = state;
  if (!apart || apart.frozen < size) throw new Missing("The owners are not frozen yet.", UNDER_WAY);
  expectSame("The number of players", [apart.frozen, "their owners"], [size, "the roster"]);

  let found = `0x${asField(apart.salt)}`;
  const owners: FrozenOwners["owners"] = [];
  const pages: (FrozenOwners["pages"][number] & { previousIn: number })[] = [];
  const gap = (): Missing => new Missing(`The log of the owners from position ${owners.length} on is missing.`);
  for (const log of logs.find("OwnersFrozen")) {
    const fields = decodeEvent("OwnersFrozen", log);
    const hex = (fields.owners as string).slice(2);
    if (Number(fields.start) > owners.length) throw gap();
    expectSame("The start of a page of owners", [fields.start, "its log"], [owners.length, "the pages before it"]);
    if (hex.length % OWNER_DIGITS !== 0) throw new Mismatch("An OwnersFrozen log does not hold whole addresses.");
    if (owners.length + hex.length / OWNER_DIGITS > size)
      throw new Mismatch(`The logs have more owners than the roster's ${size} players.`);
    for (let at = 0; at < hex.length; at += OWNER_DIGITS) {
      const owner = hex.slice(at, at + OWNER_DIGITS);
      owners.push(owner === NO_OWNER ? null : `0x${owner}`);
    }
    found = hashHex(found.slice(2) + hashHex(hex).slice(2));
    pages.push({ log, end: owners.length, previousIn: Number(fields.previousIn) });
  }

  if (owners.length < size) throw gap();
  if (found !== apart.commitment)
    throw new Mismatch(`The owners in the logs hash to ${found}, not to their commitment ${apart.commitment}.`);
  expectLinked(pages);
  expectSame("The owners' last block", [pages.at(-1)?.log.blockNumber, "the logs"], [apart.frozenIn, "the contract"]);
  return {
    detail: `Frozen by block ${apart.frozenIn}, before any request. Those of its ${counted(size, "player")} match the commitment ${found}.`,
    value: { owners, salt: apart.salt, pages },
  };
}
