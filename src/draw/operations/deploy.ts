import { AbiCoder, getAddress, ZeroAddress } from "ethers";
import { Creator } from "../../chain/creator.js";
import { checkDeployable, gasToDeploy, stateOfCreations } from "../../chain/deployable.js";
import { isLocalChain } from "../../chain/local.js";
import { proposing } from "../../chain/proposal.js";
import { getBlock } from "../../chain/rpc.js";
import type { Account } from "../../chain/send.js";
import { leavingTrail } from "../../chain/trail.js";
import { DrawproofError, InputError } from "../../core/errors.js";
import { formatTime } from "../../core/time.js";
import { Groups__factory, Matchmaker__factory, Stadium__factory } from "../../generated/index.js";
import { addressOfOracle, oracle, toVrfSettings } from "../../randomness/oracle.js";
import type { SourceOptions } from "../../randomness/source.js";
import {
  attach,
  type Deployment,
  EVENT_LEVELS,
  type EventLevel,
  matchmakerAbi,
  MAX_VENUES,
  type Order,
  ORDERS,
  stadiumAbi,
} from "../contracts.js";
import { type Rule, RULES } from "../rules/rolls.js";
import { checkVenueNames } from "../venues.js";
import { checkApart, deployGroups, sourceOf } from "./apart.js";
import { describeFixed } from "./fixed.js";
import type { GamePlanner } from "./game.js";
import { checkNamedContracts } from "./named-contracts.js";
import { checkOperator } from "./roles.js";

/** What the operator can also change later, for days that are not locked yet. */
export interface DrawOptions extends SourceOptions {
  rule?: Rule;
  level?: EventLevel;
  /** Whether a draw's order is stored, which is the default, or computed from its word whenever it is read. */
  order?: Order;
  /** Who is kept apart: "owner" for the tokens of one owner, "group" for a roster's groups, an IOwners' address, or "none". */
  apart?: string;
}

/** Times are Unix seconds and durations are seconds. docs/commands.md gives the defaults. */
export interface DeployOptions extends DrawOptions {
  /** One for each venue; a name may be empty. */
  venueNames?: string[];
  token?: string;
  game?: string;
  /** An IGate, which may refuse entry to a venue. Left out: the game, if it is one. */
  gate?: string;
  firstDay?: bigint;
  firstLockTime?: number;
  period?: number;
  minOpenWindow?: number;
  timeout?: number;
  /** Deploy although the token, the game or the gate does not look like one. */
  force?: boolean;
}

const HOUR = 3_600;
const DAY = 24 * HOUR;

/** Both contracts, their Creator and the oracle's set-up, under Osaka. A test holds it to a real deployment. */
export const DEPLOYMENT_GAS = 11_200_000n;

/** Under Osaka. A test holds it to a real deployment. */
export const GROUPS_GAS = 850_000n;

/** Giving up the oracle's funds to another operator, under Osaka. A test holds it to a real deployment. */
export const HANDOVER_GAS = 170_000n;

/** The Stadium's constructor checks its own limits too, but only after the Matchmaker has been paid for. */
function checkRange(what: string, value: number, least: number, most: number): void {
  if (value < least || value > most) throw new InputError(`${what} is ${value}. Choose ${least} to ${most}.`);
}

export function checkOrder(order: Order): void {
  if (!ORDERS.includes(order)) throw new InputError(`The order is "${order}". Choose ${ORDERS.join(" or ")}.`);
}

async function ownersFor(account: Account, { apart = "none", token }: DeployOptions, stadium: string): Promise<string> {
  return apart === "group" ? deployGroups(account, stadium) : sourceOf(apart, token);
}

/** `Matchmaker.Arguments`. It has only fixed sizes, so it is encoded as its fields are, one after the other. */
const MATCHMAKER_ARGUMENTS = [
  "address",
  "address",
  "uint8",
  "uint8",
  "uint8",
  "address",
  ...matchmakerAbi.deploy.inputs.slice(-1),
];
const STADIUM_ARGUMENTS = [...stadiumAbi.deploy.inputs, "address"];

/** Deploys a Matchmaker and its Stadium, with `account` as the operator unless another is named, and sets the oracle up for them. */
export function deploy(account: Account, options: DeployOptions = {}, planGame?: GamePlanner): Promise<Deployment> {
  return leavingTrail(account, (traced) => deployStadium(traced, options, planGame));
}

