// Whether the token, the game and the gate that a Stadium is to name for good are what they are taken for.
import { Contract, Interface, ZeroAddress } from "ethers";
import { ifAnswered, reader } from "../../chain/reader.js";
import { wasRefused } from "../../chain/reverts.js";
import { getCode, hasCode, type Rpc } from "../../chain/rpc.js";
import { InputError } from "../../core/errors.js";

export interface NamedContracts {
  token?: string;
  game?: string;
  gate?: string;
}

const probes = new Interface([
  "function supportsInterface(bytes4) view returns (bool)",
  "function ownerOf(uint256) view returns (address)",
  "function balanceOf(address) view returns (uint256)",
  "function allowance(address, address) view returns (uint256)",
  "function battlesDone(uint256) view returns (bool)",
  "function stadium() view returns (address)",
  "function admits(uint8, uint256) view returns (bool)",
]);

/** The standard's, and that of its draft, which the first collections report. */
const ERC721_IDS = ["0x80ac58cd", "0x9a20483d"];

/** PUSH4 and the selector of `ownerOf`, as a compiler's dispatcher has them. */
const DISPATCHES_OWNER_OF = "636352211e";

/** What a function gives if it reverts with a reason. It is there, then; one that gives no reason cannot be told from none. */
const REFUSED = Symbol();

/** Undefined if there is no sign of the function. */
function probe(rpc: Rpc, address: string, name: string, ...args: unknown[]): Promise<unknown> {
  const answer: Promise<unknown> = new Contract(address, probes, reader(rpc)).getFunction(name).staticCall(...args);
  return ifAnswered(
    answer.catch((error: unknown) => {
      if (!wasRefused(error)) throw error;
      return REFUSED;
    }),
  );
}

async function has(...call: Parameters<typeof probe>): Promise<boolean> {
  return (await probe(...call)) !== undefined;
}

/** Undefined if the contract does not have ERC-165. */
async function saysItIsErc721(rpc: Rpc, address: string): Promise<boolean | undefined> {
  const answers = await Promise.all(ERC721_IDS.map((id) => probe(rpc, address, "supportsInterface", id)));
  return answers.includes(true) || (answers.includes(false) ? false : undefined);
}

/** IGame lets a revert stand for a no. */
export function answersAsGame(rpc: Rpc, address: string, day: bigint): Promise<boolean> {
  return has(rpc, address, "battlesDone", day);
}

/** A Stadium needs only `ownerOf`, which a collection from before ERC-165 has. So may a game, to keep stakers apart. */
async function isToken(rpc: Rpc, address: string): Promise<boolean> {
  const says = await saysItIsErc721(rpc, address);
  if (says) return true;
  const asGame = await probe(rpc, address, "battlesDone", 1);
  if (typeof asGame === "boolean" || (asGame === REFUSED && says === false)) return false;
  if ((await has(rpc, address, "ownerOf", 1)) || (await getCode(rpc, address)).includes(DISPATCHES_OWNER_OF))
    return true;
  // Behind a proxy, with no token 1. An ERC-20 has balances too, and allowances.
  const hasBalances = typeof (await probe(rpc, address, "balanceOf", address)) === "bigint";
  return hasBalances && !(await has(rpc, address, "allowance", address, address));
}

/** The Stadium that a game knows, if it has a `stadium()` as the example has. Zero until it is told. */
export async function stadiumOfGame(rpc: Rpc, game: string): Promise<string | undefined> {
  const answer = await probe(rpc, game, "stadium");
  return typeof answer === "string" ? answer : undefined;
}

/** Whether it answers as only a game does. */
export async function isSurelyGame(rpc: Rpc, address: string): Promise<boolean> {
  return typeof (await probe(rpc, address, "battlesDone", 1)) === "boolean";
}

export const SILENT_GAME = "does not answer battlesDone. Until it does, a day reopens only at its time-out.";

async function findFaults(
  rpc: Rpc,
  { token, game, gate }: NamedContracts,
): Promise<Record<"errors" | "doubts", string[]>> {
  const [errors, doubts]: [string[], string[]] = [[], []];
  if (token !== undefined && !(await isToken(rpc, token))) {
    const isSwapped = game !== undefined && (await isToken(rpc, game));
    errors.push(`The token ${token} is no ERC-721${isSwapped ? ", and the game is one: the two look swapped" : ""}.`);
    if (isSwapped) return { errors, doubts };
  }
  if (game !== undefined && !(await answersAsGame(rpc, game, 1n))) {
    if (await saysItIsErc721(rpc, game)) errors.push(`The game ${game} is an ERC-721, and no game.`);
    else doubts.push(`The game ${game} ${SILENT_GAME}`);
  }
  const known = (game !== undefined && (await stadiumOfGame(rpc, game))) || ZeroAddress;
  if (known !== ZeroAddress)
    doubts.push(
      `The game knows the Stadium ${known} already. Unless it can be told of another, deploy a new game first.`,
    );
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
