import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { InputError } from "../core/errors.js";

export type Reply = [status: number, type: string, body: string | Uint8Array];

export interface HttpServer {
  url: string;
  close: () => void;
}

export interface Listening {
  /** 0 takes a free one. */
  port: number;
  /** Left out, it is loopback. */
  host?: string;
  /** Those of every reply. */
  headers?: Record<string, string>;
}

/** `answer` gets a request's path, without its query, and its headers. */
export async function serveHttp(
  { port, host, headers = {} }: Listening,
  answer: (route: string, headers: IncomingHttpHeaders) => Promise<Reply>,
): Promise<HttpServer> {
  const server = createServer((request, response) => {
    answer(request.url?.split("?")[0] ?? "", request.headers).then(
      ([status, type, body]) => response.writeHead(status, { ...headers, "content-type": type }).end(body),
      () => response.writeHead(500).end(),
    );
  });
  const address = host ?? "127.0.0.1";
  await once(server.listen(port, address), "listening").catch((error: unknown) => {
    const { code = "an unknown error" } = error as NodeJS.ErrnoException;
    const [where, flags] = host === undefined ? ["", "--port"] : [`${host}, `, "--port or --host"];
    throw new InputError(
      `Cannot listen on ${where}port ${port}: the system reports ${code}. Choose another with ${flags}.`,
    );
  });
  return {
    url: `http://${address.includes(":") ? `[${address}]` : address}:${(server.address() as AddressInfo).port}`,
    close() {
      server.close().closeAllConnections();
    },
  };
}
