// A front end's program: each library's provider runs a day, and then reads and verifies it.
import assert from "node:assert/strict";
import type { MetaMaskInpageProvider } from "@metamask/providers";
import * as drawproof from "drawproof";
import { iMatchmakerAbi } from "drawproof/abi";
import * as operate from "drawproof/operate";
import { createReader } from "drawproof/reader";
import { BrowserProvider, JsonRpcProvider } from "ethers";
import { type Address, createPublicClient, createWalletClient, custom, http } from "viem";
import { foundry } from "viem/chains";
import "viem/window";

const url = process.argv[2] ?? "";

/** In place of a wallet's extension. It fails as MetaMask does, with the node's error inside its own. */
const injected = {
  async request({ method, params }: { method: string; params?: unknown }): Promise<unknown> {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    const response = await fetch(url, { method: "POST", headers: { "content-type": "application/json" }, body });
    const { result, error } = (await response.json()) as { result?: unknown; error?: unknown };
    if (error) throw Object.assign(new Error("Internal JSON-RPC error."), { code: -32603, data: error });
    return result;
  },
};
Object.assign(globalThis, { window: { ethereum: injected } });
const { ethereum } = window;
assert.ok(ethereum);

const client = createPublicClient({ chain: foundry, transport: http(url) });
const providers = {
  "viem public": client,
  "viem wallet": createWalletClient({ chain: foundry, transport: custom(ethereum) }),
  "ethers JSON-RPC": new JsonRpcProvider(url, undefined, { batchStallTime: 0 }),
  "ethers browser": new BrowserProvider(injected),
  "window.ethereum": ethereum,
  MetaMask: injected as MetaMaskInpageProvider,
};

const deployment = await operate.deploy(await operate.firstAccount(client));
const address = deployment.addresses.stadium;
const roster = await drawproof.parseRoster(new TextEncoder().encode("name\nAda\nBen\nCy\nDi\n"));
await operate.enroll(await operate.Session.open(deployment, await operate.firstAccount(client)), roster);

for (const [name, provider] of Object.entries(providers)) {
  const session = await operate.Session.open(
    await operate.attach(provider, address),
    await operate.firstAccount(provider),
  );
  await client.transport.request({ method: "evm_increaseTime", params: [3_600] });
  const day = await operate.lockDay(session);
  await operate.advanceDay(session, { day });
  await operate.reopenDay(session);

  const reader = createReader(provider, { address });
  const found = await reader.matchOf("Ada");
  assert.ok(found.status === "matched" && found.day === day);
  assert.equal((await reader.matchOf("Eve")).status, "absent");
  const { battleId }: { battleId: `0x${string}` } = await client.readContract({
    address: deployment.addresses.matchmaker as Address,
    abi: iMatchmakerAbi,
    functionName: "matchAt",
    args: [day, 0, BigInt(found.number)],
  });
  assert.equal(found.battleId, battleId);

  const { report, evidence } = await drawproof.verify(provider, { address, day, forFile: true });
  assert.ok(evidence);
  assert.equal((await drawproof.verifyAgainstChain(provider, evidence)).verdict, "verified");
  // These reach the node, and learn from it that the Stadium is not what they ask for.
  await assert.rejects(drawproof.audit(provider, { address, venue: "Pit" }), /does not exist/);
  await assert.rejects(operate.attachBook(provider, address), /no drawproof RoundBook/);
  await assert.rejects(drawproof.rebuildWorld(provider, { address }), /Arena/);
  console.log(`${name}: ${report.verdict}`);
}
providers["ethers JSON-RPC"].destroy();
providers["ethers browser"].destroy();

/** Compiles only if each of the other exports takes each of the providers. */
type Given = (typeof providers)[keyof typeof providers];
export const takers = (provider: Given, query: never): unknown[] => [
  createReader(provider, query),
  drawproof.verifyEvent(provider, query),
  drawproof.verifyForeign(provider, query),
  drawproof.verifyTape(query, { rpc: provider }),
  operate.withKey(provider, query),
  operate.estimateDay(provider, query),
  new operate.Keeper(provider, query),
  { rpc: drawproof.toRpc(provider), address } satisfies operate.Account,
  // @ts-expect-error An object that reaches no node is no provider.
  drawproof.verify({ url }, query),
  // @ts-expect-error The ABI has no such function.
  client.readContract({ address: "0x", abi: iMatchmakerAbi, functionName: "shuffle" }),
];
