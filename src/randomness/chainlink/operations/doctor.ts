// The coordinator takes a request that it will never answer, so what would leave one unanswered is looked for first.
import { checkFunds, type Diagnosed, type Finding, named } from "../../../chain/diagnosis.js";
import { inGwei, type Market, readMarket } from "../../../chain/fees.js";
import { isLocalChain } from "../../../chain/local.js";
import { formatAmount } from "../../../chain/money.js";
import { type Chain, chainOf } from "../../../chain/networks.js";
import { ifSupported } from "../../../chain/reader.js";
import { getChainId, type Rpc } from "../../../chain/rpc.js";
import { InputError } from "../../../core/errors.js";
import type { Consumer, Examination } from "../../source.js";
import { identifyOracle } from "../checks/oracle.js";
import { readBalance } from "./subscription.js";
import { readLane, readTariff, reserveForAWord, type Tariff } from "./tariff.js";
import { coordinatorAt, MIN_CALLBACK_GAS, type VrfCheck, type VrfTerms } from "./terms.js";

const MAX_CONFIRMATIONS = 200;

function inRange(value: number, least: number, most: number, flag: string): Finding {
  if (value >= least && value <= most) return ["ok", `${value}, of ${least} to ${most}.`];
  return ["failed", `${value} is outside the coordinator's range. Set ${flag} to ${least} to ${most}.`];
}

function checkConfirmations(count: number, least: number, network: Chain | undefined): Finding {
  const finding = inRange(count, least, MAX_CONFIRMATIONS, "--confirmations");
  if (finding[0] !== "ok" || network === undefined || count >= network.confirmations) return finding;
  const risk = `A reorganisation deeper than ${count} blocks would give a second word`;
  return ["warning", `${risk}. On ${network.name}, set --confirmations to ${network.confirmations}.`];
}

/** What the coordinator's own settings decide. */
export function checkRequestTerms(
  terms: Omit<VrfTerms, "subscriptionId">,
  tariff: Tariff,
  network?: Chain,
): Diagnosed<VrfCheck>[] {
  return named({
    "key hash":
      tariff.lanePrice === null
        ? ["failed", `The coordinator has no key ${terms.keyHash}. Set another --lane or --key-hash.`]
        : ["ok", `The coordinator has it, as a lane of ${inGwei(tariff.lanePrice)}.`],
    confirmations: checkConfirmations(terms.confirmations, tariff.minConfirmations, network),
    "callback gas": inRange(terms.callbackGas, MIN_CALLBACK_GAS, tariff.maxCallbackGas, "--callback-gas"),
  });
}

async function checkOracle(rpc: Rpc, terms: VrfTerms, lanePrice: bigint, { price }: Market): Promise<Finding> {
  const place = { chainId: await getChainId(rpc), coordinator: terms.coordinator.toLowerCase() };
  const { kind } = identifyOracle(place, terms.keyHash, undefined);
  if (kind === "local" && !(await isLocalChain(rpc)))
    return ["failed", "Its key is public, and this chain is not local."];
  if (price > lanePrice)
    return ["warning", `Gas costs ${inGwei(price)}, above the lane's price, so words will be late.`];
  if (kind === "unknown") return ["warning", "Chainlink does not publish it for this chain. Players will be told so."];
  return ["ok", kind === "local" ? "The local oracle." : "Chainlink's published coordinator and key."];
}

function checkConsumers(ours: readonly Consumer[], id: bigint, consumers: readonly string[] | undefined): Finding {
  if (consumers === undefined)
    return ["failed", `Subscription ${id} is gone. Create another, and run \`draw configure --subscription ID\`.`];
  const [missing] = ours.find(([, address]) => !consumers.includes(address)) ?? [];
  if (missing)
    return ["failed", `The ${missing} is no consumer of subscription ${id}. As its owner, run \`draw configure\`.`];
  if (consumers.length > ours.length)
    return ["warning", `Subscription ${id} has other consumers, which can spend its balance.`];
  const who = `The ${ours.map(([name]) => name).join(" and the ")}`;
  return [
    "ok",
    `${who} ${ours.length === 1 ? "is the one consumer" : "are the only consumers"} of subscription ${id}.`,
  ];
}

export async function examine(rpc: Rpc, terms: VrfTerms, consumers: readonly Consumer[]): Promise<Examination> {
  const tariff = await readTariff(rpc, terms);
  const subscription = await ifSupported(coordinatorAt(rpc, terms.coordinator).getSubscription(terms.subscriptionId));
  const findings = [
    ...checkRequestTerms(terms, tariff, chainOf(await getChainId(rpc))),
    ...named({ consumer: checkConsumers(consumers, terms.subscriptionId, subscription?.consumers) }),
  ];
  const { lanePrice } = tariff;
  // Without the key there is no price to hold the funds against.
  if (lanePrice === null) return { findings };
  const balance = (terms.payment === "link" ? subscription?.balance : subscription?.nativeBalance) ?? 0n;
  return {
    findings,
    ofFunds: async ({ reserve, total, currency }, market) =>
      named({
        oracle: await checkOracle(rpc, terms, lanePrice, market),
        balance: checkFunds(balance, reserve, total, currency, "With `draw fund`, add"),
      }),
  };
}

/** As `Arena._termsOf` chooses. */
export async function fallBack(rpc: Rpc, fixed: VrfTerms, latest: VrfTerms, consumer: string): Promise<VrfTerms> {
  if (checkRequestTerms(fixed, await readTariff(rpc, fixed)).some(({ status }) => status === "failed")) return latest;
  const subscription = await ifSupported(coordinatorAt(rpc, fixed.coordinator).getSubscription(fixed.subscriptionId));
  if (subscription?.consumers.includes(consumer)) return fixed;
  return { ...fixed, subscriptionId: latest.subscriptionId, payment: latest.payment };
}

export async function checkAnswerable(
  rpc: Rpc,
  terms: VrfTerms,
  outcome: string,
  group: string,
  flags = "",
): Promise<void> {
  const tariff = await readLane(rpc, terms);
  const [status, detail] = await checkOracle(rpc, terms, tariff.lanePrice, await readMarket(rpc));
  if (status === "failed") throw new InputError(`${outcome}. The oracle: ${detail}`);
  const lacking = reserveForAWord(tariff, terms.callbackGas) - (await readBalance(rpc, terms));
  if (lacking > 0n)
    throw new InputError(
      `${outcome}: Chainlink answers only if the subscription has ${formatAmount(lacking, tariff.currency)} more. Add it with \`${group} fund${flags}\`.`,
    );
}
