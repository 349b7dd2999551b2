import { enrollAction } from "../src/cli/actions/day.js";
import type { Args } from "../src/cli/flags.js";
import { onNetwork } from "./on-network.js";

export default onNetwork<Args & { file?: string }>((context, { file = "" }) => enrollAction(context, file));
