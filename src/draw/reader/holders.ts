// Asks `ownerOf` for a thousand ids in one call, so a collection need not be enumerable nor a node keep its logs.
// The loop is creation code that `eth_call` runs and nobody deploys, so it needs no Multicall contract either.
import { ranOutOfGas } from "../../chain/failed-calls.js";
import { UnavailableError } from "../../core/errors.js";
import { hexWords } from "../../core/words.js";
import { readParts } from "../parts.js";
import { splitHex, type State } from "./views.js";

/** Who a contract says has an id. It says `nobody` of a token that is burnt, and whenever it reverts. */
export type Holder = "nobody" | "wanted" | "game" | "other";

/** Creation code may be 49,152 bytes long. */
const IDS_A_CALL = 1_000;

/** Where the loop's revert is, and where the ids begin. */
const [STARVED, IDS] = ["93", "97"];

/**
 * ```solidity
 * for (uint256 i = 0; i < count; ++i) {
 *     uint256 before = gasleft();
 *     uint256 owner = source.ownerOf(ids[i]); // zero if that fails or is short
 *     require(gasleft() >= before / 8); // or a token that ran out of gas would look burnt
 *     flags[i] = (owner != 0 ? 1 : 0) | (owner == wanted ? 2 : 0) | (owner == game ? 4 : 0);
 * }
 * return flags;
 * ```
 */
function loopOver(ids: readonly bigint[], source: string, wanted: string, game: string): string {
  const code = [
    "5f 5b", // PUSH0 JUMPDEST
    "636352211e 60e0 1b 5f 52", // PUSH4 PUSH1 SHL PUSH0 MSTORE
    `6020 81 6005 1b 60${IDS} 01 6004 39`, // PUSH1 DUP2 PUSH1 SHL PUSH1 ADD PUSH1 CODECOPY
    `5a 6020 5f 6024 5f 73${source.slice(2)} 5a fa`, // GAS PUSH1 PUSH0 PUSH1 PUSH0 PUSH20 GAS STATICCALL
    `90 6003 1c 5a 10 60${STARVED} 57`, // SWAP1 PUSH1 SHR GAS LT PUSH1 JUMPI
    "601f 3d 11 16 5f 51 02", // PUSH1 RETURNDATASIZE GT AND PUSH0 MLOAD MUL
    "80 15 15", // DUP1 ISZERO ISZERO
    `81 73${wanted.slice(2)} 14 6001 1b 17`, // DUP2 PUSH20 EQ PUSH1 SHL OR
    `90 73${game.slice(2)} 14 6002 1b 17`, // SWAP1 PUSH20 EQ PUSH1 SHL OR
    "81 6040 01 53", // DUP2 PUSH1 ADD MSTORE8
    `6001 01 80 61${hexWords([ids.length]).slice(-4)} 11 6001 57`, // PUSH1 ADD DUP1 PUSH2 GT PUSH1 JUMPI
    "6040 f3", // PUSH1 RETURN
    "5b 5f 5f fd", // JUMPDEST PUSH0 PUSH0 REVERT
  ];
  return `0x${code.join("").replaceAll(" ", "").toLowerCase()}${hexWords(ids)}`;
}

function holderOf(flags: number): Holder {
  if ((flags & 1) === 0) return "nobody";
  return flags & 2 ? "wanted" : flags & 4 ? "game" : "other";
}

export function readHolders(
  state: State,
  source: string,
  ids: readonly bigint[],
  wanted: string,
  game: string | null,
): Promise<Holder[]> {
  return readParts(ids.length, IDS_A_CALL, async (start, count) => {
    const flags = await state.call(
      undefined,
      loopOver(ids.slice(start, start + count), source, wanted, game ?? wanted),
    );
    if (flags.length !== 2 + 2 * count)
      throw new UnavailableError("The node runs no creation code in a call, so it cannot list owners. Try another.");
    return splitHex(flags.slice(2), 1).map((byte) => holderOf(parseInt(byte, 16)));
  }).catch((error: unknown) => {
    if (!ranOutOfGas(error)) throw error;
    throw new UnavailableError(`The contract at ${source} needs more gas for \`ownerOf\` than the node allows a call.`);
  });
}
