// Moves an open roster to a successor, which counts on from the old Stadium's day.
import { httpRpc, parseRoster } from "drawproof";
import { deploy, enroll, firstAccount, migrate, Session, stadiumStatus } from "drawproof/operate";

const account = await firstAccount(httpRpc(process.env.DRAWPROOF_RPC ?? "http://127.0.0.1:8545"));
const old = await deploy(account, { venueNames: ["Gold"] });
await enroll(await Session.open(old, account), await parseRoster(Buffer.from("name\nAda\nBen\nCy\n")));

const { currentDay } = await stadiumStatus(old);
const successor = await deploy(account, { venueNames: ["Silver", "Gold"], firstDay: currentDay });
const { added, into, complete } = await migrate(await Session.open(successor, account), old.addresses.stadium);
console.log(`${added} players went to venue ${into.join()}`); // → 3 players went to venue 1
console.log(complete); // → true
