import { AccessError, accessFor, isLoopback } from "../../chain/access.js";
import { type HttpServer, type Listening, serveHttp } from "../../command/http-server.js";
import { InputError } from "../../core/errors.js";
import { toJson } from "../../files/json.js";
import type { Health } from "../operations/keeper/keeper.js";
import type { Metrics } from "./metrics.js";

/** Beyond loopback, `/metrics` needs the token, and `/health` is for any prober, as with the queue's service. */
export async function serveMonitor(
  { token, ...listening }: Listening & { token?: string },
  health: () => Health,
  { registry }: Metrics,
): Promise<HttpServer> {
  const { host } = listening;
  // Node would take it for every address.
  if (host === "") throw new InputError("--host is empty. Give it an address, such as 0.0.0.0.");
  const checkAccess = host === undefined || isLoopback(host) ? undefined : accessFor(host, token);
  return serveHttp(listening, async (route, headers) => {
    if (route === "/health") {
      const state = health();
      return [state.healthy ? 200 : 503, "application/json", toJson(state)];
    }
    if (route !== "/metrics") return [404, "text/plain", "There are /health and /metrics.\n"];
    try {
      checkAccess?.(headers);
    } catch (error) {
      if (error instanceof AccessError) return [401, "text/plain", `${error.message}\n`];
      throw error;
    }
    return [200, registry.contentType, await registry.metrics()];
  });
}
