// Passing the operator's roles on, in two steps.
import { isDrafting } from "../../chain/draft.js";
import type { Account } from "../../chain/send.js";
import { sender } from "../../command/context.js";
import type { Output } from "../../command/run.js";
import { table } from "../../command/table.js";
import type { Deployment } from "../contracts.js";
import { acceptRoles, diagnoseRoles, handOver, readRoles } from "../operations/roles.js";
import { type DrawContext, findDeployment } from "./context.js";
import { draftOutput } from "./draft-output.js";
import { actingAccount, draftingAs, wantsDraft } from "./operator.js";

async function rolesOutput(
  context: DrawContext,
  deployment: Deployment,
  account: Account,
  changed: boolean,
): Promise<Output> {
  if (isDrafting(account)) return draftOutput(context, account);
  const roles = await readRoles(deployment);
  const findings = await diagnoseRoles(deployment, roles);
  return {
    json: () => ({ changed, roles }),
    lines: () => [
      changed ? "Done." : "Nothing had to be sent.",
      "",
      ...table(findings.map(({ name, detail }) => [name, detail])),
    ],
  };
}

export async function handOverAction(context: DrawContext, to = ""): Promise<Output> {
  const deployment = await findDeployment(context);
  const account = await actingAccount(context, deployment);
  const changed = await handOver(deployment, account, /^none$/i.test(to.trim()) ? null : to.trim());
  return rolesOutput(context, deployment, account, changed);
}

export async function acceptAction(context: DrawContext): Promise<Output> {
  const deployment = await findDeployment(context);
  const { operator, funds } = await readRoles(deployment);
  const successor = operator.offeredTo ?? funds?.offeredTo ?? operator.holder;
  const account = await (wantsDraft(context) ? draftingAs(context, successor) : sender(context));
  return rolesOutput(context, deployment, account, await acceptRoles(deployment, account));
}
