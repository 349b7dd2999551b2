import type { Typed } from "../../../command/flags.js";

export const networkFlag = {
  drand: {
    value: "network",
    help: "quicknet, or local for a beacon whose key is public (default: local only on a local chain)",
  },
};

export const sourceFlag = {
  source: { value: "source", help: "Where words come from: chainlink (the default) or drand" },
};

/** For a first deployment. */
export const sourceFlags = {
  ...sourceFlag,
  margin: {
    value: "duration",
    help: "With drand: the least time from a request to its round (default: the network's own)",
  },
  ...networkFlag,
};

export const relayFlag = {
  relay: {
    value: "urls",
    help: "drand relays to ask, with commas between (default: DRAWPROOF_RELAY, or the public ones)",
    isList: true,
  },
};

export const beaconFlags = {
  ...relayFlag,
  beacon: { value: "file", help: "drand's beacon as a file, {round, signature}, in place of the public relays" },
};

declare module "../../../command/flags.js" {
  interface Args extends Typed<typeof sourceFlags & typeof beaconFlags> {}
}
