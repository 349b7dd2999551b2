// What a verifier needs of a DrandAdapter, without the bytecode that its TypeChain factory carries.
import { Interface } from "ethers";
import { findContract, immutableOf } from "../../chain/evidence/code.js";
import { explainErrors } from "../../chain/reverts.js";
import { type DrandNetwork, networkOfKey } from "./rules/networks.js";

export const adapterAbi = new Interface([
  "event RoundFixed(uint256 indexed requestId, address indexed consumer, uint64 nonce, uint64 round, uint256 time)",
  "event BeaconDelivered(uint256 indexed requestId, bytes signature, uint256 time)",
]);

const errors = [
  "error InvalidBeacon(uint64 round)",
  "error MarginOutOfRange(uint256 margin, uint256 max)",
  "error NotOneWord(uint256 numWords)",
  "error NotWaitingForRound(uint256 requestId, uint64 round)",
  "error OtherKey(bytes32 keyHash)",
  "error PrecompileFailed(address precompile)",
  "error RequestIdTaken(uint256 requestId)",
];

explainErrors([errors], {
  InvalidBeacon: (round) => `The adapter refused the beacon of round ${round}. Check it with \`drawproof proof\`.`,
  MarginOutOfRange: (margin, max) => `The margin is ${margin} seconds. Choose 1 to ${max}.`,
  NotOneWord: (count) => `A request asks for ${count} words. Ask for one.`,
  NotWaitingForRound: (id, round) =>
    `Request ${id} does not wait for round ${round}. See whether it was answered: \`draw status\`.`,
  OtherKey: (hash) => `The adapter is for another network than that of the key ${hash}. Use the adapter's own.`,
  PrecompileFailed: () =>
    "The chain has no EIP-2537, or the call ran out of gas. Use a chain that has had the Prague upgrade.",
  RequestIdTaken: (id) => `Another request has the id ${id}. Send this one again in a later block.`,
});

/** What is fixed in an adapter's code. */
export interface Adapter {
  release: string;
  keyHash: string;
  /** Undefined for a key that this release does not know. */
  network: DrandNetwork | undefined;
  margin: number;
}

/** Undefined unless the code is a build that this release knows. */
export function adapterIn(code = "0x"): Adapter | undefined {
  const build = findContract("DrandAdapter", code);
  if (build === undefined) return undefined;
  const keyHash = immutableOf(code, build, "keyHash");
  const margin = Number(immutableOf(code, build, "margin"));
  return { release: build.release, keyHash, network: networkOfKey(keyHash), margin };
}
