// The draw's operations with battles as their game, as `drawproof/operate` has them.
import { type Provider, toRpc } from "../../chain/provider.js";
import type { Account } from "../../chain/send.js";
import type { Deployment } from "../../draw/contracts.js";
import { configure as configureDraw } from "../../draw/operations/configure.js";
import * as day from "../../draw/operations/day.js";
import * as deploying from "../../draw/operations/deploy.js";
import * as doctor from "../../draw/operations/doctor.js";
import * as estimating from "../../draw/operations/estimate.js";
import type { Session } from "../../draw/operations/session.js";
import { type ArenaOptions, arenaPlanner } from "./deploy.js";
import { battlesOf } from "./game.js";
import { modelOfBattles } from "./model.js";

/** What `deploy` fixes. Times are Unix seconds and durations are seconds. docs/commands.md gives the defaults. */
export interface DeployOptions extends deploying.DeployOptions {
  /** Also deploy an Arena, which is the Stadium's game unless another is named. */
  battles?: ArenaOptions;
}

/** The day that `estimateDay` prices. */
export interface DayPlan extends estimating.DayPlan {
  /** Count battles of the reference game too, with every player's move relayed. */
  battles?: boolean;
  /** The players in a chunk of the battles. Left out, it is the default of a deployment. */
  chunkSeats?: number;
}

/** Deploys a Matchmaker and its Stadium, with `account` as the operator unless another is named, and sets the oracle up for them. */
export function deploy(account: Account, options: DeployOptions = {}): Promise<Deployment> {
  return deploying.deploy(account, options, options.battles && arenaPlanner(options.battles));
}

/** Changes the settings of the days that are not locked yet. Returns whether anything had to be sent. */
export function configure(deployment: Deployment, account: Account, options: deploying.DrawOptions): Promise<boolean> {
  return configureDraw(deployment, account, options, battlesOf(deployment));
}

/** Examines the settings that the next lock will fix, for the players who are enrolled now. It sends nothing. */
export function diagnose(deployment: Deployment, account?: Account, gasBudget?: number): Promise<doctor.Diagnosis[]> {
  return doctor.diagnose(deployment, account, gasBudget, battlesOf(deployment));
}

/** Works out what a day costs on this chain, from a model of its gas. It sends nothing. */
export function estimateDay(rpc: Provider, plan: DayPlan): Promise<estimating.Estimate> {
  return estimating.estimateDay(toRpc(rpc), plan, plan.battles ? modelOfBattles(plan.chunkSeats) : undefined);
}

/** Locks the open day, unless it is locked already, and returns it. */
export function lockDay(session: Session, options: day.LockOptions = {}): Promise<bigint> {
  return day.lockDay(session, options, battlesOf(session.deployment));
}

/** Takes a day from wherever it stands to complete draws, and its battles as far as their deadlines allow. Returns the day. */
export function advanceDay(session: Session, options: day.AdvanceOptions = {}): Promise<bigint> {
  return day.advanceDay(session, options, battlesOf(session.deployment));
}
