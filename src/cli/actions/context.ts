import { attach, type Deployment } from "../../chain/contracts.js";
import { getChainId, hasCode, type Rpc } from "../../chain/rpc.js";
import { firstAccount, TRANSACTION_GAS_CAP } from "../../chain/send.js";
import { InputError } from "../../errors.js";
import { type DeploymentRecord, readRecord } from "../../operate/record.js";
import { MIN_GAS_BUDGET, Session } from "../../operate/session.js";
import { lastLockedDay } from "../../operate/status.js";
import type { OnProgress } from "../../progress.js";
import type { Args } from "../flags.js";
import { parseAddress, parseCount, parseUint } from "../parse.js";
import type { Target } from "./verify.js";

/** What an action on a network is given. */
export interface Context {
  rpc: Rpc;
  /** Where this network's deployment is noted. */
  recordPath: string;
  args: Args;
  onProgress: OnProgress;
}

export function parseGasBudget(args: Args): number | undefined {
  return parseCount(args, "gasBudget", MIN_GAS_BUDGET, TRANSACTION_GAS_CAP);
}

/** The deployment at `--address`, else the one that was deployed last on this network. */
export async function findDeployment({ rpc, recordPath, args }: Context): Promise<Deployment> {
  const address = parseAddress(args, "address");
  if (address !== undefined) return attach(rpc, address);

  const record = await readRecord(recordPath);
  if (record === undefined)
    throw new InputError("Nothing is deployed on this network. Run `draw deploy`, or give --address.");
  if (record.chainId !== (await getChainId(rpc)) || !(await hasCode(rpc, record.stadium))) {
    throw new InputError(
      `The Stadium ${record.stadium} is not on this chain; a restarted node forgets it. Run \`draw deploy\` again.`,
    );
  }
  return attach(rpc, record.stadium);
}

/** The record, if it is this deployment's. */
export async function recordOf({ recordPath }: Context, deployment: Deployment): Promise<DeploymentRecord | undefined> {
  const record = await readRecord(recordPath);
  return record?.stadium === deployment.addresses.stadium ? record : undefined;
}

export async function openSession(context: Context): Promise<Session> {
  const options = { gasBudget: parseGasBudget(context.args), onProgress: context.onProgress };
  return Session.open(await findDeployment(context), await firstAccount(context.rpc), options);
}

export async function chosenDay({ args }: Context, deployment: Deployment): Promise<bigint> {
  return parseUint(args, "day") ?? lastLockedDay(deployment);
}

/** What to verify: by default the recorded deployment, and the day that it locked last. */
export async function targetIn(context: Context): Promise<Target> {
  const address = parseAddress(context.args, "address") ?? (await findDeployment(context)).addresses.stadium;
  return {
    rpc: context.rpc,
    address,
    day: async () => parseUint(context.args, "day") ?? lastLockedDay(await findDeployment(context)),
  };
}
