// A keeper takes over a locked day: it draws it, verifies it, and keeps its evidence in a folder.
import { httpRpc, parseRoster } from "drawproof";
import { deploy, enroll, firstAccount, Keeper, lockDay, Session } from "drawproof/operate";

const rpc = httpRpc(process.env.DRAWPROOF_RPC ?? "http://127.0.0.1:8545");
const account = await firstAccount(rpc);
const session = await Session.open(await deploy(account), account);
await enroll(session, await parseRoster(Buffer.from("id\n1\n2\n3\n4\n")));
await lockDay(session);

const stop = new AbortController();
await new Keeper(rpc, {
  address: session.deployment.addresses.stadium,
  evidenceFolder: ".drawproof/example",
  signal: stop.signal,
  pollMs: 100,
  // Slack's, Discord's or your own, for lasting problems and finished days. Undefined for none.
  webhook: process.env.KEEPERS_WEBHOOK,
  log(entry) {
    if (entry.event !== "verified" && entry.event !== "mismatch") return;
    console.log(`Day ${entry.day}: ${entry.event}`); // → Day 1: verified
    stop.abort();
  },
}).run();
