// A list of tokens is easily off by one, and the import takes any id.
import { ZeroAddress } from "ethers";
import { counted } from "../../core/counts.js";
import { UnavailableError } from "../../core/errors.js";
import { shownId } from "../../core/wallets.js";
import type { Roster } from "../../files/roster.js";
import type { Deployment } from "../contracts.js";
import { readHolders } from "../reader/holders.js";
import { idOfPlayer } from "../rules/ids.js";
import { viewsOf } from "./views.js";

const IDS_TO_NAME = 10;

/** The roster's tokens that do not exist. Empty without a token, or if the node cannot ask for many owners at once. */
export async function findOwnerless(deployment: Deployment, roster: Roster): Promise<bigint[]> {
  const token = await deployment.stadium.token();
  if (token === ZeroAddress || roster.kind === "names") return [];
  const ids = roster.entries.map(({ player }) => idOfPlayer(roster, player));
  const holders = await readHolders(viewsOf(deployment), token, ids, token, null).catch((error: unknown) => {
    if (!(error instanceof UnavailableError)) throw error;
    return [];
  });
  return ids.filter((_, index) => holders[index] === "nobody");
}

export function describeOwnerless(ids: readonly bigint[]): string | undefined {
  if (ids.length === 0) return undefined;
  const named = `${ids.slice(0, IDS_TO_NAME).map(shownId).join(", ")}${ids.length > IDS_TO_NAME ? ", …" : ""}`;
  return `The collection has no owner for ${counted(ids.length, "token")} of the file: ${named}. Such a token is drawn like any other, until somebody evicts it.`;
}
