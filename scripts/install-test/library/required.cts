// A user's CommonJS program with ethers 6, whose types are other ones for `require` than for `import`.
import assert = require("node:assert/strict");
import drawproof = require("drawproof");
import abi = require("drawproof/abi");
import cli = require("drawproof/cli");
import operate = require("drawproof/operate");
import queue = require("drawproof/queue");
import reader = require("drawproof/reader");
import ethers = require("ethers");

async function main(url: string): Promise<void> {
  for (const entry of [cli, queue, reader]) assert.notDeepEqual(Object.keys(entry), []);
  const { addresses } = await operate.deploy(await operate.firstAccount(drawproof.httpRpc(url)));
  const provider = new ethers.JsonRpcProvider(url);
  assert.equal(await abi.IMatchmaker__factory.connect(addresses.matchmaker, provider).stadium(), addresses.stadium);
  provider.destroy();
  console.log("ok");
}

void main(process.argv[2] ?? "");
