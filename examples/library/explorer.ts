// Writes what a block explorer asks for, of each contract of a deployment. An address is all that it takes.
import { readdir } from "node:fs/promises";
import { httpRpc } from "drawproof";
import { deploy, firstAccount, readSources, writeSource } from "drawproof/operate";

const rpc = httpRpc(process.env.DRAWPROOF_RPC ?? "http://127.0.0.1:8545");
const { addresses } = await deploy(await firstAccount(rpc));

const { contracts } = await readSources(rpc, addresses.stadium);
console.log(contracts.map(({ name }) => name).join()); // → Stadium,Matchmaker,Creator
console.log(contracts[0]?.fullyQualifiedName); // → project/contracts/Stadium.sol:Stadium

for (const contract of contracts) await writeSource("explorer", contract);
console.log((await readdir("explorer")).length); // → 3
