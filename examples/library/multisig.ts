// A deployment from a throwaway key for another operator, whose calls are then written down and not sent.
import { httpRpc, parseRoster } from "drawproof";
import {
  acceptRoles,
  deploy,
  draftingFor,
  enroll,
  firstAccount,
  readRoles,
  safeBatches,
  send,
  Session,
  withSigner,
} from "drawproof/operate";
import { parseEther, Wallet } from "ethers";

const rpc = httpRpc(process.env.DRAWPROOF_RPC ?? "http://127.0.0.1:8545");
const multisig = "0x5afe5afE5afE5afE5afE5aFe5aFe5Afe5Afe5AfE";

const throwaway = await firstAccount(withSigner(rpc, Wallet.createRandom()));
await send(await firstAccount(rpc), { to: throwaway.address, data: "0x", value: parseEther("1") });
const deployment = await deploy(throwaway, { operator: multisig, source: "drand" });
console.log((await readRoles(deployment)).operator.holder === multisig); // → true

const operator = draftingFor(rpc, multisig, { isBatched: true });
await acceptRoles(deployment, operator); // With Chainlink, this writes the call that accepts the subscription.
await enroll(await Session.open(deployment, operator), await parseRoster(Buffer.from("name\nAda\nBen\n")));
console.log(`${operator.draft.calls.length} call`); // → 1 call

const [batch] = await safeBatches(operator, { name: "First players" });
console.log(batch?.meta.name); // → First players
