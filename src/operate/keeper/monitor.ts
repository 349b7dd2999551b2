import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { InputError } from "../../errors.js";
import { toJson } from "../../files/json.js";
import type { Health } from "./keeper.js";
import type { Metrics } from "./metrics.js";

/** Serves /health and /metrics, on loopback only. Port 0 takes a free one. */
export async function serveMonitor(
  port: number,
  health: () => Health,
  { registry }: Metrics,
): Promise<{ url: string; close(): void }> {
  async function answer(route: string | undefined): Promise<[number, string, string]> {
    if (route === "/metrics") return [200, registry.contentType, await registry.metrics()];
    if (route !== "/health") return [404, "text/plain", "There are /health and /metrics.\n"];
    const state = health();
    return [state.healthy ? 200 : 503, "application/json", toJson(state)];
  }
  const server = createServer((request, response) => {
    answer(request.url?.split("?")[0]).then(
      ([status, type, body]) => response.writeHead(status, { "content-type": type }).end(body),
      () => response.writeHead(500).end(),
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error: unknown) => {
    const { code = "an unknown error" } = error as NodeJS.ErrnoException;
    throw new InputError(`Cannot listen on port ${port}: the system reports ${code}. Choose another with --port.`);
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close().closeAllConnections();
    },
  };
}
