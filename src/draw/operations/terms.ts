import { ZeroAddress } from "ethers";
import { enumValue } from "../../chain/reader.js";
import { oracle, termsOf } from "../../randomness/oracle.js";
import type { PendingWord, Rescue, Terms } from "../../randomness/source.js";
import { type Deployment, EVENT_LEVELS, isSecondBuild, type Order, ORDERS } from "../contracts.js";
import type { DayTerms } from "./gas-model.js";
import type { Session } from "./session.js";

/** The day whose words wait, their proof, and what may be paid for them. */
export interface RescueOptions extends Rescue {
  day: bigint;
}

async function versionFor({ stadium, matchmaker }: Deployment, day: bigint | undefined): Promise<bigint> {
  return day === undefined ? matchmaker.settingsVersion() : (await stadium.dayRecord(day)).settingsVersion;
}

/** The terms that were fixed for a day at its lock or, without a day, those that the next lock will fix. */
export async function readTerms(deployment: Deployment, day?: bigint): Promise<Terms> {
  const { matchmaker } = deployment;
  return termsOf(matchmaker, (await matchmaker.settings(await versionFor(deployment, day))).vrf);
}

/** As `readTerms`: how the order is kept, and the contract that says whom to keep apart, if any. */
export async function readOrderAndOwners(
  deployment: Deployment,
  day?: bigint,
): Promise<{ order: Order; owners: string | null }> {
  if (!isSecondBuild(deployment)) return { order: "stored", owners: null };
  const { order, owners } = await deployment.matchmaker.drawSettings(await versionFor(deployment, day));
  return { order: enumValue(ORDERS, order), owners: owners === ZeroAddress ? null : owners };
}

/** As `readTerms`: the settings that a day's gas depends on. */
export async function readDayTerms(deployment: Deployment, day?: bigint): Promise<Required<DayTerms>> {
  const { level } = await deployment.matchmaker.settings(await versionFor(deployment, day));
  const { order, owners } = await readOrderAndOwners(deployment, day);
  return {
    level: enumValue(EVENT_LEVELS, level),
    order,
    apart: owners !== null,
    firstBuild: !isSecondBuild(deployment),
  };
}

/** Those that a day has requested, and not got. */
export async function readAwaitedWords({ matchmaker, venueNames }: Deployment, day: bigint): Promise<PendingWord[]> {
  const words = [];
  for (const venue of venueNames.keys()) words.push(await matchmaker.wordOf(day, venue));
  return words.filter(({ requestedIn, answeredIn }) => requestedIn !== 0n && answeredIn === 0n);
}

/** Delivers a day's words from a proof that the oracle showed and was not paid for. Anyone may. */
export async function rescueWords(session: Session, { day, ...options }: RescueOptions): Promise<void> {
  const terms = await readTerms(session.deployment, day);
  await oracle.deliver(session, terms, await readAwaitedWords(session.deployment, day), `day ${day}`, options);
}
