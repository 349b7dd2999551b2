// Two days of the example game on a throwaway chain. docs/integration.md goes through the same steps.
import { readFile } from "node:fs/promises";
import { httpRpc, parseRoster, verify } from "drawproof";
import {
  advanceDay,
  deploy,
  enroll,
  finishImport,
  firstAccount,
  lockDay,
  readResult,
  reopenDay,
  Session,
  startAnvil,
} from "drawproof/operate";
import { type ContractTransactionResponse, isError, JsonRpcProvider, type JsonRpcSigner } from "ethers";
import { Collection__factory, Game__factory } from "./build/types/index.js";

const venueNames = ["Training", "League", "Cup", "Pit"];
const [LEAGUE, PIT] = [1, 3];
const TOKENS = 24;

// ethers can miss a transaction that is mined just as it starts to wait, and looks again only at the next block.
const anvil = await startAnvil(["--block-time", "1", "--mixed-mining"]);
const rpc = httpRpc(anvil.url);
// ethers' cache would answer with the state from before the last transaction.
const provider = new JsonRpcProvider(anvil.url, undefined, { cacheTimeout: -1, batchMaxCount: 1, pollingInterval: 20 });
const studio = await provider.getSigner(0);
const [oddOwner, evenOwner] = [await provider.getSigner(1), await provider.getSigner(2)];
const [buyer, passerBy] = [await provider.getSigner(3), await provider.getSigner(4)];
const firstOwnerOf = (id: bigint): JsonRpcSigner => (id % 2n === 1n ? oddOwner : evenOwner);

console.log("Set-up");
const holders = Array.from({ length: TOKENS }, (_, index) => firstOwnerOf(BigInt(index + 1)));
const collection = await (await new Collection__factory(studio).deploy(holders)).waitForDeployment();
say(`A collection of ${TOKENS} tokens exists, and knows nothing of the game.`);

const account = await firstAccount(rpc);
const token = await collection.getAddress();
const game = await (await new Game__factory(studio).deploy(token)).waitForDeployment();
const address = await game.getAddress();
const deployment = await deploy(account, { venueNames, token, game: address, apart: address, order: "recomputed" });
await mined(game.setStadium(deployment.addresses.stadium));
say(`The game and a Stadium with the venues ${venueNames.join(", ")} name each other.`);
say("The game is the gate too, and says whose each token is, so that the draw keeps one owner's tokens apart.");

const { stadium } = deployment;
const session = await Session.open(deployment, account);
const { added } = await enroll(session, await parseRoster(await readFile(new URL("roster.csv", import.meta.url))));
await finishImport(session);
say(`The studio imports ${added} tokens. From now on only their owners can move them.`);

console.log("\nDay 1");
await mined(stadium.connect(oddOwner).move(LEAGUE, [9, 19]));
say("The owner of 9 and 19 moves them to the League.");
const firstStakes = [1n, 2n, 3n, 4n, 5n, 6n, 7n];
await stake(firstStakes);
const firstDay = await lockAndDraw();

await mined(collection.connect(oddOwner).transferFrom(oddOwner, buyer, 9));
say("Token 9 is sold before the settlement. Its match stands, and a win goes with the token.");
await mined(collection.connect(evenOwner).burn(12));
await mined(stadium.connect(passerBy).evict([12]));
say("Token 12 is burnt by its owner. Its match stands too, and a passer-by evicts it.");
for (const owner of [oddOwner, evenOwner]) await mined(collection.connect(owner).setApprovalForAll(game, false));
say("The Pit's results are public now. Its owners revoke their approvals, to no effect: the game holds the stakes.");
await settleAndReopen(firstDay);

console.log("\nDay 2");
const survivors = await withdrawSurvivors(firstStakes);
await stake(survivors);
await expectRefusal(stadium.connect(buyer).move.staticCall(PIT, [9]));
say("The buyer of 9 tries to move it to the Pit without a stake. The gate refuses.");
await settleAndReopen(await lockAndDraw());
await withdrawSurvivors(survivors);

provider.destroy();
anvil.stop();

function say(line: string): void {
  console.log(`  ${line}`);
}

async function mined(sent: Promise<ContractTransactionResponse>): Promise<void> {
  // Without a time-out, ethers waits for ever for a transaction that was dropped.
  await (await sent).wait(1, 300_000);
}

async function expectRefusal(sent: Promise<unknown>): Promise<void> {
  try {
    await sent;
  } catch (error) {
    if (isError(error, "CALL_EXCEPTION") && error.revert?.name === "EntryRefused") return;
    throw error;
  }
  throw new Error("The gate let a token into the Pit without a stake.");
}

async function stake(ids: bigint[]): Promise<void> {
  for (const owner of new Set(ids.map(firstOwnerOf))) {
    const own = ids.filter((id) => firstOwnerOf(id) === owner);
    await mined(collection.connect(owner).setApprovalForAll(game, true));
    await mined(game.connect(owner).stake(own));
  }
  say(`Staked in the Pit: ${ids.join(", ")}.`);
}

async function withdrawSurvivors(staked: bigint[]): Promise<bigint[]> {
  const alive = [];
  for (const id of staked) {
    const owner = firstOwnerOf(id);
    if ((await game.stakes(id)).owner !== owner.address) continue;
    await mined(game.connect(owner).withdraw([id]));
    alive.push(id);
  }
  say(`Withdrawn alive: ${alive.join(", ")}.`);
  return alive;
}

async function sizes(): Promise<string> {
  const each = venueNames.map(async (name, venue) => `${name} ${await stadium.venueSize(venue)}`);
  return (await Promise.all(each)).join(", ");
}

async function lockAndDraw(): Promise<bigint> {
  const day = await lockDay(session);
  // The story goes on between the draw and the settlement, which this would otherwise take too.
  await advanceDay(session, { day, settle: false });
  say(`Locked and drawn: ${await sizes()}.`);
  const { report } = await verify(rpc, { address: deployment.addresses.stadium, day });
  if (report.verdict !== "verified") throw new Error(`Day ${day} is not verified: ${report.reason ?? ""}`);
  say(`Day ${day} is verified, in all ${report.draws.length} venues.`);
  return day;
}

async function settleAndReopen(day: bigint): Promise<void> {
  const before = session.sent.length;
  await advanceDay(session, { day });
  say(`The day is settled in ${session.sent.length - before} transactions, as the keeper would settle it.`);
  for (const [venue, name] of venueNames.entries()) {
    const verb = venue === PIT ? "burns" : "beats";
    const fought = await game.queryFilter(game.filters.Fought(day, venue));
    const results = fought.map(({ args }) => `${args.winner} ${verb} ${args.loser}`);
    const { bye } = await readResult(deployment, day, venue);
    if (bye !== null) results.push(`${bye} has the bye`);
    say(`  ${name}: ${results.join(", ")}`);
  }
  say(`The Stadium reopens for day ${await reopenDay(session)}: ${await sizes()}.`);
}
