// Whom a deployment's draws keep apart, and the contract that says so.
import { getAddress, isAddress, ZeroAddress } from "ethers";
import { ifAnswered, reader } from "../../chain/reader.js";
import { hasCode, type Rpc } from "../../chain/rpc.js";
import { type Account, deployContract } from "../../chain/send.js";
import { InputError } from "../../core/errors.js";
import { quoted } from "../../files/terminal.js";
import { Groups__factory } from "../../generated/index.js";
import type { Deployment } from "../contracts.js";
import { readOrderAndOwners } from "./terms.js";

/** Whom a draw keeps apart: the tokens of one owner, a roster's groups, or whom another IOwners puts together. */
export interface ApartBy {
  by: "owner" | "group" | "contract";
  /** The contract that is asked. */
  source: string;
}

/** Throws unless players can be kept apart like this in a Stadium with this token, or with none. It sends nothing. */
export async function checkApart(rpc: Rpc, apart: string | undefined, token: string | undefined): Promise<void> {
  if (apart === "owner" && token === undefined)
    throw new InputError("Only tokens have owners to keep apart. Name a token, or keep apart by group.");
  if (apart === undefined || ["owner", "group", "none"].includes(apart)) return;
  const unknown =
    `Players cannot be kept apart by ${quoted(apart)}. Choose owner, group, none, or a contract's address. ` +
    "For a roster's column, choose group, and name the column in `draw enroll FILE --apart COLUMN`.";
  if (!apart.startsWith("0x") || !isAddress(apart)) throw new InputError(unknown);
  if (!(await hasCode(rpc, apart)))
    throw new InputError(`There is no contract at ${apart}. Check the address of --apart and the network.`);
}

/** Deploys the contract that holds a roster's groups, for a Stadium that need not be there yet. Returns its address. */
export function deployGroups(account: Account, stadium: string): Promise<string> {
  return deployContract(account, new Groups__factory().getDeployTransaction(stadium));
}

/** For a choice that has been checked, and is not "group". */
export function sourceOf(apart: string, token: string | undefined): string {
  if (apart === "none") return ZeroAddress;
  return getAddress(apart === "owner" ? (token ?? ZeroAddress) : apart);
}

async function holdsGroups({ rpc, addresses }: Deployment, source: string): Promise<boolean> {
  const groups = Groups__factory.connect(source, reader(rpc));
  return (
    (await ifAnswered(groups.stadium())) === addresses.stadium &&
    (await ifAnswered(groups.groupNames(0, 0))) !== undefined
  );
}

/** What was fixed for a day at its lock or, without a day, what the next lock will fix. Null if nobody is kept apart. */
export async function readApart(deployment: Deployment, day?: bigint): Promise<ApartBy | null> {
  const { owners: source } = await readOrderAndOwners(deployment, day);
  if (source === null) return null;
  if (source === (await deployment.stadium.token())) return { by: "owner", source };
  return { by: (await holdsGroups(deployment, source)) ? "group" : "contract", source };
}

export function describeApart(apart: ApartBy | null): string {
  if (apart === null) return "nobody";
  const { by, source } = apart;
  return {
    owner: `the tokens of one owner, by ${source}`,
    group: `the groups in ${source}`,
    contract: `those whom ${source} puts together`,
  }[by];
}

/** The Groups that the settings named last, so that turning them off and on again loses no assignment. */
export async function findGroups(deployment: Deployment): Promise<string | undefined> {
  const { matchmaker } = deployment;
  for (let version = await matchmaker.settingsVersion(); version > 0n; version--) {
    const { owners } = await matchmaker.drawSettings(version);
    if (owners !== ZeroAddress && (await holdsGroups(deployment, owners))) return owners;
  }
  return undefined;
}
