// The local beacon, behind the routes of a drand relay.
import type { Context } from "../../../command/context.js";
import { type LoopbackServer, type Reply, serveOnLoopback } from "../../../command/loopback.js";
import { parseCount } from "../../../command/parse.js";
import type { Output } from "../../../command/run.js";
import { untilStopped } from "../../../command/until-stopped.js";
import { now } from "../clock.js";
import { randomnessOf } from "../rules/beacon.js";
import { firstRoundFrom } from "../rules/networks.js";
import { localBeacon } from "../rules/signature.js";

const DEFAULT_PORT = 8651;

/** Serves the local beacon, whose key is public, on loopback. `clock` gives Unix seconds, as a local chain's may be far from this machine's. */
export function startLocalRelay(port = 0, clock: () => number | Promise<number> = now): Promise<LoopbackServer> {
  async function answer(route: string): Promise<Reply> {
    const latest = firstRoundFrom((await clock()) + 1) - 1;
    const [, wanted] = /^\/public\/(latest|[1-9]\d{0,12})$/.exec(route) ?? [];
    if (wanted === undefined) return [404, "text/plain", "Ask for /public/latest or /public/ROUND."];
    const round = wanted === "latest" ? latest : Number(wanted);
    if (round > latest) return [425, "text/plain", "That round is still to come."];
    const beacon = localBeacon(round);
    return [200, "application/json", JSON.stringify({ ...beacon, randomness: randomnessOf(beacon) })];
  }
  // As drand's own relays do, it lets any page ask.
  return serveOnLoopback(port, answer, { "access-control-allow-origin": "*" });
}

export async function relayAction({ args }: Context): Promise<Output> {
  const { url, close } = await startLocalRelay(parseCount(args, "port", 0, 65_535) ?? DEFAULT_PORT);
  return untilStopped(
    `The LOCAL beacon, whose key is public, is running. Use it with --drand local --relay ${url}`,
    close,
  );
}
