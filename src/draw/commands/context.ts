// How the draw's actions find their deployment, and what they ask of its game.
import { hasCode, type Rpc } from "../../chain/rpc.js";
import type { Created } from "../../chain/send.js";
import { type Context, parseGasBudget } from "../../command/context.js";
import type { Args } from "../../command/flags.js";
import { parseAddress, parseUint } from "../../command/parse.js";
import { recordsElsewhere } from "../../command/record.js";
import { InputError } from "../../core/errors.js";
import { parseBeaconOptions } from "../../randomness/drand/commands/options.js";
import type { Rescue } from "../../randomness/source.js";
import { type Deployment, deploymentNamedBy } from "../contracts.js";
import { lastLockedDay } from "../days.js";
import type { DayGame, GameModel, GamePlanner } from "../operations/game.js";
import type { DrawKeeper, DrawKeeperOptions } from "../operations/keeper/keeper.js";
import { Session } from "../operations/session.js";
import type { StadiumStatus } from "../operations/status.js";
import { actingAccount } from "./operator.js";
import { type DeploymentRecord, recordIfAny } from "./record.js";

/** A game's part in the draw's actions. It reads its own flags. */
export interface GameActions {
  attach(rpc: Rpc, address: string): Promise<Deployment>;
  of(deployment: Deployment): DayGame | undefined;
  /** Undefined unless the flags ask for the game. */
  planner(args: Args): Promise<GamePlanner | undefined>;
  /** Those of the created contracts on which a verdict rests. */
  toPublish(deployment: Deployment, created: readonly Created[]): Promise<Created[]>;
  /** `remark` ends the estimate's title. */
  estimate(args: Args, deployment?: Deployment): Promise<{ model?: GameModel; json: object; remark: string }>;
  /** `next` is what to type, if the game has something to do. */
  status(deployment: Deployment, stadium: StadiumStatus): Promise<{ json: object; lines: string[]; next?: string }>;
  /** Delivers the game's word from a proof. Returns false if it waits for none. */
  rescue(session: Session, rescue: Rescue): Promise<boolean>;
  keeper(context: Context, options: DrawKeeperOptions): Promise<DrawKeeper>;
}

export interface DrawContext extends Context {
  game: GameActions;
}

/** `--address`, else that of the Stadium that was deployed last on this chain, if there is one. */
export async function addressIfAny(context: Context): Promise<string | undefined> {
  const address = parseAddress(context.args, "address");
  if (address !== undefined) return address;
  const record = await recordIfAny(context);
  if (record === undefined || (await hasCode(context.rpc, record.stadium))) return record?.arena ?? record?.stadium;
  throw new InputError(
    `The Stadium ${record.stadium} is not on this chain; a restarted node forgets it. Run \`draw deploy\` again.`,
  );
}

export async function findAddress(context: Context): Promise<string> {
  const address = await addressIfAny(context);
  if (address === undefined)
    throw new InputError(
      `Give --address: nothing was deployed on this chain from this folder.${await recordsElsewhere(context, "chain")}`,
    );
  return address;
}

export async function findDeployment(context: DrawContext): Promise<Deployment> {
  return context.game.attach(context.rpc, await findAddress(context));
}

/** The record, if it is this deployment's. */
export async function recordOf(context: Context, deployment: Deployment): Promise<DeploymentRecord | undefined> {
  const record = await recordIfAny(context);
  return record?.stadium === deployment.addresses.stadium ? record : undefined;
}

export async function openSession(context: DrawContext): Promise<Session> {
  const { args, onProgress } = context;
  const options = { gasBudget: parseGasBudget(args), onProgress, ...(await parseBeaconOptions(args)) };
  const deployment = await findDeployment(context);
  return Session.open(deployment, await actingAccount(context, deployment), options);
}

/** `--day`, else the day that was locked last. */
export async function chosenDay(context: Context, deployment?: Deployment): Promise<bigint> {
  return (
    parseUint(context.args, "day") ??
    lastLockedDay(deployment ?? (await deploymentNamedBy(context.rpc, await findAddress(context))))
  );
}
