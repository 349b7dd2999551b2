import { ZeroAddress } from "ethers";
import { writeRecord } from "../../command/record.js";
import type { Output } from "../../command/run.js";
import { ExitCode } from "../../core/errors.js";
import { addressesOf } from "../../core/wallets.js";
import { attach } from "../contracts.js";
import { migrate } from "../operations/migrate/migrate.js";
import type { Session } from "../operations/session.js";
import { type DrawContext, openSession, recordOf } from "./context.js";
import { sentOutput, tellingOfImport } from "./day.js";
import { migrationLines } from "./print/migration.js";
import { recordPath } from "./record.js";

async function carryOver(context: DrawContext, session: Session, from: string): Promise<Output> {
  const { into, finishImport, skipRefused, dryRun = false } = context.args;
  const { deployment, account } = session;
  const record = await recordOf(context, deployment);
  const migration = await migrate(session, from, { into: into?.split(","), finishImport, skipRefused, dryRun });

  const labels = record?.earlierLabels?.[migration.from.stadium];
  if (record !== undefined && labels !== undefined && !dryRun)
    await writeRecord(await recordPath(context), { ...record, labels: [...new Map([...labels, ...record.labels])] });

  const venueNames = {
    old: (await attach(context.rpc, migration.from.stadium)).venueNames,
    successor: deployment.venueNames,
  };
  const firstDay = await deployment.stadium.firstDay();
  const hasToken = (await deployment.stadium.token()) !== ZeroAddress;
  const sent = await sentOutput(context, session, undefined);
  return {
    json: () => ({ ...migration, ...addressesOf(migration.differences.map(({ id }) => id)), firstDay, ...sent.json() }),
    lines: () => [...migrationLines(migration, { venueNames, firstDay, hasToken, dryRun }), "", ...sent.lines()],
    // Those who are pending are in the calls.
    exitCode: migration.complete || account.draft?.calls.length ? ExitCode.done : ExitCode.no,
  };
}

export async function migrateAction(context: DrawContext, from = ""): Promise<Output> {
  const session = await openSession(context);
  return tellingOfImport(session, () => carryOver(context, session, from));
}
