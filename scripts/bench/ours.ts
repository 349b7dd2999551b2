// Days played through the operations that the commands use, and what their receipts say.
import { toBeHex } from "ethers";
import { advanceDay, deploy } from "../../src/battles/operations/with-draw.js";
import { ask } from "../../src/chain/rpc.js";
import { type Account, send } from "../../src/chain/send.js";
import { Sender } from "../../src/chain/sender.js";
import { sum } from "../../src/core/list.js";
import { hashText } from "../../src/core/words.js";
import { type Deployment, stadiumAbi } from "../../src/draw/contracts.js";
import { lockAndRequest, reopenDay, requestWord } from "../../src/draw/operations/day.js";
import type { DeployOptions } from "../../src/draw/operations/deploy.js";
import { enroll, finishImport } from "../../src/draw/operations/enroll.js";
import { Session } from "../../src/draw/operations/session.js";
import { deployLocalOracle } from "../../src/randomness/chainlink/operations/local.js";
import { coordinatorAt } from "../../src/randomness/chainlink/operations/terms.js";
import { keyHashOf } from "../../src/randomness/chainlink/vrf/proof.js";
import { publicKeyOf } from "../../src/randomness/chainlink/vrf/prove.js";
import { verify } from "../../src/registry/protocols.js";
import { deliverWord } from "../support/chosen-word.js";
import { withoutEstimates } from "../support/no-estimates.js";
import { type Day, idsOf, OWNERS } from "./cases.js";
import { deployBenchContract } from "./solidity.js";

/** Which slots a draw in storage touches depends on its word, so every run takes the same. */
export const WORD = hashText("drawproof benchmark");

/** Few enough for one transaction under either price list. */
const MINTS_A_TRANSACTION = 200;

export type Deploy = (account: Account, options: DeployOptions) => Promise<Deployment>;

export type DayCost = Record<
  /** Lock, freeze, request and draw; and the last of these alone. */
  "gas" | "draw" | "transactions" | "largestTransaction" | "reopen",
  number
>;

/** Under a key that the local oracle does not answer for, so that the word can be chosen. */
async function deployForChosenWords(account: Account, options: DeployOptions, build: Deploy): Promise<Deployment> {
  const oracle = await deployLocalOracle(account);
  const key = publicKeyOf(1n);
  await send(
    account,
    await coordinatorAt(account.rpc, oracle.coordinator).registerProvingKey.populateTransaction(key, 1),
  );
  return build(account, { ...options, oracle: { ...oracle, keyHash: keyHashOf(key) } });
}

async function deployToken(account: Account, ids: bigint[], ownerOf: (id: bigint) => string): Promise<string> {
  const [token, sender] = [await deployBenchContract(account, "PlainToken"), await Sender.of(account)];
  for (let start = 0; start < ids.length; start += MINTS_A_TRANSACTION) {
    const batch = ids.slice(start, start + MINTS_A_TRANSACTION);
    await sender.send("enroll", token.call("mint", batch.map(ownerOf), batch));
  }
  return token.address;
}

/** Returns the gas of it. Packing large ids is part of enrolling them, so the first day costs what later days do. */
async function enrollAll(
  account: Account,
  deployment: Deployment,
  ids: readonly bigint[],
  venueOf: (id: bigint, index: number) => number,
): Promise<number> {
  const session = await Session.open(deployment, account);
  const entries = ids.map((id, index) => ({ player: String(id), venue: String(venueOf(id, index)), line: index + 1 }));
  await enroll(session, { kind: "ids", entries });
  await finishImport(session);
  return sum(session.gasUsed("enroll", "pack"));
}

/** Plays the open day to its reopening, and refuses to report the cost of a draw that does not replay. */
async function playDay(account: Account, deployment: Deployment, gasBudget?: number): Promise<DayCost> {
  const session = await Session.open(deployment, account, { gasBudget });
  await ask(account.rpc, "evm_increaseTime", 1);
  await ask(account.rpc, "evm_mine");
  const day = await lockAndRequest(session);
  for (const venue of deployment.venueNames.keys()) {
    await requestWord(session, day, venue);
    await deliverWord(deployment, day, venue, WORD);
  }
  await advanceDay(session, { day });

  const { report } = await verify(account.rpc, { address: deployment.addresses.stadium, day });
  // A chosen word has no proof, so the replay is the link to ask.
  const replayed = report.draws.filter(({ checks }) =>
    checks.some(({ name, status }) => name === "replay" && status === "passed"),
  );
  if (replayed.length !== deployment.venueNames.length)
    throw new Error(`A benchmark's draw is wrong: ${report.reason ?? ""}`);
  await reopenDay(session);

  const transactions = session.gasUsed("lock", "freeze", "request", "draw");
  return {
    gas: sum(transactions),
    draw: sum(session.gasUsed("draw")),
    transactions: transactions.length,
    largestTransaction: Math.max(...transactions),
    reopen: sum(session.gasUsed("reopen")),
  };
}

/** Only the day itself pays for the node's estimates, since they size its steps. */
export async function measureDay(
  account: Account,
  day: Day,
  build: Deploy = deploy,
): Promise<{ deployment: Deployment; cost: DayCost & { enrolment: number } }> {
  const { size, venues = 1, level, order, apart } = day;
  const [quick, ids] = [withoutEstimates(account), idsOf(day)];
  const token = apart && (await deployToken(quick, ids, (id) => toBeHex(OWNERS[apart](Number(id)), 20)));
  const options = { level, order, token, apart: apart && "owner", venueNames: Array<string>(venues).fill("") };
  const deployment = await deployForChosenWords(quick, options, build);
  const enrolment = await enrollAll(quick, deployment, ids, (_, index) => Math.floor(index / size));
  return { deployment, cost: { enrolment, ...(await playDay(account, deployment, day.gasBudget)) } };
}

export const GAME: Day = { size: 2_500, venues: 4, level: "matches" };

/** The second day of a game's tokens, after their owners have moved every twentieth, one at a time. `move` is the mean. */
export async function measureGameDay(account: Account): Promise<DayCost & { move: number }> {
  const [, address = ""] = await ask<string[]>(account.rpc, "eth_accounts");
  const [quick, ids] = [withoutEstimates(account), idsOf(GAME)];
  const token = await deployToken(quick, ids, () => address);
  const deployment = await deployForChosenWords(quick, { token, venueNames: ["", "", "", ""] }, deploy);
  const venueOf = (id: bigint): number => Number(hashText(String(id)) % 4n);
  await enrollAll(quick, deployment, ids, venueOf);
  await playDay(quick, deployment);

  const moves: number[] = [];
  for (const id of ids.filter((each) => each % 20n === 0n)) {
    const data = stadiumAbi.encodeFunctionData("move", [(venueOf(id) + 1) % 4, [id]]);
    moves.push((await send({ rpc: quick.rpc, address }, { to: deployment.addresses.stadium, data })).gasUsed);
  }
  return { ...(await playDay(account, deployment)), move: Math.round(sum(moves) / moves.length) };
}
