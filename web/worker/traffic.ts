// A node and a queue's service that tell the page of each request and of each answer.
import { httpRpc } from "../../src/chain/http.js";
import type { Rpc } from "../../src/chain/rpc.js";
import type { TapeSource } from "../../src/queue/checks/source.js";
import { send, type Traffic } from "./serve.js";

/** For a large answer on a slow line. The page ends a silent request much sooner. */
const TIMEOUT_MS = 600_000;

const traffic: Traffic = { server: "node", unanswered: 0, answers: 0, bytes: 0 };

async function metered<Answer>(server: Traffic["server"], request: Promise<Answer>): Promise<Answer> {
  traffic.server = server;
  traffic.unanswered++;
  send({ traffic });
  try {
    const answer = await request;
    traffic.answers++;
    return answer;
  } finally {
    traffic.unanswered--;
    send({ traffic });
  }
}

function onBytes(bytes: number): void {
  traffic.bytes += bytes;
  send({ traffic });
}

export function meteredNode(url: string): Rpc {
  const node = httpRpc(url, { timeoutMs: TIMEOUT_MS, onBytes });
  return { request: (call) => metered("node", node.request(call)) };
}

export function meteredService(source: TapeSource): TapeSource {
  return {
    index: () => metered("service", source.index()),
    async chunk(number) {
      const text = await metered("service", source.chunk(number));
      onBytes(text?.length ?? 0);
      return text;
    },
  };
}
