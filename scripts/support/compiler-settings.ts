/**
 * Cancun has all that the contracts use, and runs on more chains than later versions do. More runs would save next to
 * no gas, and take the room that is left under the limit on code.
 */
export const COMPILER_SETTINGS = { viaIR: true, evmVersion: "cancun", optimizer: { enabled: true, runs: 200 } };
