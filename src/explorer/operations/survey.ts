// Finds a deployment's contracts by following what each one's code names. Unknown code is never asked anything.
import { getAddress, toBeHex } from "ethers";
import { addressFrom, blankCreationCode, hashOfCode } from "../../chain/creation/blank.js";
import { immutableOf } from "../../chain/evidence/code.js";
import { expectContract, reader } from "../../chain/reader.js";
import { getCode, type Rpc } from "../../chain/rpc.js";
import { InputError } from "../../core/errors.js";
import { Matchmaker__factory } from "../../generated/factories/contracts/Matchmaker__factory.js";
import { DEPLOYED, type Identified, identify, type Pinned, readPinned } from "./identify.js";

/** How many versions of a Matchmaker's settings are read, from the latest back. The first is read too. */
const MAX_SETTINGS = 256;

export interface Found extends Identified {
  address: string;
  code: string;
}

/** A contract that one of drawproof's names, and whose code is somebody else's: a token, a game or the oracle. */
export interface OtherContract {
  address: string;
  /** Such as "the Stadium's token". */
  role: string;
}

/** No number among the immutables has more than 64 bits, and a hash has more than 160. */
function addressesIn({ name, code, fingerprint }: Found): OtherContract[] {
  return Object.keys(fingerprint.immutables).flatMap((immutable) => {
    const value = BigInt(immutableOf(code, fingerprint, immutable));
    if (value < 2n ** 64n || value >= 2n ** 160n) return [];
    return { address: getAddress(toBeHex(value, 20)), role: `the ${name}'s ${immutable.replace(/^_/, "")}` };
  });
}

/** Past days rest on the Groups of their own settings. */
async function ownersOf(rpc: Rpc, { name, address, compiled }: Found): Promise<OtherContract[]> {
  if (name !== "Matchmaker" || !("creator" in compiled.immutables)) return [];
  const matchmaker = Matchmaker__factory.connect(address, reader(rpc));
  const latest = Number(await matchmaker.settingsVersion());
  const recent = Array.from({ length: Math.min(latest, MAX_SETTINGS) }, (_, back) => latest - back);
  const named: OtherContract[] = [];
  for (const version of new Set([...recent, 1]))
    named.push({ address: (await matchmaker.drawSettings(version)).owners, role: "the Matchmaker's owners" });
  return named;
}

/** Nothing names it once its work is done, but its Creator has only one place for it. */
function handoverOf({ name, address, build }: Found): OtherContract[] {
  const { Handover } = build.contracts;
  if (name !== "Creator" || Handover === undefined) return [];
  return [{ address: addressFrom(address, hashOfCode(blankCreationCode(Handover))), role: "the Creator's Handover" }];
}

function unknownCode(address: string, code: string, pinned: readonly Pinned[]): InputError {
  if (code.startsWith("0x00"))
    return new InputError(
      `${address} holds data, as a roster's page does, and has no source. Give the Stadium's address.`,
    );
  const releases = [...new Set(pinned.map(({ build }) => build.release))].reverse().join(", ");
  return new InputError(
    `The code at ${address} is in no build of drawproof that this release has (${releases}). Check the address. ` +
      "If it is newer, upgrade drawproof. If it was compiled otherwise, publish it from the project that compiled it.",
  );
}

/** The contracts at `addresses`, which have to be drawproof's, and all that those name in turn. */
export async function survey(
  rpc: Rpc,
  addresses: readonly string[],
): Promise<{ found: Found[]; others: OtherContract[] }> {
  for (const address of addresses) await expectContract(rpc, address);
  const [pinned, given] = [readPinned(), addresses.map((address) => getAddress(address))];
  const roles = new Map(given.map((address) => [address, ""]));
  const [found, others]: [Found[], OtherContract[]] = [[], []];
  for (const [address, role] of roles) {
    const code = await getCode(rpc, address);
    const identified = identify(code, pinned);
    if (identified === undefined) {
      if (given.includes(address)) throw unknownCode(address, code, pinned);
      if (code !== "0x") others.push({ address, role });
      continue;
    }
    const contract = { ...identified, address, code };
    found.push(contract);
    for (const named of [...addressesIn(contract), ...handoverOf(contract), ...(await ownersOf(rpc, contract))])
      if (!roles.has(named.address)) roles.set(named.address, named.role);
  }
  return { found: found.sort((a, b) => DEPLOYED.indexOf(a.name) - DEPLOYED.indexOf(b.name)), others };
}
