/** What every deployment of one compiled contract has in common. */
export interface Fingerprint {
  /** The bytes of code, without the compiler's metadata after them, which never runs and varies with paths. */
  length: number;
  /** Their SHA-256, with the immutables as zeros. */
  hash: string;
  /** The offset of each copy of each immutable. */
  immutables: Record<string, number[]>;
  /** The same of the creation code, which has no immutables. The metadata and the constructor's arguments follow it. */
  creation: { length: number; hash: string };
}

export interface Build {
  release: string;
  stadium: Fingerprint;
  matchmaker: Fingerprint;
}

/** The builds of a contract that stands alone. */
export type KnownContracts = Record<
  "RoundBook" | "Arena" | "Gladiators" | "Signers" | "DrandAdapter",
  readonly (Fingerprint & { release: string })[]
>;

/** Every build that was released, for good: its deployments have to verify. `npm run pin-build` adds the current one. */
export const KNOWN_BUILDS: readonly Build[] = [
  {
    release: "0.1.0",
    stadium: {
      length: 21719,
      hash: "6ebb286b7ab0c25d37e7fd7e79c345c0bed88abba9262ca8c778a7149ba8a1a9",
      immutables: {
        matchmaker: [907, 10877, 15409],
        token: [591, 1804, 3450, 11255, 14074, 18870],
        game: [3505, 4030, 14630, 20562],
        firstDay: [3654],
        period: [3078, 7191],
        minOpenWindow: [3363, 7296, 17986],
        timeout: [9754, 20522],
        deployedIn: [9622],
        venueCount: [6894, 8174, 9187, 15107, 15246, 19171, 20154],
      },
      creation: { length: 24346, hash: "995a9eaf92b9db36ebfdaea145c8a4b375c26fdfb75005172e1acf879bea644f" },
    },
    matchmaker: {
      length: 18080,
      hash: "1f13659284e3eb9d3ba3472c7b6738b6de59088740a162376d9b00a5d401c2d8",
      immutables: {
        _stadium: [557, 5360, 5713, 6345, 6847, 8486, 10294, 11009, 11780, 13593],
        coordinator: [7832, 8720, 9431, 12446, 16014],
      },
      creation: { length: 19518, hash: "fb15be27ab79485801f14b2871ae49f7bc9afcd5332cee1422a812a5234e4008" },
    },
  },
  {
    release: "0.3.0",
    stadium: {
      length: 21550,
      hash: "8d35145fbf28dd28f80c1733aaeb10da071e138c7cb482e9cd1d6c15b0353ce8",
      immutables: {
        creator: [10059],
        matchmaker: [878, 6975, 8726, 13217],
        token: [618, 1561, 2908, 9047, 11903, 16186],
        game: [2955, 3402, 12603, 18169],
        firstDay: [3080],
        period: [2576, 4220],
        minOpenWindow: [2820, 4325, 15362],
        timeout: [6456, 18129],
        deployedIn: [6359],
        venueCount: [3964, 4901, 5905, 7286, 12948, 13084, 16470, 17915],
        gate: [6109, 16761],
      },
      creation: { length: 24989, hash: "3cdd053b082a0c7d5c209969fe03b5b568ad0ace453c3fe32b34a33d192e9a87" },
    },
    matchmaker: {
      length: 23597,
      hash: "9a729a8d7136474bfd57533fc1bce510680e55e745bc9a165837fdb1dd7abdfe",
      immutables: {
        creator: [4402],
        _stadium: [1077, 1495, 1816, 2768, 5858, 7363, 8103, 9416],
        coordinator: [3610, 4212, 6125, 10098, 20992],
      },
      creation: { length: 26150, hash: "880bb568536e3fd5a5823a75804aceb39028f683705fe709dc8478175879eb11" },
    },
  },
];

