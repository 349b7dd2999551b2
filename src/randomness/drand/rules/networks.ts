// The beacons that drawproof knows, and the schedule that they share.

export const NETWORK_NAMES = ["quicknet", "local"] as const;

/** `quicknet` is drand's. `local` has a key that everyone knows, and shows only the mechanism. */
export type DrandNetwork = (typeof NETWORK_NAMES)[number];

interface Keys {
  /** A compressed point of G2, in hex without the 0x. */
  publicKey: string;
  /** What a DrandAdapter knows the key by. Written out, so that it takes no curve; a test holds it to the key. */
  keyHash: string;
}

export const KEYS: Record<DrandNetwork, Keys> = {
  quicknet: {
    publicKey:
      "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d106451" +
      "0d1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a",
    keyHash: "0xc29cfe4a677e7fdce22825ba42da8cd4eaa12c45f7c9b64f80c7dad3ea6d2ee4",
  },
  local: {
    publicKey:
      "8360c0888236becee93b0dc3eb909842c7fa091f188282bc68871a37f3affa77622a0bb2f904acc26253106737eab707" +
      "08dac089750c795bb8428bd9436913ad669418ab191f2789251d17a31ae7a16da59a037d8395a8793c3cb8dd2fefcac3",
    keyHash: "0x150f05ed6d7c257a5581e7a8e259edae4ad1cae7dcca1d862465ba1e03dece29",
  },
};

export const GENESIS = 1_692_803_367;
export const PERIOD = 3;

/** Some 100,000 years of them, so that a round's time is a number that a Date can show. */
export const MAX_ROUND = 2 ** 40;

export function networkOfKey(keyHash: string): DrandNetwork | undefined {
  return NETWORK_NAMES.find((name) => KEYS[name].keyHash === keyHash.toLowerCase());
}

export function labelOf(network: DrandNetwork): string {
  return network === "local" ? "the LOCAL beacon" : "drand's quicknet";
}

/** When a round is published, in Unix seconds. */
export function timeOfRound(round: number): number {
  return GENESIS + (round - 1) * PERIOD;
}

/** The first round that is published at `time` or later. */
export function firstRoundFrom(time: number): number {
  return Math.ceil(Math.max(time - GENESIS, 0) / PERIOD) + 1;
}
