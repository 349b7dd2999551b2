import { getAddress } from "ethers";
import { InputError } from "../core/errors.js";
import { type Rule, RULES } from "./rules/rolls.js";
import type { Matchmaker } from "../generated/contracts/Matchmaker.js";
import type { Stadium } from "../generated/contracts/Stadium.js";
import { Matchmaker__factory } from "../generated/factories/contracts/Matchmaker__factory.js";
import { Stadium__factory } from "../generated/factories/contracts/Stadium__factory.js";
import { abiOf, contractAt } from "../chain/factories.js";
import { enumValue, expectContract, ifSupported, ofVersion, reader } from "../chain/reader.js";
import type { Rpc } from "../chain/rpc.js";
import { ForeignContractError } from "./limits.js";
import "./reverts.js";

export { checkVenueSize, ForeignContractError, MAX_VENUE_SIZE, MAX_VENUES } from "./limits.js";

// In the order of the contracts' enums.
export const EVENT_LEVELS = ["matches", "trace", "compact"] as const;
export const PHASES = ["open", "locked", "reopening"] as const;
/** How much of a draw the Matchmaker writes to its logs. */
export type EventLevel = (typeof EVENT_LEVELS)[number];
export type Phase = (typeof PHASES)[number];

/** The Matchmaker's `DRAW_VERSION` that this release deploys. */
export const DRAW_VERSION = 2;

/** In the order of the contracts' enum. */
export const ORDERS = ["stored", "recomputed"] as const;
/** Whether a draw's shuffled list is stored, or computed from the word whenever it is read. */
export type Order = (typeof ORDERS)[number];

/** How to talk to a Matchmaker, by its `DRAW_VERSION`. The second has every function of the first. */
const MATCHMAKERS = { 1: Matchmaker__factory, 2: Matchmaker__factory };

export const stadiumAbi = abiOf(Stadium__factory);
export const matchmakerAbi = abiOf(Matchmaker__factory);

export interface Addresses {
  stadium: string;
  matchmaker: string;
}

/** A Stadium and its Matchmaker, for reading. A game adds its own contracts. */
export interface Deployment {
  rpc: Rpc;
  stadium: Stadium;
  matchmaker: Matchmaker;
  addresses: Addresses;
  venueNames: string[];
  /** The Matchmaker's `DRAW_VERSION`. A deployment of version 1 lacks what version 2 added to either contract. */
  drawVersion?: number;
}

export interface DrawSettings {
  rule: Rule;
  level: EventLevel;
}

/** The deployment whose Stadium is at `address`, or is named by the contract there. Anybody can name a Stadium. */
export async function deploymentNamedBy(rpc: Rpc, address: string, block?: number): Promise<Deployment> {
  await expectContract(rpc, address, block);
  const runner = reader(rpc, block);
  const stadiumAddress =
    (await ifSupported(contractAt(Matchmaker__factory, address, runner).stadium())) ?? getAddress(address);
  const stadium = contractAt(Stadium__factory, stadiumAddress, runner);
  const matchmaker = await ifSupported(stadium.matchmaker());
  const version = matchmaker && (await ifSupported(contractAt(Matchmaker__factory, matchmaker, runner).DRAW_VERSION()));
  if (matchmaker === undefined || typeof version !== "bigint") throw new ForeignContractError(address);
  return {
    rpc,
    stadium,
    matchmaker: contractAt(ofVersion(MATCHMAKERS, version, "This deployment draws by"), matchmaker, runner),
    addresses: { stadium: stadiumAddress, matchmaker },
    venueNames: [...(await stadium.venueNames())],
    drawVersion: Number(version),
  };
}

/** Whether it can keep owners apart, recompute an order, have a gate, and lock and request in one transaction. */
export function isSecondBuild({ drawVersion = 1 }: Pick<Deployment, "drawVersion">): boolean {
  return drawVersion >= 2;
}

/** `ability` completes "It cannot". */
export function checkSecondBuild(deployment: Pick<Deployment, "drawVersion">, ability: string): void {
  if (isSecondBuild(deployment)) return;
  throw new InputError(
    `This Stadium is of the first build, which cannot ${ability}. Deploy a new one, and move the players with \`draw migrate\`.`,
  );
}

export function isOfTheDraw({ addresses }: Deployment, address: string): boolean {
  return [addresses.stadium, addresses.matchmaker].includes(getAddress(address));
}

/** Finds a deployment, without its game, from the address of its Stadium or its Matchmaker. */
export async function attach(rpc: Rpc, address: string, block?: number): Promise<Deployment> {
  const deployment = await deploymentNamedBy(rpc, address, block);
  if (!isOfTheDraw(deployment, address)) throw new ForeignContractError(address);
  return deployment;
}

/** The settings that were fixed for a day at its lock. */
export async function settingsOf({ stadium, matchmaker }: Deployment, day: bigint): Promise<DrawSettings> {
  const { rule, level } = await matchmaker.settings((await stadium.dayRecord(day)).settingsVersion);
  return { rule: enumValue(RULES, rule), level: enumValue(EVENT_LEVELS, level) };
}
