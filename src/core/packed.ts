// Packed integers in hex without its 0x: the reference implementation of contracts/libraries/Lanes.sol.

export function packIntegers(values: readonly (bigint | number)[], width: number): string {
  return values.map((value) => value.toString(16).padStart(2 * width, "0")).join("");
}

export function unpackIntegers(hex: string, width: number): bigint[] {
  return Array.from({ length: Math.floor(hex.length / (2 * width)) }, (_, index) =>
    BigInt(`0x${hex.slice(2 * width * index, 2 * width * (index + 1))}`),
  );
}
