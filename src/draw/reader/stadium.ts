// What never changes in a deployment.
import { hexToBytes } from "@noble/hashes/utils.js";
import { InputError, UnavailableError, UPGRADE } from "../../core/errors.js";
import { ForeignContractError } from "../limits.js";
import { addressFrom, ifPresent, type State, view, type Views } from "./views.js";

export interface Fixed {
  stadium: string;
  matchmaker: string;
  isSecondBuild: boolean;
  token: string | null;
  game: string | null;
  firstDay: bigint;
  venueNames: string[];
}

/** A deployment at one block. Every answer is read from one of these, so that its parts agree. */
export interface Snapshot extends Views, Fixed {
  block: number;
  phase: "open" | "locked" | "reopening";
  /** The day that is locked or, while open, the one that will be. */
  currentDay: bigint;
  dueAt: number;
  at(block: number): State;
}

/** `address` is a Stadium's, or that of a contract that names one. */
export async function readFixed(state: State, address: string): Promise<Fixed> {
  const stadium = (await ifPresent(addressFrom(state, address, "stadium()"))) ?? address;
  const matchmaker = await ifPresent(addressFrom(state, stadium, "matchmaker()"));
  if (!matchmaker) throw new ForeignContractError(address);
  const version = await ifPresent(view(state, matchmaker, "DRAW_VERSION()").then((answer) => answer.number(0)));
  if (version === undefined) throw new ForeignContractError(address);
  if (![1, 2].includes(version)) throw new UnavailableError(`This deployment draws by version ${version}.`, UPGRADE);
  const [token, game, firstDay, names] = await Promise.all([
    addressFrom(state, stadium, "token()"),
    addressFrom(state, stadium, "game()"),
    view(state, stadium, "firstDay()"),
    view(state, stadium, "venueNames()"),
  ]);
  const venueNames = names.strings().map((name) => new TextDecoder().decode(hexToBytes(name)));
  return { stadium, matchmaker, isSecondBuild: version === 2, token, game, firstDay: firstDay.field(0), venueNames };
}

export async function readSnapshot(fixed: Fixed, at: Snapshot["at"], block: number): Promise<Snapshot> {
  const status = await view(at(block), fixed.stadium, "status()");
  const phase = status.number(0) === 0 ? "open" : status.number(0) === 1 ? "locked" : "reopening";
  return { ...fixed, ...at(block), at, block, phase, currentDay: status.field(1), dueAt: status.number(2) };
}

export function parseWhole(value: bigint | number, name: string): bigint {
  if ((typeof value === "bigint" || Number.isSafeInteger(value)) && value >= 0 && value < 2n ** 256n)
    return BigInt(value);
  throw new InputError(`${name} is a whole number from 0 to 2^256 - 1. Give one above 2^53 as a bigint.`);
}

/** The day that was asked for, else today: the last that was locked or, before any lock, the first. */
export function chooseDay({ phase, currentDay, firstDay }: Snapshot, asked: bigint | number | undefined): bigint {
  if (asked === undefined) return phase === "open" && currentDay > firstDay ? currentDay - 1n : currentDay;
  const day = parseWhole(asked, "A day");
  if (day < firstDay) throw new InputError(`This Stadium has no day ${day}. Its first is day ${firstDay}.`);
  return day;
}
