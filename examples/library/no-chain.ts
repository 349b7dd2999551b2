// A draw with no chain: committed to a round of drand, finished with its beacon, and verified by its fingerprint.
import { checkEvidence, commitDraw, faultOfBeacon, finishDraw, type Format, registerFormat } from "drawproof";
import { startLocalRelay } from "drawproof/operate";

const coin: Format<string, string> = {
  name: "coin",
  version: 1,
  input: { encode: (question) => question, decode: (text) => text },
  result: { encode: (side) => side },
  compute: (_, word) => (word % 2n === 0n ? "heads" : "tails"),
  tables: (question, side) => [{ title: question, header: ["side"], rows: [[side]] }],
};
registerFormat(coin);

// Without `network` and `relays`, it is drand's quicknet and its public relays.
const relay = await startLocalRelay();
const commitment = commitDraw(coin, "Who kicks off?", { at: Date.now() / 1_000 + 2, network: "local" });
const { fingerprint } = commitment; // Show this to the players now.

const finished = await finishDraw(commitment, { relays: [relay.url] });
relay.close();

console.log(checkEvidence(finished, "file", { fingerprint }).verdict); // → verified
console.log(faultOfBeacon({ round: finished.round, signature: finished.signature ?? "" }, "local")); // → null
