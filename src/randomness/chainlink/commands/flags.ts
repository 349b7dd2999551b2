import type { Typed } from "../../../command/flags.js";
import { sourceFlags } from "../../drand/commands/flags.js";

export const laneFlags = {
  pay: { value: "currency", help: "How Chainlink is paid: native or link (default: native)" },
  lane: { value: "gwei", help: "One of Chainlink's gas lanes, by its price (default: the cheapest)" },
  keyHash: { value: "hash", help: "A gas lane by its key hash, in place of --lane" },
};

/** The terms of a request. */
export const vrfFlags = {
  ...laneFlags,
  subscription: {
    value: "id",
    help: "A VRF subscription that the account or the operator owns (deploy creates one by default)",
  },
  confirmations: {
    value: "blocks",
    help: "How many blocks Chainlink waits before it answers (default: the network's own)",
  },
  callbackGas: { value: "gas", help: "The gas limit of the VRF callback (default: 100000)" },
};

export const oracleFlags = {
  fund: { value: "amount", help: "Put this much into the VRF subscription, in the currency of --pay" },
  proof: { value: "proof", help: "The hash of a transaction that carried the proof, or a file as `proof` reads it" },
  trustOracle: { value: "coordinator[:keyhash]", help: "Accept this oracle, though Chainlink does not publish it" },
  wait: { value: "duration", help: "How long to wait for the word (default: 10m from when it is due)" },
};

/** For a first deployment. */
export const setUpFlags = {
  ...sourceFlags,
  ...vrfFlags,
  coordinator: {
    value: "address",
    help: "A VRF 2.5 coordinator, or a DrandAdapter to share (default: Chainlink's on this chain, or the local oracle)",
  },
  fund: oracleFlags.fund,
};

export const rescueFlags = {
  fund: { ...oracleFlags.fund, help: "Add what the subscription lacks for the answer, up to this amount" },
};

export const amountOperand = { name: "amount", help: "In the currency that pays Chainlink, as 0.5" };

/** What the help of other features' commands calls the account that pays the oracle. */
export const PAYER = "subscription";

declare module "../../../command/flags.js" {
  interface Args extends Typed<typeof setUpFlags & typeof oracleFlags> {}
}
