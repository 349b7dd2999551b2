import { getCreateAddress, ZeroAddress } from "ethers";
import { attach, type Deployment, EVENT_LEVELS, type EventLevel, MAX_VENUES } from "../chain/contracts.js";
import { readMarket } from "../chain/fees.js";
import { formatTime } from "../chain/reverts.js";
import { getBlock, hasCode, type Rpc, RpcError, sleep } from "../chain/rpc.js";
import { type Account, deployContract, send } from "../chain/send.js";
import { nonceOf } from "../chain/submit.js";
import { checkVenueNames } from "../chain/venues.js";
import { InputError } from "../errors.js";
import { type Rule, RULES } from "../formats/draw/rolls.js";
import { Matchmaker__factory, Stadium__factory } from "../generated/index.js";
import { checkRequestTerms, refuseIfFailed } from "./doctor.js";
import { chooseOracle, type OracleChoice } from "./oracle/choose.js";
import { deployLocalOracle, isLocalChain } from "./oracle/local.js";
import { checkCanPay, createSubscription } from "./oracle/subscription.js";
import { readTariff } from "./oracle/tariff.js";
import { coordinatorAt, MIN_CALLBACK_GAS, type Payment, toVrfSettings, type VrfTerms } from "./oracle/terms.js";

/** What the operator can also change later, for days that are not locked yet. */
export interface DrawOptions {
  rule?: Rule;
  level?: EventLevel;
  /** With nothing in it, a local chain gets the local oracle. A subscription must be the account's own. */
  oracle?: OracleChoice & { subscriptionId?: bigint };
  payment?: Payment;
  confirmations?: number;
  callbackGas?: number;
}

/** Times are Unix seconds and durations are seconds. docs/commands.md gives the defaults. */
export interface DeployOptions extends DrawOptions {
  /** One for each venue; a name may be empty. */
  venueNames?: string[];
  token?: string;
  game?: string;
  firstDay?: bigint;
  firstLockTime?: number;
  period?: number;
  minOpenWindow?: number;
  timeout?: number;
}

const HOUR = 3_600;
const DAY = 24 * HOUR;
const LAG_PAUSES_MS = [200, 1_000, 4_000, 12_000];

/** Both contracts and the subscription. A test holds it to a real deployment. */
export const DEPLOYMENT_GAS = 9_500_000n;

/** The Stadium's constructor checks its own limits too, but only after the Matchmaker has been paid for. */
function checkRange(what: string, value: number, least: number, most: number): void {
  if (value < least || value > most) throw new InputError(`${what} is ${value}. Choose ${least} to ${most}.`);
}

async function checkOwnsSubscription({ rpc, address }: Account, coordinator: string, id: bigint): Promise<void> {
  const { subOwner } = await coordinatorAt(rpc, coordinator).getSubscription(id);
  if (subOwner.toLowerCase() !== address.toLowerCase())
    throw new InputError(`The VRF subscription belongs to ${subOwner}. Use that account, or leave it out.`);
}

/** Checks the terms and the funds, and only then creates a subscription, unless one is given. Adds the next nonce. */
async function subscribe(account: Account, options: DrawOptions): Promise<[VrfTerms, number]> {
  const { rpc } = account;
  const { oracle = {}, payment = "native", callbackGas = MIN_CALLBACK_GAS } = options;
  const isUnchosen = Object.values<unknown>({ ...oracle }).every((value) => value === undefined);
  const choice = isUnchosen && (await isLocalChain(rpc)) ? await deployLocalOracle(account, payment) : oracle;
  const { coordinator, keyHash } = await chooseOracle(rpc, choice);
  const tariff = await readTariff(rpc, { coordinator, keyHash, payment });
  const { confirmations = Math.max(3, tariff.minConfirmations) } = options;
  const terms = { coordinator, keyHash, payment, callbackGas, confirmations };

  refuseIfFailed(checkRequestTerms(terms, tariff), "Nothing was deployed.");
  await checkCanPay(account, coordinator, "native", DEPLOYMENT_GAS * (await readMarket(rpc)).offer.max);
  const nonce = await nonceOf(account, "pending");
  if (choice.subscriptionId === undefined)
    return [{ ...terms, subscriptionId: await createSubscription(account, coordinator, nonce) }, nonce + 1];
  await checkOwnsSubscription(account, coordinator, choice.subscriptionId);
  return [{ ...terms, subscriptionId: choice.subscriptionId }, nonce];
}

/** For a step that builds on the one before, which the node that answers it may not have seen yet. */
async function afterLag<Result>(rpc: Rpc, step: () => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await step();
    } catch (error) {
      const isRefusal = error instanceof InputError || error instanceof RpcError;
      if (!isRefusal || attempt > LAG_PAUSES_MS.length || (await isLocalChain(rpc))) throw error;
      await sleep(LAG_PAUSES_MS[attempt - 1] ?? 0);
    }
  }
}

/** Deploys a Matchmaker and its Stadium, with `account` as the operator, as the consumer of a VRF subscription. */
export async function deploy(account: Account, options: DeployOptions = {}): Promise<Deployment> {
  const { rpc, address: operator } = account;
  const { venueNames = [""], rule = "uniform", level = "matches", token, game } = options;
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
  for (const [role, address] of Object.entries({ token, game })) {
    if (address !== undefined && !(await hasCode(rpc, address)))
      throw new InputError(`There is no contract at ${address}. Check the ${role}'s address and the network.`);
  }
  const [terms, nonce] = await subscribe(account, options);

  // Each of the two names the other for good, so the Stadium's address is worked out ahead. It comes last, so an
  // interruption leaves no Stadium that cannot draw.
  const stadium = getCreateAddress({ from: operator, nonce: nonce + 2 });
  const settings = [RULES.indexOf(rule), EVENT_LEVELS.indexOf(level), toVrfSettings(terms)] as const;
  const first = new Matchmaker__factory().getDeployTransaction(stadium, terms.coordinator, ...settings);
  const matchmaker = await afterLag(rpc, () => deployContract(account, first, nonce));

  const { addConsumer } = coordinatorAt(rpc, terms.coordinator);
  const second = { ...(await addConsumer.populateTransaction(terms.subscriptionId, matchmaker)), nonce: nonce + 1 };
  await afterLag(rpc, () => send(account, second));

  const roles = { operator, matchmaker, token: token ?? ZeroAddress, game: game ?? ZeroAddress };
  const schedule = { firstDay, firstLockTime, period, minOpenWindow, timeout };
  const third = new Stadium__factory().getDeployTransaction({ ...roles, ...schedule, venueNames });
  await afterLag(rpc, () => deployContract(account, third, nonce + 2));
  return afterLag(rpc, () => attach(rpc, stadium));
}
