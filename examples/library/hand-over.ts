// Passing the operator's roles to another account.
import { httpRpc } from "drawproof";
import { acceptRoles, deploy, firstAccount, handOver, readRoles } from "drawproof/operate";

const rpc = httpRpc(process.env.DRAWPROOF_RPC ?? "http://127.0.0.1:8545");
const account = await firstAccount(rpc);
const [, second = ""] = (await rpc.request({ method: "eth_accounts" })) as string[];
const deployment = await deploy(account);

await handOver(deployment, account, second);
console.log((await readRoles(deployment)).operator.holder === account.address); // → true
await acceptRoles(deployment, { rpc, address: second });
console.log((await readRoles(deployment)).operator.holder === account.address); // → false
