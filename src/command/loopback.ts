import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { InputError } from "../core/errors.js";

export type Reply = [status: number, type: string, body: string | Uint8Array];

export interface LoopbackServer {
  url: string;
  close: () => void;
}

/** Port 0 takes a free one. `answer` gets a request's path, without its query. Each reply has the `headers`. */
export async function serveOnLoopback(
  port: number,
  answer: (route: string) => Promise<Reply>,
  headers: Record<string, string> = {},
): Promise<LoopbackServer> {
  const server = createServer((request, response) => {
    answer(request.url?.split("?")[0] ?? "").then(
      ([status, type, body]) => response.writeHead(status, { ...headers, "content-type": type }).end(body),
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
