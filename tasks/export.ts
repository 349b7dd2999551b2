import { targetIn } from "../src/cli/actions/context.js";
import { exportAction } from "../src/cli/actions/verify.js";
import { onNetwork } from "./on-network.js";

export default onNetwork(async (context) => exportAction(await targetIn(context), context.args, context.onProgress));
