import { getBytes, Interface } from "ethers";
import { unavailableOrThrow } from "../../../chain/evidence/reading.js";
import { reader } from "../../../chain/reader.js";
import type { Rpc } from "../../../chain/rpc.js";
import { readParts } from "../../parts.js";
import { addressOfGroup } from "../owners.js";

// As a Groups contract has it, but with bytes, since ethers throws on a string that is not UTF-8.
const abi = new Interface(["function namesOf(address[]) view returns (bytes[])"]);

const NAMES_A_CALL = 1_000;
const MAX_NAME_BYTES = 128;

/** The names that the source has for these groups, if they hash to them. Any source may fail here: names are only shown. */
export async function readGroupNames(rpc: Rpc, source: string, groups: readonly string[]): Promise<string[]> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const namesOf = async (part: readonly string[]): Promise<string[]> => {
    const answer = await reader(rpc).call({ to: source, data: abi.encodeFunctionData("namesOf", [part]) });
    const names = [...(abi.decodeFunctionResult("namesOf", answer)[0] as string[])].map((hex) => getBytes(hex));
    return names.filter(({ length }) => length <= MAX_NAME_BYTES).map((bytes) => decoder.decode(bytes));
  };
  try {
    // A contract without the function reverts as one out of gas does, and would be asked for ever fewer.
    await namesOf([]);
    const names = await readParts(groups.length, NAMES_A_CALL, (start, count) =>
      namesOf(groups.slice(start, start + count)),
    );
    const unnamed = new Set(groups);
    return names.filter((name) => unnamed.delete(addressOfGroup(name)));
  } catch (error) {
    unavailableOrThrow(error);
    return [];
  }
}