async function deployStadium(account: Account, options: DeployOptions, planGame?: GamePlanner): Promise<Deployment> {
  const [{ rpc }, deployer] = [account, getAddress(account.address)];
  const {
    venueNames = [""],
    rule = "uniform",
    level = "matches",
    order = "stored",
    token,
    game,
    gate,
    apart,
  } = options;
  // A time-out that ends well before the next day is due costs no day.
  const { firstDay = 1n, period = DAY, timeout = Math.min(Math.max(Math.floor(period / 2), HOUR), 30 * DAY) } = options;
  const now = (await getBlock(rpc)).timestamp;
  const { firstLockTime = now + period, minOpenWindow = (await isLocalChain(rpc)) ? 1 : Math.min(HOUR, period) } =
    options;

  checkVenueNames(venueNames);
  checkRange("The number of venues", venueNames.length, 1, MAX_VENUES);
  checkRange("The period, in seconds,", period, 1, 366 * DAY);
  checkRange("The open window, in seconds,", minOpenWindow, 1, period);
  checkRange("The time-out, in seconds,", timeout, HOUR, 30 * DAY);
  // Catches milliseconds given for seconds, after which nobody but the operator could ever lock.
  if (firstLockTime > now + 3_660 * DAY) {
    throw new InputError(`The first lock time is more than ten years after ${formatTime(now)}. Give it in seconds.`);
  }
  checkOrder(order);
  const warnings = await checkNamedContracts(rpc, { token, game, gate }, options.force ?? false);
  const operator =
    options.operator === undefined ? deployer : await checkOperator(rpc, options.operator, { token, game, gate });
  await checkApart(rpc, apart, token);
  const plan = await planGame?.(account, { token, timeout });
  const [groups, groupsGas] = apart === "group" ? [[Groups__factory], GROUPS_GAS] : [[], 0n];
  const codes = [Creator, Matchmaker__factory, Stadium__factory, ...groups].map(({ bytecode }) => bytecode);
  await checkDeployable(account, plan ? [...codes, plan.contract.bytecode] : codes);
  const osakaGas = DEPLOYMENT_GAS + groupsGas + (operator === deployer ? 0n : HANDOVER_GAS);
  const gas = await gasToDeploy(rpc, osakaGas, stateOfCreations(...codes));
  // The keeper expects a day to be done in half of the time-out, and a game asks for a second word.
  const wordWithin = Math.floor(timeout / (plan ? 4 : 2));
  const schedule = { firstDay, firstLockTime, period, minOpenWindow, timeout, venueNames };
  const fixed = [...(await describeFixed(rpc, { ...options, ...schedule, operator })), ...(plan?.fixed ?? [])];
  const payer = proposing(account, fixed, warnings);
  const terms = await oracle.setUp(payer, { ...options, wordWithin }, gas + (plan?.gas ?? 0n));
  // Otherwise the funds are the operator's already, and its `configure` admits the contracts.
  const ownsFunds = (await oracle.ownership(rpc, terms))?.holder === deployer;

  // Each of the two names the other for good. The Stadium comes last, so an interruption leaves none that cannot draw.
  const [creator, coder] = [await Creator.deploy(account), AbiCoder.defaultAbiCoder()];
  const stadium = creator.addressOf(Stadium__factory);
  const choices = [RULES.indexOf(rule), EVENT_LEVELS.indexOf(level), ORDERS.indexOf(order)];
  const settings = [...choices, await ownersFor(account, options, stadium), toVrfSettings(terms)];
  const matchmaker = await creator.create(
    Matchmaker__factory,
    coder.encode(MATCHMAKER_ARGUMENTS, [stadium, addressOfOracle(terms), ...settings]),
  );
  const consumers = [matchmaker, ...(plan ? [creator.addressOf(plan.contract)] : [])];
  if (ownsFunds) for (const consumer of consumers) await oracle.admit(account, terms, consumer);

  const roles = {
    operator,
    matchmaker,
    token: token ?? ZeroAddress,
    game: game ?? (plan ? creator.addressOf(plan.contract) : ZeroAddress),
  };
  const config = { ...roles, ...schedule };
  await creator.create(Stadium__factory, coder.encode(STADIUM_ARGUMENTS, [config, gate ?? ZeroAddress]));
  const ofTheDraw = await attach(rpc, stadium);
  const deployment = plan ? await plan.carryOut(ofTheDraw, creator) : ofTheDraw;
  if (!ownsFunds || operator === deployer) return deployment;
  // Last of all, since nothing can be admitted afterwards until the operator accepts, which takes a Stadium.
  await oracle.relinquish(account, terms, operator, creator).catch((error: unknown) => {
    if (error instanceof DrawproofError)
      error.message += ` The Stadium is deployed, but this account still owns the oracle's funds: run \`draw hand-over ${operator} --address ${stadium}\`.`;
    throw error;
  });
  return deployment;
}
