import { chosenDay, findDeployment } from "../src/cli/actions/context.js";
import { verifyChainAction } from "../src/cli/actions/verify.js";
import { onNetwork } from "./on-network.js";

export default onNetwork(async (context) => {
  const { rpc, args, onProgress } = context;
  const deployment = await findDeployment(context);
  const day = await chosenDay(context, deployment);
  return verifyChainAction(rpc, { address: deployment.addresses.stadium, day, onProgress }, args);
});