export const KNOWN_CONTRACTS: KnownContracts = {
  DrandAdapter: [
    {
      release: "0.3.0",
      length: 4512,
      hash: "3905047c1133c0e767ba52d39fb45e7a7026cb2e082427f08a84fa8dffe7a589",
      immutables: { creator: [2436], keyHash: [339, 567, 1256, 1455], margin: [653, 1198] },
      creation: { length: 6318, hash: "6999e1cf0c7090b25f98da8d1b3268f8368d9f8029acc493148627778b770cbe" },
    },
  ],
  Signers: [
    {
      release: "0.2.0",
      length: 1531,
      hash: "bd3c99c5066e0963597d72320ad818a60779864ba2ff2c018dadd6ae6fde4175",
      immutables: { stadium: [330, 547] },
      creation: { length: 1667, hash: "5e1906e8f787eed9d47559d59047c0dc1d6f720c25c59f488dccd80eee619757" },
    },
    {
      release: "0.3.0",
      length: 1092,
      hash: "a903e6f286ef9b88d569f228379ab21b67ec02150eee72c6e2d1cc05ffdf7b2a",
      immutables: { creator: [851], stadium: [209, 363] },
      creation: { length: 1495, hash: "1bb70e1c70da012966a938966075d0ceb9284d6c9292267a3d6925ace266132a" },
    },
  ],
  Arena: [
    {
      release: "0.2.0",
      length: 21466,
      hash: "eca2f105daff0140510cba807c92dd2c66b31a2f74cc6045c4b0188e71ad8247",
      immutables: {
        _cachedDomainSeparator: [20759],
        _cachedChainId: [20942],
        _cachedThis: [20712],
        _hashedName: [20838],
        _hashedVersion: [20876],
        _name: [10655],
        _version: [10696],
        matchmaker: [1513, 5429, 6322, 9578, 13153, 14992],
        rules: [7157, 12105],
        rulesHash: [3955, 7507],
        banksHash: [7545, 10930],
        firstDay: [3648, 7703],
        commitWindow: [12768, 13791],
        revealWindow: [10595, 13846],
        chunkSeats: [5775, 5844, 5883, 12167, 16777],
        stateBytes: [9043, 9101, 9137, 10197, 15109, 15202],
        stadium: [5105, 6445, 11789, 12881, 17179, 18891],
        signers: [12675, 19585],
        moveBytes: [3746, 4047, 5166, 9210, 9295, 9331, 10126, 11669, 12302],
        coordinator: [1750, 15332, 15880],
      },
      creation: { length: 25730, hash: "31ba7777369b53829abecea6f8a244e2f8e4eeb0a7fd1c680b035a74e332e522" },
    },
    {
      release: "0.3.0",
      length: 22569,
      hash: "e77167743e624fe91f3895269284d776ae5c5cc4970329ab05fd0593be349a73",
      immutables: {
        _cachedDomainSeparator: [21534],
        _cachedChainId: [21717],
        _cachedThis: [21480],
        _hashedName: [21613],
        _hashedVersion: [21651],
        _name: [7169],
        _version: [7210],
        matchmaker: [3339, 9740, 11079, 11832, 19868, 20240],
        rules: [3236, 4424, 8657],
        rulesHash: [2773, 3203, 4792],
        banksHash: [4830, 7416],
        firstDay: [2470, 4962],
        commitWindow: [9440, 10272],
        revealWindow: [7109, 10327],
        chunkSeats: [3683, 3773, 5377, 5416, 6249, 6288, 6354, 6491, 6530, 6640, 6679, 6799, 8730, 13286, 15652],
        stateBytes: [5716, 5776, 5812, 6602, 11207, 11300],
        deployedIn: [7508],
        _banksCodeHash: [7023],
        creator: [12272],
        stadium: [2946, 8260, 9552, 13605, 17984, 20287],
        signers: [9134, 19310],
        moveBytes: [2567, 3018, 5887, 5973, 6009, 6453, 8183, 8851, 18388],
        coordinator: [1235, 11409, 12207, 20507, 22086],
      },
      creation: { length: 27843, hash: "ed689e506af4058817430996f9cdefce302cf16cd70d96199d3a2363f761334d" },
    },
  ],
  Gladiators: [
    {
      release: "0.2.0",
      length: 5095,
      hash: "31982089abc07b2636c3efc40c66558931c2c4c1d6d201e0d7c1aa282a1a4388",
      immutables: {},
      creation: { length: 5121, hash: "05db8b768ba4554c4aed5f083a32600e3a0b2e97557949bd06cc4bf84357c5f2" },
    },
    {
      release: "0.3.0",
      length: 4437,
      hash: "880a89cc85d7900a02dd7e137f3e192a2697e657a196022cf8d255089d2f4230",
      immutables: {},
      creation: { length: 4463, hash: "ac486d236da524c69453c6fbf4e621fd26545d2a31b5b0992e9f450ffd8ecb0d" },
    },
  ],
  RoundBook: [
    {
      release: "0.2.0",
      length: 9963,
      hash: "296f48cb1d3e21a6c9fb887cad183ec49f42baea6a5f0410a125a5a70e724f55",
      immutables: { coordinator: [3748, 5120, 7204] },
      creation: { length: 10106, hash: "fa320b351f43a7e99b0b7d5f68510515128083ae98332dc1f6e889a43bb3f4b4" },
    },
    {
      release: "0.3.0",
      length: 8032,
      hash: "1f7214b16342f62d0b7372bb8e722e832e0adddfb8c5f16d1a540bbb753d5dc3",
      immutables: { creator: [5726], coordinator: [3037, 4042, 5661] },
      creation: { length: 8443, hash: "af1b68fa62dce94b06fc4c32b83758a0454d331c36bfb711bc88e8e69d948479" },
    },
  ],
};

