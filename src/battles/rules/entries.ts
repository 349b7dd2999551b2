import { HANDLE_BYTES } from "../../draw/rules/ids.js";

/** The entries of a `Committed` or `Revealed` log: each a handle, and a value of `width` bytes. */
export function unpackEntries(hex: string, width: number): [handle: number, value: bigint][] {
  const size = 2 * (HANDLE_BYTES + width);
  return Array.from({ length: Math.floor(hex.length / size) }, (_, index) => {
    const entry = hex.slice(index * size, (index + 1) * size);
    return [parseInt(entry.slice(0, 2 * HANDLE_BYTES), 16), BigInt(`0x${entry.slice(2 * HANDLE_BYTES)}`)];
  });
}
