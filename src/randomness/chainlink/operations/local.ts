// Chainlink's real coordinator on a development chain, answered with real proofs under a key that everyone knows.
import { parseEther, ZeroAddress } from "ethers";
import { isLocalChain } from "../../../chain/local.js";
import { ask, getBlock, type Rpc, toQuantity } from "../../../chain/rpc.js";
import { type Account, type Call, deployContract, type Receipt, send } from "../../../chain/send.js";
import { InputError } from "../../../core/errors.js";
import { hashWords } from "../../../core/words.js";
import {
  BlockhashStore__factory,
  LinkToken__factory,
  MockV3Aggregator__factory,
  type VRFCoordinatorV2_5,
  VRFCoordinatorV2_5__factory,
} from "../../../generated/index.js";
import type { PendingWord } from "../../source.js";
import { LOCAL_KEY_HASH, LOCAL_SECRET_KEY } from "../vrf/local-key.js";
import { prove, publicKeyOf } from "../vrf/prove.js";
import { answerCall, BLOCKHASH_WINDOW, findRequest } from "./request.js";
import { checkCanPay, createSubscription, fundSubscription } from "./subscription.js";
import { coordinatorAt, type Payment, type VrfTerms } from "./terms.js";

export type LocalOracle = Pick<VrfTerms, "coordinator" | "keyHash" | "subscriptionId">;

const WEI_PER_LINK = parseEther("0.005");
const LANE_PRICE = 200n * 10n ** 9n;
const FUNDS = { native: parseEther("10"), link: parseEther("10000") };

async function requireLocalChain(rpc: Rpc): Promise<void> {
  if (await isLocalChain(rpc)) return;
  throw new InputError(
    "The local oracle's key is public, so it runs only on Hardhat or anvil with chain id 31337 or 1337.",
  );
}

async function addLink(account: Account, coordinator: VRFCoordinatorV2_5): Promise<void> {
  const linkAddress = await deployContract(account, new LinkToken__factory().getDeployTransaction());
  const feed = await deployContract(account, new MockV3Aggregator__factory().getDeployTransaction(18, WEI_PER_LINK));
  const link = LinkToken__factory.connect(linkAddress);
  for (const call of [
    coordinator.setLINKAndLINKNativeFeed.populateTransaction(linkAddress, feed),
    link.grantMintRole.populateTransaction(account.address),
    link.mint.populateTransaction(account.address, 2n * FUNDS.link),
  ]) {
    await send(account, await call);
  }
}

/** Deploys the coordinator, and a funded subscription that `account` owns. */
export async function deployLocalOracle(account: Account, payment: Payment = "native"): Promise<LocalOracle> {
  await requireLocalChain(account.rpc);
  // Its gas is a small part of that.
  if (payment === "native") await checkCanPay(account, ZeroAddress, payment, FUNDS.native + parseEther("1"));
  const store = await deployContract(account, new BlockhashStore__factory().getDeployTransaction());
  const address = await deployContract(account, new VRFCoordinatorV2_5__factory().getDeployTransaction(store));
  const coordinator = coordinatorAt(account.rpc, address);

  // Ethereum's published terms: 3 confirmations, callbacks up to 2,500,000 gas, premiums of 24% and 20%.
  await send(
    account,
    await coordinator.setConfig.populateTransaction(3, 2_500_000, 0, 40_000, WEI_PER_LINK, 0, 0, 24, 20),
  );
  await send(
    account,
    await coordinator.registerProvingKey.populateTransaction(publicKeyOf(LOCAL_SECRET_KEY), LANE_PRICE),
  );
  const subscriptionId = await createSubscription(account, address);
  if (payment === "link") await addLink(account, coordinator);
  await fundSubscription(account, { coordinator: address, subscriptionId, payment }, FUNDS[payment]);
  return { coordinator: address, keyHash: LOCAL_KEY_HASH, subscriptionId };
}

/** The call that answers a request under the local key. */
export async function answerFor(rpc: Rpc, coordinator: string, pending: PendingWord): Promise<Call> {
  await requireLocalChain(rpc);
  const request = await findRequest(rpc, coordinator, pending);
  const proof = prove(LOCAL_SECRET_KEY, request.preSeed, (await getBlock(rpc, request.blockNum)).hash);
  return answerCall(rpc, coordinator, request, proof);
}

/** Does what Chainlink's node does for a request under the local key. */
export async function answerRequest(account: Account, coordinator: string, pending: PendingWord): Promise<Receipt> {
  const requestedIn = Number(pending.requestedIn);
  const { rpc } = account;
  const answer = await answerFor(rpc, coordinator, pending);
  if ((await getBlock(rpc)).number - requestedIn >= BLOCKHASH_WINDOW - 1) {
    // The EVM has forgotten the block's hash. On a public chain Chainlink's feeder would have stored it by now.
    const store = await coordinatorAt(rpc, coordinator).BLOCKHASH_STORE();
    const { hash } = await getBlock(rpc, requestedIn);
    await ask(rpc, "hardhat_setStorageAt", store, toQuantity(hashWords(requestedIn, 0)), hash);
  }
  return send(account, answer);
}
