// Creation code that is the same in every deployment, so that an address proves it. See Created.sol.
import { AbiCoder, concat, getCreate2Address, Interface, type InterfaceAbi, ZeroHash } from "ethers";

/** As a TypeChain factory has them. */
export interface Compiled {
  abi: InterfaceAbi;
  bytecode: string;
}

/** The bytecode, and then the encoding of a zero, or of an empty list, for each of the constructor's arguments. */
export function blankCreationCode({ abi, bytecode }: Compiled): string {
  const [coder, { inputs }] = [AbiCoder.defaultAbiCoder(), new Interface(abi).deploy];
  return concat([bytecode, coder.encode(inputs, coder.getDefaultValue(inputs))]);
}

/** Where `creator` puts the contract whose creation code has this keccak256. */
export function addressFrom(creator: string, codeHash: string): string {
  return getCreate2Address(creator, ZeroHash, codeHash);
}
