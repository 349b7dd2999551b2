// Chainlink's real coordinator on a development chain, answered with real proofs under a key that everyone knows.
import { parseEther, toBeHex } from "ethers";
import { reader } from "../chain/contracts.js";
import { getBlockLogs } from "../chain/logs.js";
import { ask, getBlock, getChainId, type Rpc, toQuantity } from "../chain/rpc.js";
import { type Account, type Call, deployContract, type Receipt, send } from "../chain/send.js";
import { InputError, UnavailableError } from "../errors.js";
import { hashWords } from "../formats/words.js";
import {
  BlockhashStore__factory,
  LinkToken__factory,
  MockV3Aggregator__factory,
  type VRFCoordinatorV2_5,
  VRFCoordinatorV2_5__factory,
} from "../generated/index.js";
import type { RandomWordsRequestedEvent } from "../generated/@chainlink/contracts/src/v0.8/vrf/dev/VRFCoordinatorV2_5.js";
import { LOCAL_KEY_HASH, LOCAL_SECRET_KEY } from "../vrf/local-key.js";
import { prove, publicKeyOf } from "../vrf/prove.js";

export type Payment = "native" | "link";

/** Where a Matchmaker gets its words. */
export interface Oracle {
  coordinator: string;
  keyHash: string;
  subscriptionId: bigint;
}

/** As a consumer's `wordOf` gives it. */
export interface PendingWord {
  requestTag: bigint;
  requestedIn: bigint;
}

type RequestLog = RandomWordsRequestedEvent.OutputObject;

const LOCAL_CHAIN_IDS = [31337, 1337];
const WEI_PER_LINK = parseEther("0.005");
const MAX_GAS_PRICE = 10n ** 12n;
const BLOCKHASH_WINDOW = 256;

/** A development node with a development chain id. A fork that keeps a public chain's id does not count. */
export async function isLocalChain(rpc: Rpc): Promise<boolean> {
  if (!LOCAL_CHAIN_IDS.includes(await getChainId(rpc))) return false;
  return /^(hardhat|anvil|edr)/i.test(await ask<string>(rpc, "web3_clientVersion"));
}

async function requireLocalChain(rpc: Rpc): Promise<void> {
  if (await isLocalChain(rpc)) return;
  throw new InputError(
    "The local oracle's key is public, so it runs only on Hardhat or anvil with chain id 31337 or 1337. " +
      "Elsewhere, name Chainlink's coordinator, a key hash and a subscription.",
  );
}

export function coordinatorAt(rpc: Rpc, address: string): VRFCoordinatorV2_5 {
  return VRFCoordinatorV2_5__factory.connect(address, reader(rpc));
}

async function fundWithLink(account: Account, coordinator: VRFCoordinatorV2_5, subscriptionId: bigint): Promise<void> {
  const linkAddress = await deployContract(account, new LinkToken__factory().getDeployTransaction());
  const feed = await deployContract(account, new MockV3Aggregator__factory().getDeployTransaction(18, WEI_PER_LINK));
  const link = LinkToken__factory.connect(linkAddress);
  const amount = parseEther("10000");
  for (const call of [
    coordinator.setLINKAndLINKNativeFeed.populateTransaction(linkAddress, feed),
    link.grantMintRole.populateTransaction(account.address),
    link.mint.populateTransaction(account.address, amount),
    link.transferAndCall.populateTransaction(coordinator.target, amount, toBeHex(subscriptionId, 32)),
  ]) {
    await send(account, await call);
  }
}

/** Deploys the coordinator, and a funded subscription that `account` owns. */
export async function deployLocalOracle(account: Account, payment: Payment = "native"): Promise<Oracle> {
  await requireLocalChain(account.rpc);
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
    await coordinator.registerProvingKey.populateTransaction(publicKeyOf(LOCAL_SECRET_KEY), MAX_GAS_PRICE),
  );
  const { logs } = await send(account, await coordinator.createSubscription.populateTransaction());
  const subscriptionId = BigInt(logs[0]?.topics[1] ?? 0);

  if (payment === "link") await fundWithLink(account, coordinator, subscriptionId);
  else {
    const value = parseEther("10");
    await send(account, await coordinator.fundSubscriptionWithNative.populateTransaction(subscriptionId, { value }));
  }
  return { coordinator: address, keyHash: LOCAL_KEY_HASH, subscriptionId };
}

/** The call that answers a request: its proof, and the terms that the coordinator logged for it. */
export async function answerFor(rpc: Rpc, address: string, pending: PendingWord): Promise<Call> {
  const requestedIn = Number(pending.requestedIn);
  await requireLocalChain(rpc);
  const coordinator = coordinatorAt(rpc, address);
  const event = coordinator.interface.getEvent("RandomWordsRequested");
  const request = (await getBlockLogs(rpc, { addresses: [address] }, requestedIn))
    .filter(({ topics }) => topics[0] === event.topicHash)
    .map(({ data, topics }) => coordinator.interface.decodeEventLog(event, data, topics) as unknown as RequestLog)
    .find((log) => BigInt.asUintN(160, log.requestId) === pending.requestTag);
  if (request === undefined)
    throw new UnavailableError(`The node has no log of the VRF request in block ${requestedIn}.`);

  const { subId, callbackGasLimit, numWords, sender, extraArgs } = request;
  const proof = prove(LOCAL_SECRET_KEY, request.preSeed, (await getBlock(rpc, requestedIn)).hash);
  const terms = { blockNum: requestedIn, subId, callbackGasLimit, numWords, sender, extraArgs };
  return coordinator.fulfillRandomWords.populateTransaction(proof, terms, false);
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
