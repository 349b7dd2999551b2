import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { type Check, type Claim, expectSame, type Finding, Missing } from "../../core/checks.js";
import { remembering } from "../../core/remembering.js";
import { type Fingerprint, KNOWN_CONTRACTS, type KnownContracts } from "./known-builds.js";

export const CODE: Claim = { name: "code", claim: "The contract runs drawproof's code" };

export function unknownCode(): Missing {
  return new Missing(
    "The code at the address is no build of the drawproof contracts that this release knows, so it may do what its " +
      "logs do not show.",
    {
      code: "unknown-build",
      advice: "Check the address against the one that was published. If it is right, find a newer drawproof.",
      hint: "If it is newer, upgrade drawproof.",
    },
  );
}

/** What a scope has to say of these checks. */
export function scopeOfCode(checks: readonly Check[]): string[] {
  const isUnknown = checks.some(({ name, inScope, status }) => name === CODE.name && inScope && status !== "passed");
  return isUnknown ? ["with UNKNOWN code"] : [];
}

function hashMasked(code: string, { length, immutables }: Pick<Fingerprint, "length" | "immutables">): string {
  const bytes = hexToBytes(code.slice(2, 2 + 2 * length));
  for (const offset of Object.values(immutables).flat()) bytes.fill(0, offset, offset + 32);
  return bytesToHex(sha256(bytes));
}

/** The SHA-256 of code with its immutables zeroed. Several checks of each day ask for that of the same code. */
export const maskedHash = remembering(
  hashMasked,
  (code, { length, immutables }) => `${length} ${Object.values(immutables).join()} ${code}`,
);

function copiesOf(code: string, offsets: readonly number[] = []): string[] {
  return offsets.map((offset) => code.slice(2 + 2 * offset, 2 + 2 * (offset + 32)));
}

/** In hex, from code that fits the fingerprint. */
export function immutableOf(code: string, { immutables }: Fingerprint, name: string): string {
  return `0x${copiesOf(code, immutables[name])[0] ?? ""}`;
}

export function addressIn(code: string, fingerprint: Fingerprint, name: string): string {
  return `0x${immutableOf(code, fingerprint, name).slice(-40)}`;
}

/** `addresses` has what the evidence says of immutables that are addresses. */
export function expectImmutables(code: string, fingerprint: Fingerprint, addresses: Record<string, string>): void {
  for (const [name, address] of Object.entries(addresses))
    expectSame(
      `The ${name.replace(/^_/, "")}`,
      [address, "the evidence"],
      [addressIn(code, fingerprint, name), "the code"],
    );
}

/** Copies must agree, or a getter could name one oracle while the callback obeys another. */
export function fits(code: string, fingerprint: Fingerprint): boolean {
  return (
    maskedHash(code, fingerprint) === fingerprint.hash &&
    Object.values(fingerprint.immutables).every((offsets) => new Set(copiesOf(code, offsets)).size === 1)
  );
}

export function findContract(
  contract: keyof KnownContracts,
  code: string,
): KnownContracts["Arena"][number] | undefined {
  return KNOWN_CONTRACTS[contract].find((fingerprint) => fits(code, fingerprint));
}

/** The value gives any immutable, in hex. */
export function checkContract(
  contract: keyof KnownContracts,
  code: string,
  addresses: Record<string, string>,
): Finding<(immutable: string) => string> {
  const build = findContract(contract, code);
  if (build === undefined) throw unknownCode();
  expectImmutables(code, build, addresses);
  return {
    detail: `It is the ${contract} of drawproof ${build.release}.`,
    value: (name) => immutableOf(code, build, name),
  };
}
