import { getCreateAddress, ZeroAddress } from "ethers";
import { attach, type Deployment, EVENT_LEVELS, type EventLevel, MAX_VENUES } from "../chain/contracts.js";
import { formatTime } from "../chain/reverts.js";
import { ask, getBlock, hasCode } from "../chain/rpc.js";
import { type Account, deployContract, send } from "../chain/send.js";
import { checkVenueNames } from "../chain/venues.js";
import { InputError } from "../errors.js";
import { type Rule, RULES } from "../formats/draw/rolls.js";
import { Matchmaker__factory, Stadium__factory } from "../generated/index.js";
import { coordinatorAt, deployLocalOracle, isLocalChain, type Oracle, type Payment } from "./local-oracle.js";

/** Times are Unix seconds and durations are seconds. docs/commands.md gives the defaults. */
export interface DeployOptions {
  /** One for each venue; a name may be empty. */
  venueNames?: string[];
  rule?: Rule;
  level?: EventLevel;
  token?: string;
  game?: string;
  firstDay?: bigint;
  firstLockTime?: number;
  period?: number;
  minOpenWindow?: number;
  timeout?: number;
  /** Left out on a local chain, to deploy the local oracle. */
  oracle?: Oracle;
  payment?: Payment;
  confirmations?: number;
  callbackGas?: number;
}

const HOUR = 3_600;
const DAY = 24 * HOUR;

/** The Stadium's constructor checks its own limits too, but only after the Matchmaker has been paid for. */
function checkRange(what: string, value: number, least: number, most: number): void {
  if (value < least || value > most) throw new InputError(`${what} is ${value}. Choose ${least} to ${most}.`);
}

async function checkContracts(account: Account, { token, game, oracle }: DeployOptions): Promise<void> {
  for (const [role, address] of Object.entries({ token, game, coordinator: oracle?.coordinator })) {
    if (address !== undefined && !(await hasCode(account.rpc, address))) {
      throw new InputError(`There is no contract at ${address}. Check the ${role}'s address and the network.`);
    }
  }
  if (oracle === undefined) return;
  const { subOwner } = await coordinatorAt(account.rpc, oracle.coordinator).getSubscription(oracle.subscriptionId);
  if (subOwner.toLowerCase() !== account.address.toLowerCase()) {
    throw new InputError(`The VRF subscription belongs to ${subOwner}. Deploy from that account.`);
  }
}

/** Deploys a Matchmaker and its Stadium, with `account` as the operator, and adds the consumer to the subscription. */
export async function deploy(account: Account, options: DeployOptions = {}): Promise<Deployment> {
  const { rpc, address: operator } = account;
  const { venueNames = [""], rule = "uniform", level = "matches", payment = "native" } = options;
  const { firstDay = 1n, period = DAY, timeout = DAY, confirmations = 3, callbackGas = 100_000 } = options;
  const now = (await getBlock(rpc)).timestamp;
  const { firstLockTime = now + period, minOpenWindow = (await isLocalChain(rpc)) ? 1 : HOUR } = options;

  checkVenueNames(venueNames);
  checkRange("The number of venues", venueNames.length, 1, MAX_VENUES);
  checkRange("The period, in seconds,", period, 1, 366 * DAY);
  checkRange("The open window, in seconds,", minOpenWindow, 1, period);
  checkRange("The time-out, in seconds,", timeout, HOUR, 30 * DAY);
  // Catches milliseconds given for seconds, after which nobody but the operator could ever lock.
  if (firstLockTime > now + 3_660 * DAY) {
    throw new InputError(`The first lock time is more than ten years after ${formatTime(now)}. Give it in seconds.`);
  }
  await checkContracts(account, options);

  const { coordinator, keyHash, subscriptionId } = options.oracle ?? (await deployLocalOracle(account, payment));
  const vrf = { keyHash, subscriptionId, callbackGas, confirmations, payInNative: payment === "native" };

  // Each of the two names the other for good, so the Stadium's address is worked out ahead.
  const nonce = Number(await ask<string>(rpc, "eth_getTransactionCount", operator, "pending"));
  const stadium = getCreateAddress({ from: operator, nonce: nonce + 1 });
  const matchmaker = await deployContract(
    account,
    new Matchmaker__factory().getDeployTransaction(
      stadium,
      coordinator,
      RULES.indexOf(rule),
      EVENT_LEVELS.indexOf(level),
      vrf,
    ),
  );
  const roles = { operator, matchmaker, token: options.token ?? ZeroAddress, game: options.game ?? ZeroAddress };
  const schedule = { firstDay, firstLockTime, period, minOpenWindow, timeout };
  await deployContract(account, new Stadium__factory().getDeployTransaction({ ...roles, ...schedule, venueNames }));
  await send(
    account,
    await coordinatorAt(rpc, coordinator).addConsumer.populateTransaction(subscriptionId, matchmaker),
  );
  return attach(rpc, stadium);
}
