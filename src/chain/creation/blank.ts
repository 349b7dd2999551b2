// Creation code that is the same in every deployment, so that an address proves it. See Created.sol.
import { AbiCoder, getCreate2Address, Interface, type InterfaceAbi, ZeroHash } from "ethers";
import { remembering } from "../../core/remembering.js";
import { hashHex } from "../../core/words.js";

/** As a TypeChain factory has them. */
export interface Compiled {
  abi: InterfaceAbi;
  bytecode: string;
}

function withBlanks({ abi, bytecode }: Compiled): string {
  const [coder, { inputs }] = [AbiCoder.defaultAbiCoder(), new Interface(abi).deploy];
  return bytecode + coder.encode(inputs, coder.getDefaultValue(inputs)).slice(2);
}

/** The bytecode, and then the encoding of a zero, or of an empty list, for each of the constructor's arguments. */
export const blankCreationCode = remembering(withBlanks, ({ abi, bytecode }) => JSON.stringify(abi) + bytecode);

/** Of creation code. A deployment asks for each several times. */
export const hashOfCode = remembering(
  (code: string) => hashHex(code.slice(2)),
  (code) => code,
);

/** Where `creator` puts the contract whose creation code has this keccak256. */
export function addressFrom(creator: string, codeHash: string): string {
  return getCreate2Address(creator, ZeroHash, codeHash);
}
