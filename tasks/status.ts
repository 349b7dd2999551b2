import { statusAction } from "../src/cli/actions/day.js";
import { onNetwork } from "./on-network.js";

export default onNetwork(statusAction);
