// How a call to a contract fails. Nothing here needs an ABI, so a small bundle can have it.
import { InputError } from "../core/errors.js";
import { RpcError } from "./request.js";

/** A contract refused a call. Nothing was changed. */
export class ContractError extends InputError {
  override readonly name = "ContractError";

  constructor(
    /** The name of the Solidity error. */
    readonly revert: string,
    message: string,
  ) {
    super(message);
  }
}

/** Whether a call failed for want of gas. When an inner call runs out, the outer one reverts with no data. */
export function ranOutOfGas(error: unknown): boolean {
  if (error instanceof ContractError)
    return /^(PageNotDeployed|FailedCall|FailedDeployment)$|RanOutOfGas$/.test(error.revert);
  const signs =
    /out ?of ?gas|OOG\b|not enough gas|gas required exceeds|gas too (low|high)|gas floor|requires at least|exceeds .*gas (limit|cap)|gas limit (is )?too high|revert/i;
  return error instanceof RpcError && (error.revertData ?? "0x") === "0x" && signs.test(error.reason);
}

/** Whether the contract refused the call, or has no such function. */
export function reverted(error: unknown): boolean {
  return error instanceof ContractError || (error instanceof RpcError && /revert/i.test(error.reason));
}
