// The battles' cycle. All state is on the chain, so it can be interrupted and run again.
import { isDeepStrictEqual } from "node:util";
import { ifSupported } from "../../chain/reader.js";
import { unless } from "../../chain/reverts.js";
import { UnavailableError } from "../../core/errors.js";
import { readLastLockedDay } from "../../draw/days.js";
import type { Session } from "../../draw/operations/session.js";
import { readTerms } from "../../draw/operations/terms.js";
import { loggedTerms, oracle } from "../../randomness/oracle.js";
import type { Terms } from "../../randomness/source.js";
import { isOfSecondBuild, type WithArena } from "../contract.js";
import { settleVenue } from "./settle.js";
import { type ArenaStatus, arenaStatus, withArena } from "./status.js";

declare module "../../chain/sender.js" {
  interface Purposes {
    battles: "bind" | "begin" | "commit" | "reveal" | "close" | "settle";
  }
}

/** Somebody else took the step first. */
const OVERTAKEN = ["WrongStage", "NotArenasDay"];

/** The Arena would skip a late draw that has no request. That is left for one that cannot have any. */
async function mayBegin(deployment: WithArena, day: bigint): Promise<boolean> {
  const { stadium, matchmaker, venueNames } = deployment;
  if (day > ((await readLastLockedDay(deployment)) ?? -1n)) return false;
  for (const venue of venueNames.keys()) {
    if (await matchmaker.isComplete(day, venue)) continue;
    const isDue =
      (await stadium.lockedRoster(day, venue)).frozen && (await matchmaker.wordOf(day, venue)).requestedIn === 0n;
    if (!isDue || (await ifSupported(matchmaker.requestWord.staticCall(day, venue))) !== undefined) return false;
  }
  return true;
}

/** On the terms that the Arena would ask on now. One of the first build takes the latest. */
async function checkAnswerable(deployment: WithArena, day: bigint): Promise<void> {
  const { rpc, arena, addresses } = deployment;
  const [locked, latest] = [await readTerms(deployment, day), await readTerms(deployment)];
  const terms = (await isOfSecondBuild(arena)) ? await oracle.fallBack(rpc, locked, latest, addresses.arena) : latest;
  const flags = isDeepStrictEqual(terms, locked) && !isDeepStrictEqual(terms, latest) ? ` --day ${day}` : "";
  await oracle.checkAnswerable(rpc, terms, "The battles' word was not requested", "draw", flags);
}

/** Those on which the battles' word was requested. */
export async function termsOfBattles({ rpc, arena, addresses }: WithArena, day: bigint): Promise<Terms> {
  const { requestedIn } = await arena.wordOf(day);
  const terms = await loggedTerms(rpc, {
    consumer: addresses.arena,
    contract: arena,
    event: "InputsClosed",
    subject: day,
    requestedIn,
  });
  if (terms) return terms;
  throw new UnavailableError(`The node lacks the log of the request in block ${requestedIn}. Try another node.`);
}

async function takeStep(
  session: Session,
  deployment: WithArena,
  { day, stage, unsettled }: ArenaStatus,
): Promise<void> {
  const { arena } = deployment;
  if (stage === "draws" && (await mayBegin(deployment, day))) {
    await unless([...OVERTAKEN, "DrawUnfinished"], session.send("begin", await arena.begin.populateTransaction(day)));
  } else if (stage === "request") {
    await checkAnswerable(deployment, day);
    await unless(OVERTAKEN, session.send("close", await arena.requestWord.populateTransaction(day)));
  } else if (stage === "word") {
    await oracle.tend(session, await termsOfBattles(deployment, day), [await arena.wordOf(day)]);
  } else if (stage === "tapes") {
    for (const venue of unsettled) await settleVenue(session, deployment, day, venue);
  }
}

/** Does all that can be done for the battles without waiting, and returns what they then wait for. */
export async function workOnBattles(session: Session): Promise<ArenaStatus> {
  const deployment = withArena(session.deployment);
  for (let status = await arenaStatus(deployment); ;) {
    await takeStep(session, deployment, status);
    const next = await arenaStatus(deployment);
    if (next.day === status.day && next.stage === status.stage) return next;
    status = next;
  }
}
