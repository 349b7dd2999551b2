// Real beacons of quicknet, against the verifier and against the adapter.
import { deepStrictEqual, equal, notEqual, rejects } from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import type { Rpc } from "../src/chain/rpc.js";
import { firstAccount } from "../src/chain/send.js";
import { adapterAt } from "../src/randomness/drand/operations/adapter.js";
import { setUp } from "../src/randomness/drand/operations/set-up.js";
import { type Beacon, randomnessOf } from "../src/randomness/drand/rules/beacon.js";
import { GENESIS, KEYS, PERIOD, timeOfRound } from "../src/randomness/drand/rules/networks.js";
import { faultOfBeacon, keyInWords, signatureInWords } from "../src/randomness/drand/rules/signature.js";

interface Vectors {
  publicKey: string;
  genesisTime: number;
  period: number;
  beacons: (Beacon & { time: number; randomness: string })[];
}

/** Returns how many there are. */
export async function checkBeacons(folder: string, rpc: Rpc): Promise<number> {
  const vectors = JSON.parse(readFileSync(path.join(folder, "drand-quicknet.json"), "utf8")) as Vectors;
  const { publicKey, genesisTime, period, beacons } = vectors;
  deepStrictEqual([KEYS.quicknet.publicKey, GENESIS, PERIOD], [publicKey, genesisTime, period]);
  const { coordinator } = await setUp(await firstAccount(rpc), { drand: { network: "quicknet" } }, 0n);
  const { deliver } = adapterAt(rpc, coordinator);
  for (const beacon of beacons) {
    const { round, time, randomness } = beacon;
    deepStrictEqual([timeOfRound(round), randomnessOf(beacon)], [time, randomness]);
    equal(faultOfBeacon(beacon), null);
    notEqual(faultOfBeacon({ ...beacon, round: round + 1 }), null);
    const points = [keyInWords("quicknet"), signatureInWords(beacon)] as const;
    await deliver.staticCall(round, ...points, []);
    await rejects(deliver.staticCall(round + 1, ...points, []), { revert: "InvalidBeacon" });
  }
  return beacons.length;
}
