import { maskedHash } from "./code.js";
import type { Fingerprint } from "./known-builds.js";

/** What solc made of a contract. */
export interface CompiledCode {
  /** The creation code, without the constructor's arguments. */
  bytecode: string;
  deployedBytecode: string;
  /** The offset in `deployedBytecode` of each copy of each immutable. */
  immutables: Record<string, number[]>;
}

export function fingerprintOfCode({ bytecode, deployedBytecode: code, immutables }: CompiledCode): Fingerprint {
  // The last two bytes give the length of the metadata before them.
  const length = (code.length - 2) / 2 - 2 - parseInt(code.slice(-4), 16);
  // The creation code ends with the runtime code, and so with the same metadata.
  const creation = { length: length + (bytecode.length - code.length) / 2, immutables: {} };
  return {
    length,
    hash: maskedHash(code, { length, immutables }),
    immutables,
    creation: { length: creation.length, hash: maskedHash(bytecode, creation) },
  };
}

/** Whether they differ in the immutables alone. `fits` lets the metadata differ too. */
export function isExactly(code: string, { deployedBytecode, immutables }: CompiledCode): boolean {
  const whole = { length: (deployedBytecode.length - 2) / 2, immutables };
  return code.length === deployedBytecode.length && maskedHash(code, whole) === maskedHash(deployedBytecode, whole);
}
