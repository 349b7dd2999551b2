import type { Rpc } from "../../chain/rpc.js";
import { InputError } from "../../errors.js";
import { readLimited } from "../../files/read.js";
import { writeWhole } from "../../files/write.js";
import { checkEvidence } from "../../verify/check.js";
import type { DrawQuery } from "../../verify/collect.js";
import { type Evidence, MAX_EVIDENCE_BYTES, parseEvidence } from "../../verify/evidence.js";
import { verify } from "../../verify/verify.js";
import { type Args, spell } from "../flags.js";
import { reportOutput } from "../print/report.js";
import type { Output } from "../run.js";

export async function saveEvidence(args: Args, evidence: Evidence | null): Promise<void> {
  if (args.evidence !== undefined && evidence !== null)
    await writeWhole(args.evidence, `${JSON.stringify(evidence)}\n`);
}

export async function verifyChainAction(rpc: Rpc, query: Omit<DrawQuery, "venue">, args: Args): Promise<Output> {
  const { report, evidence } = await verify(rpc, { ...query, venue: args.venue });
  await saveEvidence(args, evidence);
  return reportOutput(report);
}

export async function verifyFileAction(file: string, args: Args): Promise<Output> {
  const stray = (["rpc", "address", "day", "venue", "evidence"] as const).find((flag) => args[flag] !== undefined);
  if (stray) throw new InputError(`An evidence file is verified by itself. Leave out ${spell(stray)}, or the file.`);
  const json = new TextDecoder().decode(await readLimited(file, MAX_EVIDENCE_BYTES));
  return reportOutput(checkEvidence(parseEvidence(json), "file"));
}
