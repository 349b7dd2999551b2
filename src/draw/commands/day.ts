// The actions that move a day along, and the one that shows where it stands.
import { isDrafting } from "../../chain/draft.js";
import { labelsOf } from "../../command/labels.js";
import { parseDuration, parseUint } from "../../command/parse.js";
import { writeRecord } from "../../command/record.js";
import { readRosterFile } from "../../command/roster-file.js";
import type { Output } from "../../command/run.js";
import { counted, withCommas } from "../../core/counts.js";
import { DrawproofError, InputError } from "../../core/errors.js";
import { sum } from "../../core/list.js";
import { parseRescue } from "../../randomness/chainlink/commands/options.js";
import type { Deployment } from "../contracts.js";
import { advanceDay, lockDay, reopenDay, settleDay, workOnDay } from "../operations/day.js";
import { enroll, finishImport } from "../operations/enroll.js";
import { describeRefusals } from "../operations/gate.js";
import { waitsForImport } from "../operations/lock.js";
import { describeOwnerless, findOwnerless } from "../operations/ownerless.js";
import type { Session } from "../operations/session.js";
import { gameStatus } from "../operations/settlement/status.js";
import { dayStatus, stadiumStatus } from "../operations/status.js";
import { rescueWords } from "../operations/terms.js";
import { chosenDay, type DrawContext, findDeployment, openSession, recordOf } from "./context.js";
import { draftOutput } from "./draft-output.js";
import { gameLines, nextStepOfGame } from "./print/game.js";
import { dayLines, entryLines, nextStep, stadiumLine } from "./print/status.js";
import { recordPath } from "./record.js";

/** Left without a day, it shows the current one. */
async function statusOutput(
  { game }: DrawContext,
  deployment: Deployment,
  wanted: bigint | undefined,
): Promise<Output> {
  const stadium = await stadiumStatus(deployment);
  const day = await dayStatus(deployment, wanted ?? stadium.currentDay);
  const ofGame = await game.status(deployment, stadium);
  const named = await gameStatus(deployment, stadium, day.day);
  // An Arena that is the Stadium's game tells of itself.
  const own = named?.address === game.of(deployment)?.contract[1] ? null : named;
  return {
    json: () => ({
      ...deployment.addresses,
      ...stadium,
      day: day.day,
      rule: day.rule,
      events: day.level,
      order: day.order,
      apart: day.apart,
      venues: day.venues,
      game: named,
      ...ofGame.json,
    }),
    lines: () => [
      ...dayLines(day),
      "",
      stadiumLine(stadium, deployment),
      ...entryLines(stadium),
      ...ofGame.lines,
      ...gameLines(own, deployment.venueNames),
      `Next: ${nextStep(stadium, day, ofGame.next ?? nextStepOfGame(own, stadium))}`,
    ],
  };
}

/** What was sent, then where that leaves the day. */
export async function sentOutput(
  context: DrawContext,
  { deployment, account, sent }: Session,
  day: bigint | undefined,
): Promise<Output> {
  if (isDrafting(account)) return draftOutput(context, account);
  const status = await statusOutput(context, deployment, day);
  const gas = withCommas(sum(sent.map(({ gasUsed }) => gasUsed)));
  const summary =
    sent.length === 0 ? "Nothing had to be sent." : `Sent ${counted(sent.length, "transaction")}: ${gas} gas.`;
  return { json: () => ({ ...status.json(), transactions: sent }), lines: () => [summary, "", ...status.lines()] };
}

const IMPORT_ENDED = "The import has ended for good: from now on only a token's owner can enrol, move or withdraw it.";

/** Says so if the import ends during `step`, also where that goes on to fail. */
export async function tellingOfImport({ deployment }: Session, step: () => Promise<Output>): Promise<Output> {
  const isOpen = async (): Promise<boolean> => (await deployment.stadium.status()).importing;
  if (!(await isOpen())) return step();
  const output = await step().catch(async (error: unknown) => {
    if (error instanceof DrawproofError && !(await isOpen().catch(() => true))) error.message += ` ${IMPORT_ENDED}`;
    throw error;
  });
  if (await isOpen()) return output;
  return {
    ...output,
    json: () => ({ ...output.json(), importEnded: true }),
    lines: () => [IMPORT_ENDED, ...output.lines()],
  };
}

export async function statusAction(context: DrawContext): Promise<Output> {
  const deployment = await findDeployment(context);
  const status = await statusOutput(context, deployment, parseUint(context.args, "day"));
  return { ...status, lines: () => [`Stadium ${deployment.addresses.stadium}`, "", ...status.lines()] };
}

export async function enrollAction(context: DrawContext, file = ""): Promise<Output> {
  const { args } = context;
  const roster = await readRosterFile(file, args);
  const session = await openSession(context);
  if (args.finishImport && (await waitsForImport(session)))
    throw new InputError(
      `Nothing was sent: only the operator can end the import, and ${session.account.address} is not it.`,
    );
  const record = await recordOf(context, session.deployment);
  const ownerless = await findOwnerless(session.deployment, roster);
  const { refused, ...enrolment } = await enroll(session, roster, { ...args, assignGroups: args.apart !== undefined });

  const labels = labelsOf(roster);
  if (record !== undefined && labels.size > 0) {
    await writeRecord(await recordPath(context), { ...record, labels: [...new Map([...record.labels, ...labels])] });
  }
  const sent = await tellingOfImport(session, async () => {
    if (args.finishImport) await finishImport(session);
    return sentOutput(context, session, undefined);
  });
  const summary = Object.entries(enrolment).map(([what, count]: [string, number]) => `${withCommas(count)} ${what}`);
  return {
    note: describeOwnerless(ownerless),
    json: () => ({ ...enrolment, refused, ownerless, ...sent.json() }),
    lines: () => [
      `Players${session.account.draft ? ", once the calls are made" : ""}: ${summary.join(", ")}.`,
      ...(refused?.length ? [describeRefusals(refused, session.deployment.venueNames)] : []),
      ...sent.lines(),
    ],
  };
}

export async function lockAction(context: DrawContext): Promise<Output> {
  const session = await openSession(context);
  const game = context.game.of(session.deployment);
  return tellingOfImport(session, async () => sentOutput(context, session, await lockDay(session, context.args, game)));
}

export async function advanceAction(context: DrawContext): Promise<Output> {
  const { args } = context;
  const options = { day: parseUint(args, "day"), waitSeconds: parseDuration(args, "wait"), force: args.force };
  const session = await openSession(context);
  const game = context.game.of(session.deployment);
  return tellingOfImport(session, async () => sentOutput(context, session, await advanceDay(session, options, game)));
}

export async function reopenAction(context: DrawContext): Promise<Output> {
  const session = await openSession(context);
  return sentOutput(context, session, await reopenDay(session));
}

export async function rescueAction(context: DrawContext, source = ""): Promise<Output> {
  const options = await parseRescue(context, source);
  const session = await openSession(context);
  const day = await chosenDay(context, session.deployment);
  // With --day it is a draw that is meant, though the game of an earlier day may wait as well.
  if (context.args.day !== undefined || !(await context.game.rescue(session, options)))
    await rescueWords(session, { day, ...options });
  await workOnDay(session, day);
  await context.game.of(session.deployment)?.advance(session);
  await settleDay(session, day);
  return sentOutput(context, session, day);
}
