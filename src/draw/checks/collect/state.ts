// What the contracts hold. None of it needs a log, or an archive node.
import { ZeroAddress } from "ethers";
import { enumValue } from "../../../chain/reader.js";
import { ContractError } from "../../../chain/reverts.js";
import { UnavailableError } from "../../../core/errors.js";
import { termsOf } from "../../../randomness/checks.js";
import { checkVenueSize, EVENT_LEVELS, isSecondBuild, ORDERS } from "../../contracts.js";
import { readResult } from "../../lists.js";
import { readParts } from "../../parts.js";
import { RULES } from "../../rules/rolls.js";
import type { Reading } from "../game.js";
import type { DrawState, Outline, Settings } from "../schema.js";

export class NotLockedError extends UnavailableError {}

/** Keeps a call under the gas that a transaction may have, which some nodes also apply to calls. */
const DAYS_A_CALL = 500;

/** The days `from` to `to` of a venue. */
async function readOutlines(reading: Reading, venue: number, from: bigint, to: bigint): Promise<Outline[]> {
  const days = await readParts(Number(to - from) + 1, DAYS_A_CALL, async (start, count) => {
    const part = await reading.deployment.matchmaker.history(venue, from + BigInt(start), count);
    if (part.length !== count) throw new UnavailableError("The contract answers with other days than were asked for.");
    return part;
  });
  return days.map(({ record, size, requestedIn, answeredIn, completedIn }, index) => {
    checkVenueSize(size);
    return {
      day: String(from + BigInt(index)),
      dueAt: Number(record.dueAt),
      lockedAt: Number(record.lockedAt),
      lockedIn: Number(record.lockedIn),
      reopenedIn: Number(record.reopenedIn),
      settingsVersion: Number(record.settingsVersion),
      timedOut: record.timedOut,
      size: Number(size),
      requestedIn: Number(requestedIn),
      answeredIn: Number(answeredIn),
      completedIn: Number(completedIn),
      pending: null,
    };
  });
}

/** A draw's state, and the outlines of up to `lookBack` days before it. */
export async function readState(
  reading: Reading,
  day: bigint,
  venue: number,
  lookBack: number,
): Promise<{ state: DrawState; history: Outline[] }> {
  const { deployment, origin } = reading;
  const { stadium, matchmaker } = deployment;
  const notLocked = new NotLockedError(`Day ${day} has not been locked, as of block ${origin.block.number}.`, {
    code: "not-locked",
    advice: "Check the day's number, or come back later.",
    hint: "Without --day you get the latest.",
  });
  const days = Math.min(lookBack, Number(day - BigInt(origin.firstDay)));
  if (days < 0) throw new NotLockedError(`There is no day ${day}: this Stadium's first is ${origin.firstDay}.`);
  const history = await readOutlines(reading, venue, day - BigInt(days), day).catch((error: unknown) => {
    throw error instanceof ContractError && error.revert === "DayNotLocked" ? notLocked : error;
  });
  const outline = history.pop();
  if (outline === undefined) throw notLocked;

  const { value, requestTag, requestedIn, answeredIn } = await matchmaker.wordOf(day, venue);
  if (Number(requestedIn) !== outline.requestedIn || Number(answeredIn) !== outline.answeredIn)
    throw new UnavailableError("The contract names two blocks for one step of the word, or the node is faulty.");
  const result = outline.completedIn === 0 ? null : await readResult(deployment, day, venue, outline.size);
  const state: DrawState = {
    ...outline,
    commitment: await stadium.commitmentOf(day, venue).catch((error: unknown) => {
      if (error instanceof ContractError && error.revert === "RosterNotFrozen") return null;
      throw error;
    }),
    requestTag: String(requestTag),
    word: outline.answeredIn === 0 ? null : String(value),
    result: result && {
      matches: result.matchups.map(({ playerOne, playerTwo, battleId }) => [
        String(playerOne),
        String(playerTwo),
        battleId,
      ]),
      bye: result.bye?.toString() ?? null,
    },
  };
  return { state, history };
}

/** Null until an owner is frozen. */
export async function readApart({ deployment }: Reading, day: bigint, venue: number): Promise<DrawState["apart"]> {
  const { frozen, frozenIn, salt, commitment, inside } = await deployment.matchmaker.apartOf(day, venue);
  if (frozen === 0n) return null;
  return { frozen: Number(frozen), frozenIn: Number(frozenIn), salt, commitment, inside: Number(inside) };
}

export async function readSettings({ deployment }: Pick<Reading, "deployment">, version: number): Promise<Settings> {
  const { rule, level, vrf } = await deployment.matchmaker.settings(version);
  const settings = { version, rule: enumValue(RULES, rule), events: enumValue(EVENT_LEVELS, level), ...termsOf(vrf) };
  if (!isSecondBuild(deployment)) return settings;
  const { order, owners } = await deployment.matchmaker.drawSettings(version);
  return { ...settings, order: enumValue(ORDERS, order), owners: owners === ZeroAddress ? null : owners.toLowerCase() };
}
