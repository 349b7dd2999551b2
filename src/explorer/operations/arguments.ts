// The bytes that followed a contract's creation code. Its state would not do: settings and operators change.
import { concat, dataLength, dataSlice, Interface } from "ethers";
import { blankCreationCode } from "../../chain/creation/blank.js";
import { contractOf } from "../../chain/creation/contract.js";
import type { CreationFinder } from "../../chain/creation/find.js";
import { immutableOf } from "../../chain/evidence/code.js";
import { at } from "../../core/list.js";
import type { ContractSource } from "../files/source.js";
import type { Found } from "./survey.js";

type Construction = Pick<ContractSource, "constructorArguments" | "creationTransaction" | "problem">;

const NOT_SHOWN =
  "The node does not show its creation. Give --creation the creating transaction's hash, or use an archive node.";
const NO_TRANSACTION = "No transaction shows its creation code, as when a factory of somebody's own made it.";
const OTHER_CODE = "Other creation code than drawproof's made it, which could have planted storage or logs.";

/** For a constructor that asks no creator, and keeps each of its arguments, if it has any, as an immutable. */
function argumentsInCode({ code, compiled, fingerprint }: Found): string | undefined {
  const names = new Interface(compiled.abi).deploy.inputs.map(({ name }) => name.replace(/_$/, ""));
  if ("creator" in compiled.immutables || !names.every((name) => name in compiled.immutables)) return undefined;
  return concat(names.map((name) => immutableOf(code, fingerprint, name)));
}

/** `near` is the block at which to look first. */
export async function constructionOf(found: Found, finder: CreationFinder, near: number): Promise<Construction> {
  const { name, code, compiled, fingerprint } = found;
  const [address, logsAtCreation] = [found.address.toLowerCase(), name === "Matchmaker"];
  const contract = at(contractOf({ name, address, code, near, logsAtCreation }, fingerprint), 0);
  // Sourcify is given the transaction even of a contract whose address proves its arguments.
  const [creation] = await finder.findAll([{ ...contract, isProvedByAddress: false }]);
  const creationTransaction = creation?.transactionHash ?? null;
  const unknown = (problem: string): Construction => ({ constructorArguments: null, creationTransaction, problem });
  if (creation?.codeHash && creation.codeHash !== `0x${fingerprint.creation.hash}`) return unknown(OTHER_CODE);

  const created = contract.isProvedByAddress
    ? blankCreationCode(compiled)
    : creation && (await finder.creationCodeOf(creation));
  const length = dataLength(compiled.bytecode);
  if (created !== undefined && dataLength(created) < length) return unknown(OTHER_CODE);
  const constructorArguments = created === undefined ? argumentsInCode(found) : dataSlice(created, length);
  if (constructorArguments !== undefined) return { constructorArguments, creationTransaction };
  return unknown(creation?.transactionHash === null ? NO_TRANSACTION : NOT_SHOWN);
}
