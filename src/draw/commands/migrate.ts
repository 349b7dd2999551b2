import { writeRecord } from "../../command/record.js";
import type { Output } from "../../command/run.js";
import { ExitCode } from "../../core/errors.js";
import { addressesOf } from "../../core/wallets.js";
import { attach } from "../contracts.js";
import { migrate } from "../operations/migrate/migrate.js";
import { type DrawContext, openSession, recordOf } from "./context.js";
import { sentOutput } from "./day.js";
import { migrationLines } from "./print/migration.js";
import { recordPath } from "./record.js";

export async function migrateAction(context: DrawContext, from = ""): Promise<Output> {
  const { into, finishImport, skipRefused, dryRun = false } = context.args;
  const session = await openSession(context);
  const { deployment } = session;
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
  const sent = await sentOutput(context, session, undefined);
  return {
    json: () => ({ ...migration, ...addressesOf(migration.differences.map(({ id }) => id)), firstDay, ...sent.json() }),
    lines: () => [...migrationLines(migration, { venueNames, firstDay, dryRun }), "", ...sent.lines()],
    exitCode: migration.complete ? ExitCode.done : ExitCode.no,
  };
}
