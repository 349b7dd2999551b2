import { computeAddress, id, parseEther } from "ethers";
import { ask, toQuantity } from "../../src/chain/rpc.js";

/** A private key that the node does not hold, with funds on its chain. */
export async function fundedKey(rpc, label, ether = "100") {
  const key = id(label);
  const address = computeAddress(key);
  await ask(rpc, "hardhat_setBalance", address, toQuantity(parseEther(ether)));
  return { key, address };
}
