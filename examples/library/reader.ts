// What a game's page asks: who do I play today? The first half only sets a day up.
import { httpRpc, parseRoster, toRpc } from "drawproof";
import { advanceDay, deploy, enroll, firstAccount, lockDay, Session } from "drawproof/operate";
import { createReader, type DayState } from "drawproof/reader";

const provider = httpRpc(process.env.DRAWPROOF_RPC ?? "http://127.0.0.1:8545");
const { address: operator } = await firstAccount(provider);
const account = { rpc: toRpc(provider), address: operator };
const session = await Session.open(await deploy(account), account);
await enroll(session, await parseRoster(Buffer.from("name\nAda\nBen\n")));

const reader = createReader(provider, { address: session.deployment.addresses.stadium });
console.log((await reader.matchOf("Ada")).status); // → pending

await advanceDay(session, { day: await lockDay(session) });
const { day } = await new Promise<DayState>((resolve) => {
  const stop = reader.watchDays((state) => {
    stop();
    resolve(state);
  });
});
const mine = await reader.matchOf("Ada", { day });
if (mine.status === "matched") console.log(`Ada plays ${mine.opponent.name ?? ""}`); // → Ada plays Ben
console.log((await reader.matchOf("Cy", { day })).status); // → absent
