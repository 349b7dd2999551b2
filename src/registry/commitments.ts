// Apart from protocols.ts, so that the page can load it alone.
import { commitmentProtocol } from "../commitment/checks/protocol.js";
import type { Format } from "../core/format.js";
import { SWISS_ROUNDS } from "../swiss/rules/round-format.js";
import { FORMATS } from "./formats.js";

/** Those that can be drawn with no chain. */
export function committedFormats(): readonly Format[] {
  return [...SWISS_ROUNDS, ...FORMATS];
}

/** A draw with no chain, of any format. */
export const anyCommitment = commitmentProtocol(committedFormats);
