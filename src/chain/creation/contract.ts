import * as z from "zod/mini";
import { address, count, hash } from "../../core/evidence/fields.js";
import { addressIn, immutableOf } from "../evidence/code.js";
import { BLANK_CREATIONS, type Fingerprint } from "../evidence/known-builds.js";
import type { Log } from "../logs.js";
import { addressFrom } from "./blank.js";

/** The hashes are null if no transaction of that block shows the creation code. */
export const creationSchema = z.object({
  address,
  blockNumber: count,
  transactionHash: z.nullable(hash),
  /** The SHA-256 of as much of the creation code as the genuine one has before its metadata. */
  codeHash: z.nullable(hash),
});

export type Creation = z.infer<typeof creationSchema>;

/** A contract of known code, whose creation a verdict rests on. Unknown code is never verified, so it has none. */
export interface Contract {
  name: string;
  address: string;
  genuine: Fingerprint["creation"];
  /** Whether its address is one at which only genuine creation code can have run. Then there is nothing to look for. */
  isProvedByAddress: boolean;
  /** Whether its build lets every deployer prove its creation, so that one who does not gets no benefit of the doubt. */
  needsProof: boolean;
  /** Whether it has no storage and no logs, so that nothing can have been planted. */
  isStateless?: boolean;
  /** Where to look first. */
  near: number;
  /** The block that its constructor wrote into its code, if it does that. */
  deployedIn?: number;
  /** Whether its constructor emits a log, shortly before `near`. */
  logsAtCreation?: boolean;
  /** The block of its first log in the evidence. */
  firstLogIn?: number;
}

interface Deployed extends Pick<Contract, "name" | "address" | "near" | "logsAtCreation" | "isStateless"> {
  code: string;
  /** Who may have created it, if its code does not say. */
  creator?: string;
}

/** Whom code that fits `build` names as its creator, if it is of a build that does. Planted code may name anybody. */
export function creatorIn(code: string, build: Fingerprint): string | undefined {
  return "creator" in build.immutables ? addressIn(code, build, "creator") : undefined;
}

/** The block that a constructor wrote into code that fits `build`, if it does that. */
export function deployedInOf(code: string, build: Fingerprint): number | undefined {
  return "deployedIn" in build.immutables ? Number(immutableOf(code, build, "deployedIn")) : undefined;
}

/** A list of one, or of none if there is no `build`. `logs` are lists in chain order. */
export function contractOf(
  { code, creator: guessed, ...contract }: Deployed,
  build: Fingerprint | undefined,
  ...logs: (readonly Log[])[]
): Contract[] {
  if (build === undefined) return [];
  const blocks = logs.flatMap((list) => list.find((log) => log.address === contract.address)?.blockNumber ?? []);
  const named = creatorIn(code, build);
  const creator = named ?? guessed;
  const isItsAddress = (codeHash: string): boolean =>
    creator !== undefined && addressFrom(creator, codeHash).toLowerCase() === contract.address;
  return [
    {
      ...contract,
      genuine: build.creation,
      isProvedByAddress: (BLANK_CREATIONS[build.hash] ?? []).some(isItsAddress),
      needsProof: named !== undefined,
      deployedIn: deployedInOf(code, build),
      firstLogIn: blocks.length === 0 ? undefined : Math.min(...blocks),
    },
  ];
}
