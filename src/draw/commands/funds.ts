import { findAccount } from "../../chain/send.js";
import { parseGasBudget } from "../../command/context.js";
import { parseUint } from "../../command/parse.js";
import type { Output } from "../../command/run.js";
import { table } from "../../command/table.js";
import { ExitCode } from "../../core/errors.js";
import { diagnoseRelays, diagnoseSource, draftFunding, fundOutput } from "../../randomness/commands/describe.js";
import type { Deployment } from "../contracts.js";
import { diagnose, diagnoseChain, type Diagnosis } from "../operations/doctor.js";
import { readRoles } from "../operations/roles.js";
import { readTerms } from "../operations/terms.js";
import { addressIfAny, type DrawContext, findDeployment } from "./context.js";
import { draftOutput } from "./draft-output.js";
import { draftingAs, wantsDraft } from "./operator.js";

export async function doctorOutput({ rpc, args, game }: DrawContext, deployment: Deployment): Promise<Output> {
  const roles = await readRoles(deployment);
  const checks = await diagnose(deployment, await findAccount(rpc), parseGasBudget(args), game.of(deployment), roles);
  const output = outputOf([...checks, ...(await diagnoseRelays(await readTerms(deployment), args))]);
  return { ...output, json: () => ({ ...output.json(), roles }) };
}

const OF_A_DAY = {
  ready: "The next day can be drawn.",
  stalled: "The next day would stall, and will not be locked until this is mended.",
};
const BEFORE_DEPLOYING = { ready: "drand can be used on this chain.", stalled: "drand cannot be used on this chain." };

function outputOf(checks: Diagnosis[], endings = OF_A_DAY): Output {
  const ready = checks.every(({ status }) => status !== "failed");
  return {
    exitCode: ready ? ExitCode.done : ExitCode.no,
    json: () => ({ ready, checks }),
    lines: () => [
      ...table(checks.map(({ name, status, detail }) => [name, status === "failed" ? "FAILED" : status, detail])),
      "",
      ready ? endings.ready : endings.stalled,
    ],
  };
}

export async function doctorAction(context: DrawContext): Promise<Output> {
  // On such a chain there is no deployment that can be read.
  const ofTheChain = await diagnoseChain(context.rpc);
  if (ofTheChain.length > 0) return outputOf(ofTheChain);
  const ofTheSource = await diagnoseSource(context);
  if (ofTheSource?.some(({ status }) => status === "failed")) return outputOf(ofTheSource, BEFORE_DEPLOYING);
  if (ofTheSource && (await addressIfAny(context)) === undefined) return outputOf(ofTheSource, BEFORE_DEPLOYING);
  return doctorOutput(context, await findDeployment(context));
}

export async function fundAction(context: DrawContext, operand: string | undefined): Promise<Output> {
  const day = parseUint(context.args, "day");
  if (!wantsDraft(context))
    return fundOutput(context, operand, async () => readTerms(await findDeployment(context), day));
  const deployment = await findDeployment(context);
  const account = await draftingAs(context, await deployment.stadium.owner());
  await draftFunding(account, await readTerms(deployment, day), operand);
  return draftOutput(context, account);
}
