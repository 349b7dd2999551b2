import { matchupsAction } from "../src/cli/actions/results.js";
import { onNetwork } from "./on-network.js";

export default onNetwork(matchupsAction);
