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
      length: 21580,
      hash: "26e31f1e70309d901fd4d0e0550649940d2f9eef65704d1ccd1317cb56ccc39a",
      immutables: {
        creator: [10100],
        matchmaker: [877, 7009, 8767, 13946],
        token: [628, 1579, 2922, 9085, 12673, 16163],
        game: [2977, 3428, 13333, 18154],
        firstDay: [3095],
        period: [2591, 4235],
        minOpenWindow: [2833, 4340, 15335],
        timeout: [6490, 18114],
        deployedIn: [6393],
        venueCount: [3979, 4952, 5958, 7330, 13672, 13808, 16447, 17900],
        gate: [6148, 16740],
      },
      creation: { length: 25026, hash: "f63c09d0e20d927bee45538a431f2091cbbfdf1f522081949ac4adf59e803f56" },
    },
    matchmaker: {
      length: 22525,
      hash: "124862558316aaa022c082ec2a7ec28ed5135d15e27cdd85eff442dff79717f3",
      immutables: {
        creator: [4534],
        _stadium: [1089, 1533, 1846, 2826, 5927, 7438, 10632],
        coordinator: [3715, 4344, 6290, 11324, 18500],
      },
      creation: { length: 24866, hash: "f533fb9e2d92435f4218a806178ebe588b286c0c89863b139db837a083fdce09" },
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
      length: 1081,
      hash: "f8e9528456f902907ea9c83972ea3c839e9f50f7465235cc008db0e0384832f9",
      immutables: { creator: [859], stadium: [217, 366] },
      creation: { length: 1484, hash: "492154b8e471efde7876d8538cd7d7a6c82bcac59b854a7266d0d5bb90f202cd" },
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
      length: 18472,
      hash: "f3ea9dcb8d5fedb0a1b9069fe256bf62d607d197bd141eddbed941f890fb36e2",
      immutables: {
        _cachedDomainSeparator: [17911],
        _cachedChainId: [18094],
        _cachedThis: [17864],
        _hashedName: [17990],
        _hashedVersion: [18028],
        _name: [8183],
        _version: [8224],
        matchmaker: [4342, 10337, 11708, 16610],
        rules: [5549, 9490],
        rulesHash: [3008, 5892],
        banksHash: [5930, 8430],
        firstDay: [2701, 6050],
        commitWindow: [10039, 10869],
        revealWindow: [8123, 10924],
        chunkSeats: [4707, 4764, 4803, 7756, 9552, 13329],
        stateBytes: [6932, 6990, 7026, 7604, 11825, 11918],
        creator: [12536],
        stadium: [4037, 9184, 10139, 13672, 15389, 16678],
        signers: [9946, 15931],
        moveBytes: [2798, 3100, 4098, 7099, 7185, 7221, 7533, 9102, 9674],
        coordinator: [1504, 12035, 12471, 16882],
      },
      creation: { length: 23210, hash: "a7cd32a39236f7dfe14a8ac1b90f81302982af4c750128c67584b93109f9bbcd" },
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
      length: 4454,
      hash: "0078fa5945cbc0a7e917e4a7952d69928681e29a8b285f3c517336ed83a147e7",
      immutables: {},
      creation: { length: 4480, hash: "c08415b0fbfa987180fef4623addd6ad406dfd48fdd04eaacb7f89dfeb6e1292" },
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
      length: 8259,
      hash: "b383d965e9815e51edf0e54c9e696056b61c50a35290a97c4baf7af93fbac794",
      immutables: { creator: [5880], coordinator: [3125, 4208, 5815] },
      creation: { length: 8670, hash: "682a591be50d097030488f37f483dae99cbb9a5bc74dc974083dfb6f507c07f4" },
    },
  ],
};

/**
 * By a fingerprint's `hash`, for builds that have a Creator: the keccak256 of the creation code with blank arguments.
 * It covers the metadata, so releases that have the same code may have one each.
 */
export const BLANK_CREATIONS: Partial<Record<string, readonly string[]>> = {
  f3ea9dcb8d5fedb0a1b9069fe256bf62d607d197bd141eddbed941f890fb36e2: [
    "0x3e7641288d3f0bf1872cc5d6c638ec07eed5e6a420941bfa42fe2f2c90738950",
  ],
  "0078fa5945cbc0a7e917e4a7952d69928681e29a8b285f3c517336ed83a147e7": [
    "0xba35e3d181ef1ebfd543bc25e10097d16334071872721321b7c32e9b98826758",
  ],
  "124862558316aaa022c082ec2a7ec28ed5135d15e27cdd85eff442dff79717f3": [
    "0x8beb52a33906ff0e2b996fb78ee9e7b051f966a1ce66adc5ec49fa184cd049b4",
  ],
  b383d965e9815e51edf0e54c9e696056b61c50a35290a97c4baf7af93fbac794: [
    "0x188b1cf95c19b932481e41ca661591fd37a2ce94acf6751d919781b703037e9e",
  ],
  f8e9528456f902907ea9c83972ea3c839e9f50f7465235cc008db0e0384832f9: [
    "0xb3cc37203020c39d43df084eac9621c61bd5fd821fb2c3eb6d8c01bdf9c1b321",
  ],
  "26e31f1e70309d901fd4d0e0550649940d2f9eef65704d1ccd1317cb56ccc39a": [
    "0xd90d3455756eec5b235ffc0949d8b65b29c88825e7fdaadd449cd51181806969",
  ],
};
