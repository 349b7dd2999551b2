// A roster's groups, on their way into the deployment's Groups contract.
import { AbiCoder, getBytes } from "ethers";
import { reader } from "../../chain/reader.js";
import { MAX_BATCH_BYTES } from "../../chain/sender.js";
import { InputError } from "../../core/errors.js";
import type { Roster, RosterEntry } from "../../files/roster.js";
import { groupKey } from "../../files/roster/group-key.js";
import { Groups__factory } from "../../generated/index.js";
import { checkSecondBuild, type Deployment } from "../contracts.js";
import { readParts } from "../parts.js";
import { idOfPlayer } from "../rules/ids.js";
import { readApart } from "./apart.js";
import type { Session } from "./session.js";

/** The players whose group differs from the roster's, each with the name of the new one. "" is none. */
export interface Regrouping {
  source: string;
  changes: { id: bigint; name: string }[];
}

const groupsAbi = Groups__factory.createInterface();
const NAMES_A_CALL = 1_000;

/** An id, and at worst the offsets, lengths and longest name of a group of its own. */
const BYTES_AN_ID = 32;
const MOST_BYTES_A_GROUP = 288;

/** Decoded as bytes, since a game may have assigned a name that is not UTF-8, on which ethers throws. */
async function readTexts({ rpc }: Deployment, to: string, data: string): Promise<string[]> {
  const [texts] = AbiCoder.defaultAbiCoder().decode(["bytes[]"], await reader(rpc).call({ to, data }));
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  return [...(texts as string[])].map((hex) => decoder.decode(getBytes(hex)));
}

/** The name of each player's group now, or "". */
export function readGroupsOf(deployment: Deployment, source: string, ids: readonly bigint[]): Promise<string[]> {
  return readParts(ids.length, NAMES_A_CALL, (start, count) =>
    readTexts(deployment, source, groupsAbi.encodeFunctionData("groupsOf", [ids.slice(start, start + count)])),
  );
}

/** The first spelling of each group that the contract knows, by its key. There, another spelling is another group. */
async function readSpellings(deployment: Deployment, source: string): Promise<Map<string | undefined, string>> {
  const spellings = new Map<string | undefined, string>();
  for (let start = 0; ; start += NAMES_A_CALL) {
    const names = await readParts(NAMES_A_CALL, NAMES_A_CALL, (offset, count) =>
      readTexts(deployment, source, groupsAbi.encodeFunctionData("groupNames", [start + offset, count])),
    );
    for (const name of names) if (!spellings.has(groupKey(name))) spellings.set(groupKey(name), name);
    if (names.length < NAMES_A_CALL) return spellings;
  }
}

async function groupsSource(deployment: Deployment): Promise<string> {
  checkSecondBuild(deployment, "keep groups apart");
  const apart = await readApart(deployment);
  if (apart?.by === "group") return apart.source;
  throw new InputError(
    apart === null
      ? "This Stadium keeps nobody apart. Run `draw configure --apart group` first, or leave out --apart."
      : `This Stadium asks ${apart.source} whom to keep apart, so a roster's groups would count for nothing. Leave out --apart.`,
  );
}

/** Finds what differs. It sends nothing. */
export async function planGroups(deployment: Deployment, roster: Roster): Promise<Regrouping> {
  const source = await groupsSource(deployment);
  const spellings = await readSpellings(deployment, source);
  const nameOf = ({ group = "", groupName = group }: RosterEntry): string => {
    const key = groupKey(group);
    if (key === undefined) return "";
    const name = spellings.get(key) ?? (groupKey(groupName) === key ? groupName : group).normalize("NFC");
    spellings.set(key, name);
    return name;
  };
  const wanted = roster.entries.map((entry) => ({ id: idOfPlayer(roster, entry.player), name: nameOf(entry) }));
  const now = await readGroupsOf(
    deployment,
    source,
    wanted.map(({ id }) => id),
  );
  return { source, changes: wanted.filter(({ name }, index) => name !== now[index]) };
}

function assignmentsOf(changes: Regrouping["changes"]): { name: string; ids: bigint[] }[] {
  const members = new Map<string, bigint[]>();
  for (const { id, name } of changes) (members.get(name) ?? members.set(name, []).get(name))?.push(id);
  return [...members].map(([name, ids]) => ({ name, ids }));
}

export async function sendGroups(session: Session, { source, changes }: Regrouping): Promise<void> {
  const groups = Groups__factory.connect(source);
  // In the order of the ids, since neighbours share a slot, which costs least if one transaction fills it.
  const sorted = [...changes].sort((one, other) => (one.id < other.id ? -1 : 1));
  const isFew = assignmentsOf(changes).length * MOST_BYTES_A_GROUP < MAX_BATCH_BYTES / 2;
  const bytesAPlayer = isFew ? 2 * BYTES_AN_ID : BYTES_AN_ID + MOST_BYTES_A_GROUP;
  await session.sendBatches("Assigning groups", sorted, bytesAPlayer, (batch) =>
    groups.assign.populateTransaction(assignmentsOf(batch)),
  );
}
