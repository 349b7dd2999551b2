import { InputError } from "../../errors.js";
import type { Evidence } from "./schema.js";

/** Refuses a file that is not of the deployment and the day that the user asked about. */
export function expectSubject(evidence: Evidence, { address, day }: { address?: string; day?: bigint }): void {
  if (address !== undefined && ![evidence.stadium, evidence.matchmaker].includes(address.toLowerCase()))
    throw new InputError(`The file is of the Stadium ${evidence.stadium}, not of ${address}.`);
  if (day !== undefined && String(day) !== evidence.day)
    throw new InputError(`The file is of day ${evidence.day}, not of day ${day}.`);
}
