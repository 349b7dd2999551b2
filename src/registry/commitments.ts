// Apart from protocols.ts, so that the page can load it alone.
import { commitmentProtocol } from "../commitment/checks/protocol.js";
import { committedFormats } from "./committed-formats.js";

/** A draw with no chain, of any format. */
export const anyCommitment = commitmentProtocol(committedFormats);
