import { type HttpServer, type Reply, serveHttp } from "./http-server.js";

export type { HttpServer as LoopbackServer, Reply };

/** Port 0 takes a free one. `answer` gets a request's path, without its query. Each reply has the `headers`. */
export function serveOnLoopback(
  port: number,
  answer: (route: string) => Promise<Reply>,
  headers: Record<string, string> = {},
): Promise<HttpServer> {
  return serveHttp({ port, headers }, answer);
}
