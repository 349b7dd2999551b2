// What the operator and Chainlink can change of a request's terms. The test's account is both.
import { LOCAL_SECRET_KEY } from "../../src/randomness/chainlink/vrf/local-key.js";
import { createSubscription } from "../../src/randomness/chainlink/operations/subscription.js";
import { publicKeyOf } from "../../src/randomness/chainlink/vrf/prove.js";
import { account, ethers } from "../support/chain.js";

/** Makes new settings, with a new subscription that has funds and both consumers. Gives their terms. */
export async function reconfigure({ matchmaker, arena, coordinator, vrf }, change = {}) {
  const subscriptionId = await createSubscription(account, coordinator.target);
  await coordinator.fundSubscriptionWithNative(subscriptionId, { value: ethers.parseEther("1") });
  for (const consumer of [matchmaker, arena]) await coordinator.addConsumer(subscriptionId, consumer);
  const terms = { ...vrf, subscriptionId, ...change };
  await matchmaker.configure(0, 0, terms);
  return terms;
}

/** Gives its hash. Nobody answers under it. */
export async function registerOtherKey({ coordinator }) {
  await coordinator.registerProvingKey(publicKeyOf(2n), 1);
  return coordinator.hashOfKey(publicKeyOf(2n));
}

export function retireLocalKey({ coordinator }) {
  return coordinator.deregisterProvingKey(publicKeyOf(LOCAL_SECRET_KEY));
}

export async function limitRequests({ coordinator }, { minConfirmations = 3, maxCallbackGas = 2_500_000 }) {
  const [, , , staleness, gasAfterPayment, ...fees] = await coordinator.s_config();
  const rate = await coordinator.s_fallbackWeiPerUnitLink();
  return coordinator.setConfig(minConfirmations, maxCallbackGas, staleness, gasAfterPayment, rate, ...fees);
}
