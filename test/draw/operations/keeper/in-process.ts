import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Keeper } from "../../../../src/battles/operations/keeper.js";
import { rpc, stranger } from "../../../support/chain.js";
import { until } from "./support.js";

/** The chain, as a node that signs for `signer` alone. `onRequest` may act before each request goes on. */
export function signingFor(signer, onRequest = async () => undefined) {
  return {
    async request(request) {
      if (request.method === "eth_accounts") return [signer.address];
      await onRequest(request);
      return rpc.request(request);
    },
  };
}

/** Runs a keeper on Hardhat's chain while `scene` does, and returns its log. */
export async function withKeeper({ deployment }, scene, { node = signingFor(stranger), ...options } = {}) {
  const [stop, lines, folder] = [new AbortController(), [], mkdtempSync(path.join(tmpdir(), "drawproof-"))];
  const keeper = new Keeper(node, {
    ...{ address: deployment.addresses.stadium, evidenceFolder: folder, pollMs: 5, signal: stop.signal },
    ...{ log: (line) => lines.push(line), ...options },
  });
  const logged = (event, fields = {}) =>
    lines.filter((line) => Object.entries({ event, ...fields }).every(([name, value]) => line[name] === value));
  const logs = (event, fields = {}, times = 1) => until(() => logged(event, fields).length >= times);
  const running = keeper.run();
  try {
    await Promise.race([running, scene({ keeper, logged, logs, files: () => readdirSync(folder) })]);
  } finally {
    stop.abort();
    await running.finally(() => rmSync(folder, { recursive: true }));
  }
  return { lines, logged };
}