/**
 * By a fingerprint's `hash`, for builds that have a Creator: the keccak256 of the creation code with blank arguments.
 * It covers the metadata, so releases that have the same code may have one each.
 */
export const BLANK_CREATIONS: Partial<Record<string, readonly string[]>> = {
  e77167743e624fe91f3895269284d776ae5c5cc4970329ab05fd0593be349a73: [
    "0x8e9300f709d7979b473afb40271b206e02a6b2fb4cca61587bee14af13354338",
  ],
  "3905047c1133c0e767ba52d39fb45e7a7026cb2e082427f08a84fa8dffe7a589": [
    "0x9c53893ac24c2f96244a4a5c3fe8d4c096e0d5585b7260a1a03be03df0d13df1",
  ],
  "880a89cc85d7900a02dd7e137f3e192a2697e657a196022cf8d255089d2f4230": [
    "0x095005c16277c67afbbeb77e5a12369abbd93c88a78624f6e54971c7c5d54802",
  ],
  "9a729a8d7136474bfd57533fc1bce510680e55e745bc9a165837fdb1dd7abdfe": [
    "0x7952d6ce499ed6a508d21840305a851a0b6d2ff9bb81b9b0fb4667b44d53ffa7",
  ],
  "1f7214b16342f62d0b7372bb8e722e832e0adddfb8c5f16d1a540bbb753d5dc3": [
    "0xa16defea5d4a93d44ac3a64c51cc9139d7ae201dfbdedc62c0df2aa64f9ed5e9",
  ],
  a903e6f286ef9b88d569f228379ab21b67ec02150eee72c6e2d1cc05ffdf7b2a: [
    "0x582cb9a0ff47bf8b942d4915b5647e0b9cd401eb03534cea9e8df2f939eff1fc",
  ],
  "8d35145fbf28dd28f80c1733aaeb10da071e138c7cb482e9cd1d6c15b0353ce8": [
    "0x4a8be6c79e17a1e219fd99674df2e07e6752e1a76008e8386919720ac2f76830",
  ],
};
