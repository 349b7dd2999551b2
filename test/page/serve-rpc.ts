import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const FOR_ANY_PAGE = { "access-control-allow-origin": "*", "access-control-allow-headers": "content-type" };

/** Puts a node on a port of its own, as a provider that pages may ask. */
export async function serveRpc(rpc) {
  const server = createServer(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(204, FOR_ANY_PAGE).end();
    const answer = await rpc.request(await json(request)).then(
      (result) => ({ result }),
      ({ reason, revertData }) => ({ error: { code: 3, message: reason, data: revertData } }),
    );
    response.writeHead(200, FOR_ANY_PAGE).end(JSON.stringify({ jsonrpc: "2.0", id: 1, ...answer }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

/** A node that notes each method that it is asked for. While `hangsAt` names one, it never answers that. */
export async function serveWatched(rpc) {
  const node = await serveRpc({
    request(call) {
      node.methods.push(call.method);
      return call.method === node.hangsAt ? new Promise(() => node.onHang()) : rpc.request(call);
    },
  });
  const hang = (method) => new Promise((onHang) => Object.assign(node, { hangsAt: method, onHang }));
  return Object.assign(node, { methods: [], hang });
}

/** Gives the page's workers a local node in place of each public one. It needs no interception by the browser. */
export function standIn(page, locals) {
  return page.addInitScript((urls) => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      const call = structuredClone(message);
      for (const link of call.args.map((arg) => arg?.link ?? arg)) if (urls[link?.rpc]) link.rpc = urls[link.rpc];
      post.call(this, call);
    };
  }, locals);
}
