/** A node whose answers to one method pass through `change`. */
export function nodeThat(rpc, method, change) {
  return {
    request: async (call) =>
      call.method === method ? change(await rpc.request(call), call.params) : rpc.request(call),
  };
}
