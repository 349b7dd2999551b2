// A second key at the real coordinator. Nothing in the product answers for it, so a test decides when a word comes.
import { getBlock } from "../../src/chain/rpc.js";
import { send } from "../../src/chain/send.js";
import { answerCall, findRequest } from "../../src/randomness/chainlink/operations/request.js";
import { coordinatorAt } from "../../src/randomness/chainlink/operations/terms.js";
import { keyHashOf } from "../../src/randomness/chainlink/vrf/proof.js";
import { prove, publicKeyOf } from "../../src/randomness/chainlink/vrf/prove.js";

const SECRET = 5n;
export const GWEI = 10n ** 9n;
const REMOTE_KEY = publicKeyOf(SECRET);
export const REMOTE_KEY_HASH = keyHashOf(REMOTE_KEY);

export async function registerRemoteKey(owner, coordinator, lanePrice = 200n * GWEI) {
  const { registerProvingKey } = coordinatorAt(owner.rpc, coordinator);
  await send(owner, await registerProvingKey.populateTransaction(REMOTE_KEY, lanePrice));
}

/** The proof for a request, its block's hash, and the call that delivers it. */
export async function remoteProof(rpc, coordinator, pending) {
  const request = await findRequest(rpc, coordinator, pending);
  const blockHash = (await getBlock(rpc, request.blockNum)).hash;
  const proof = prove(SECRET, request.preSeed, blockHash);
  return { proof, blockHash, call: await answerCall(rpc, coordinator, request, proof) };
}

export async function remoteAnswer({ rpc, matchmaker }, day, venue = 0) {
  return remoteProof(rpc, await matchmaker.coordinator(), await matchmaker.wordOf(day, venue));
}
