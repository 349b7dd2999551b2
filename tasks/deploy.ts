import { deployAction } from "../src/cli/actions/deploy.js";
import { onNetwork } from "./on-network.js";

export default onNetwork(deployAction);
