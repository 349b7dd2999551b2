// Whether the token, the game and the gate that a Stadium is to name for good are what they are taken for.
import { type BaseContract, Contract } from "ethers";
import { ifSupported, reader } from "../../chain/reader.js";
import { wasRefused } from "../../chain/reverts.js";
import { hasCode, type Rpc } from "../../chain/rpc.js";
import { InputError } from "../../core/errors.js";

export interface NamedContracts {
  token?: string;
  game?: string;
  gate?: string;
}

const PROBES = [
  "function supportsInterface(bytes4) view returns (bool)",
  "function ownerOf(uint256) view returns (address)",
  "function battlesDone(uint256) view returns (bool)",
  "function admits(uint8, uint256) view returns (bool)",
];

/** The standard's, and that of its draft, which the first collections report. */
const ERC721_IDS = ["0x80ac58cd", "0x9a20483d"];

function probe(rpc: Rpc, address: string, name: string, ...args: unknown[]): Promise<unknown> {
  const contract: BaseContract = new Contract(address, PROBES, reader(rpc));
  return contract.getFunction(name).staticCall(...args);
}

/** A function that reverts with a reason is there. One that reverts without cannot be told from none. */
async function has(rpc: Rpc, address: string, name: string, ...args: unknown[]): Promise<boolean> {
  const answer = probe(rpc, address, name, ...args).catch((error: unknown) => {
    if (!wasRefused(error)) throw error;
    return null;
  });
  return (await ifSupported(answer)) !== undefined;
}

/** Undefined if the contract does not have ERC-165. */
async function saysItIsErc721(rpc: Rpc, address: string): Promise<boolean | undefined> {
  const reports = (id: string): Promise<unknown> => ifSupported(probe(rpc, address, "supportsInterface", id));
  const answers = await Promise.all(ERC721_IDS.map(reports));
  return answers.includes(true) || (answers.includes(false) ? false : undefined);
}

export async function answersAsGame(rpc: Rpc, address: string, day: bigint): Promise<boolean> {
  return (await ifSupported(probe(rpc, address, "battlesDone", day))) !== undefined;
}

/** A collection from before ERC-165 is known by its `ownerOf`. A game may have that too, to keep stakers apart. */
async function isToken(rpc: Rpc, address: string): Promise<boolean> {
  const says = await saysItIsErc721(rpc, address);
  if (says !== undefined) return says;
  if (await answersAsGame(rpc, address, 1n)) return false;
  return (await has(rpc, address, "ownerOf", 0)) || has(rpc, address, "ownerOf", 1);
}

export const SILENT_GAME = "does not answer battlesDone. Until it does, a day reopens only at its time-out.";

async function findFaults(
  rpc: Rpc,
  { token, game, gate }: NamedContracts,
): Promise<Record<"errors" | "doubts", string[]>> {
  const [errors, doubts]: [string[], string[]] = [[], []];
  const tokenIsNone = token !== undefined && !(await isToken(rpc, token));
  if (tokenIsNone) errors.push(`The token ${token} is no ERC-721.`);
  if (game !== undefined && !(await answersAsGame(rpc, game, 1n))) {
    if (!(await saysItIsErc721(rpc, game)) && !(tokenIsNone && (await isToken(rpc, game))))
      doubts.push(`The game ${game} ${SILENT_GAME}`);
    else errors.push(`The game ${game} is an ERC-721, and no game.${tokenIsNone ? " The two look swapped." : ""}`);
  }
  if (gate !== undefined && !(await has(rpc, gate, "admits", 0, 1))) {
    if (await saysItIsErc721(rpc, gate)) errors.push(`The gate ${gate} is an ERC-721, and no gate.`);
    else doubts.push(`The gate ${gate} does not answer admits. Until it does, nobody can be enrolled.`);
  }
  return { errors, doubts };
}

/** Throws for what is surely wrong, unless `force` is given. Returns the warnings. */
export async function checkNamedContracts(rpc: Rpc, named: NamedContracts, force: boolean): Promise<string[]> {
  for (const [role, address] of Object.entries<string | undefined>({ ...named })) {
    if (address !== undefined && !(await hasCode(rpc, address)))
      throw new InputError(`There is no contract at ${address}. Check the ${role}'s address and the network.`);
  }
  const { errors, doubts } = await findFaults(rpc, named);
  if (errors.length > 0 && !force)
    throw new InputError(
      `Nothing was deployed. ${errors.join(" ")} Check the addresses; --force deploys all the same.`,
    );
  return [...errors, ...doubts];
}
