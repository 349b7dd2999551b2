/** Cancun has all that the contracts use, and runs on more chains than later versions do. */
export const COMPILER_SETTINGS = { viaIR: true, evmVersion: "cancun", optimizer: { enabled: true, runs: 10_000 } };
