// A request that waits for its beacon.
import { holdToTheHead } from "../../../chain/fresh.js";
import { isLocalChain } from "../../../chain/local.js";
import { unless } from "../../../chain/reverts.js";
import { ask, getBlock, type Rpc } from "../../../chain/rpc.js";
import type { Sender } from "../../../chain/sender.js";
import type { Expected, PendingWord, Terms } from "../../source.js";
import { checkedBeacon } from "../await.js";
import { clockSays, explainAbsence, nameOfRound, now } from "../clock.js";
import { type BeaconOptions, fetchBeacon } from "../relays.js";
import type { Beacon } from "../rules/beacon.js";
import { type DrandNetwork, networkOfKey, timeOfRound } from "../rules/networks.js";
import { adapterAt, relaysOnChain } from "./adapter.js";
import { gasToDeliver } from "./cost.js";

declare module "../../../chain/sender.js" {
  interface SessionOptions extends BeaconOptions {}
}

/** A delivery needs more gas than it ends up paying for, since its refunds come last. */
const SHARE_OF_THE_BUDGET = 0.6;

function networkOf({ keyHash }: Terms): DrandNetwork {
  return networkOfKey(keyHash) as DrandNetwork;
}

/** The ids of the requests that still wait, by their round. */
async function readRounds(rpc: Rpc, terms: Terms, words: readonly PendingWord[]): Promise<Map<number, bigint[]>> {
  const rounds = new Map<number, bigint[]>();
  for (const { requestTag } of words) {
    const round = Number((await adapterAt(rpc, terms.coordinator).pending(requestTag)).round);
    if (round !== 0) rounds.set(round, [...(rounds.get(round) ?? []), requestTag]);
  }
  return rounds;
}

/** By either clock: this machine's may be wrong, and an idle chain's stands still. */
async function isDue(rpc: Rpc, round: number): Promise<boolean> {
  return timeOfRound(round) <= Math.max(now(), (await getBlock(rpc)).timestamp);
}

/** A development chain need not wait, and a beacon that came before its time would be held against the chain's clock. */
async function moveLocalClockTo(rpc: Rpc, round: number): Promise<void> {
  const secondsLeft = async (): Promise<number> => timeOfRound(round) - (await getBlock(rpc)).timestamp;
  if ((await secondsLeft()) <= 0 || !(await isLocalChain(rpc))) return;
  await ask(rpc, "evm_mine");
  await ask(rpc, "evm_increaseTime", Math.max(await secondsLeft(), 0));
  await ask(rpc, "evm_mine");
}

async function obtain(sender: Sender, network: DrandNetwork, round: number): Promise<Beacon | undefined> {
  const [{ rpc }, { options }] = [sender.account, sender];
  if (options.beacon?.round === round) return checkedBeacon(options.beacon, network, round);
  const relays = relaysOnChain(network, options);
  if (network === "local" && options.beacon === undefined) {
    await moveLocalClockTo(rpc, round);
    if (relays.length === 0) return (await import("../rules/signature.js")).localBeacon(round);
  }
  return relays.length > 0 && (await isDue(rpc, round)) ? fetchBeacon(network, round, relays) : undefined;
}

async function deliver(sender: Sender, terms: Terms, beacon: Beacon, ids: readonly bigint[]): Promise<void> {
  const { rpc } = sender.account;
  const { keyInWords, signatureInWords } = await import("../rules/signature.js");
  const { gas, prices } = await sender.budget();
  const [first, each] = [gasToDeliver(prices, 0), gasToDeliver(prices, 1, 0)];
  const most = Math.max(Math.floor((SHARE_OF_THE_BUDGET * (gas - first)) / each), 1);
  const points = [keyInWords(networkOf(terms)), signatureInWords(beacon)] as const;
  await moveLocalClockTo(rpc, beacon.round);
  for (let start = 0; start < ids.length; start += most) {
    const { deliver } = adapterAt(rpc, terms.coordinator);
    const call = await deliver.populateTransaction(beacon.round, ...points, ids.slice(start, start + most));
    await unless(["NotWaitingForRound"], sender.send("answer", call));
  }
}

/** Delivers each beacon that is to be had, once for all the words that wait for it. */
export async function tend(sender: Sender, terms: Terms, words: readonly PendingWord[]): Promise<void> {
  holdToTheHead(sender.account.rpc);
  for (const [round, ids] of await readRounds(sender.account.rpc, terms, words)) {
    const beacon = await obtain(sender, networkOf(terms), round);
    if (beacon) await deliver(sender, terms, beacon, ids);
  }
}

export async function expected(rpc: Rpc, terms: Terms, word: PendingWord): Promise<Expected | undefined> {
  const [round] = (await readRounds(rpc, terms, [word])).keys();
  if (round === undefined) return undefined;
  const [dueAt, hasPassed] = [timeOfRound(round), await isDue(rpc, round)];
  const name = nameOfRound(round);
  return {
    ...{ round, dueAt, name, isDue: hasPassed },
    async explain(options) {
      const relays = relaysOnChain(networkOf(terms), options);
      if (options.beacon && relays.length === 0)
        return `It needs ${name}, and the beacon that was given is of round ${options.beacon.round}.`;
      return `It needs ${name}. ${hasPassed ? await explainAbsence(networkOf(terms), relays) : `${clockSays()}.`}`;
    },
  };
}
