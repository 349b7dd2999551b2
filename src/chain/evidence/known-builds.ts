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
  "RoundBook" | "Arena" | "Gladiators" | "Signers",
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
      creation: { length: 24996, hash: "bb43aa177f7595b618f04d508796ebe32e5673e4a9b5fceb6ddd72e82512e146" },
    },
    matchmaker: {
      length: 23720,
      hash: "7d8027c0405aaa06e782885790fcf18f30c77d75cebe9743419022204ff104b8",
      immutables: {
        creator: [4402],
        _stadium: [1077, 1495, 1816, 2768, 5858, 7363, 8103, 9473],
        coordinator: [3610, 4212, 6125, 10155, 21115],
      },
      creation: { length: 26273, hash: "a625e006ff488161192dd0648fe67312ab6fed4694aa0f3eb564252b21739621" },
    },
  },
];

export const KNOWN_CONTRACTS: KnownContracts = {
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
      length: 18963,
      hash: "092105dd518407013950282a89efa48217d878797a0675c3086ce5c14bf583f8",
      immutables: {
        _cachedDomainSeparator: [18402],
        _cachedChainId: [18585],
        _cachedThis: [18348],
        _hashedName: [18481],
        _hashedVersion: [18519],
        _name: [8632],
        _version: [8673],
        matchmaker: [4388, 10856, 12190, 17118],
        rules: [5609, 9996],
        rulesHash: [3069, 5953],
        banksHash: [5991, 8879],
        firstDay: [2762, 6124],
        commitWindow: [10556, 11388],
        revealWindow: [8572, 11443],
        chunkSeats: [4743, 4831, 4903, 4942, 6701, 6740, 7624, 7663, 7728, 7868, 7907, 8017, 8056, 8206, 10069, 13834],
        stateBytes: [7109, 7167, 7203, 7979, 12318, 12411],
        deployedIn: [8971],
        creator: [13030],
        stadium: [4082, 9692, 10668, 14147, 15863, 17165],
        signers: [10452, 16416],
        moveBytes: [2859, 3161, 4154, 7276, 7362, 7398, 7830, 9616, 10191],
        coordinator: [1527, 12520, 12965, 17385],
      },
      creation: { length: 24211, hash: "11a2e567f18670f99851014fd09dc3ad38c506833bddb0f2034380c86412da96" },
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
      length: 8089,
      hash: "5be1e60ebd16b273439337824784ba243542c4125be2e24ed049889f9673a0b8",
      immutables: { creator: [5726], coordinator: [3037, 4042, 5661] },
      creation: { length: 8500, hash: "e639645350b7211c32bb63b4f49ab8ef55ab94f9eb9940e07417a2a2ecdff1ff" },
    },
  ],
};

/**
 * By a fingerprint's `hash`, for builds that have a Creator: the keccak256 of the creation code with blank arguments.
 * It covers the metadata, so releases that have the same code may have one each.
 */
export const BLANK_CREATIONS: Partial<Record<string, readonly string[]>> = {
  "092105dd518407013950282a89efa48217d878797a0675c3086ce5c14bf583f8": [
    "0x2a9cde0eb750de19c845b0c9edfef65015989a2cea063fbf41aa0bd2a4ef3fd9",
  ],
  "880a89cc85d7900a02dd7e137f3e192a2697e657a196022cf8d255089d2f4230": [
    "0x1cc72dfc28256c48f5b77627e98053e3d84f81b911a4d708f1e44b2adad3576a",
  ],
  "7d8027c0405aaa06e782885790fcf18f30c77d75cebe9743419022204ff104b8": [
    "0x26f4157fe73c069a40b0243536a90f2805072d4ced94e5b3a07960e24ba0131d",
  ],
  "5be1e60ebd16b273439337824784ba243542c4125be2e24ed049889f9673a0b8": [
    "0x550efdf917b75b0c3451a46ddf68c4900cc6885ddc4080e0ca76a4e01ececc48",
  ],
  a903e6f286ef9b88d569f228379ab21b67ec02150eee72c6e2d1cc05ffdf7b2a: [
    "0x582cb9a0ff47bf8b942d4915b5647e0b9cd401eb03534cea9e8df2f939eff1fc",
  ],
  "8d35145fbf28dd28f80c1733aaeb10da071e138c7cb482e9cd1d6c15b0353ce8": [
    "0x22a9946ca34b53b3c2068ccff0d9e7de31e5d7c0743ecce9bf7c7628d15dbef8",
  ],
};
