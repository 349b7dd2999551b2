import type { Typed } from "../../command/flags.js";

/** For any command that can make a draw with no chain. */
export const commitFlags = {
  commit: { value: "file", help: "Commit to a round of drand, with no chain and no network, and write this file" },
  at: { value: "time", help: "When to draw: a time with its zone such as 2030-01-31T18:00Z, or from now, such as 90s" },
  round: { value: "number", help: "The round of drand's to draw with, in place of --at" },
  drand: { value: "network", help: "quicknet (the default), or local for a beacon whose key is public" },
};

export const fingerprintFlag = {
  fingerprint: {
    value: "code",
    help: "For a draw with no chain: the fingerprint that you saw before its round",
    isList: true,
  },
};

declare module "../../command/flags.js" {
  interface Args extends Typed<typeof commitFlags & typeof fingerprintFlag> {}
}
