// Usage: tsx scripts/check-vectors.ts FOLDER
// Holds the product against expected values that were computed elsewhere: FOLDER/draws.json, and the words in
// FOLDER/chainlink-vrf-proofs.json.
import { deepStrictEqual, equal, ok } from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { readResult } from "../src/chain/lists.js";
import { firstAccount } from "../src/chain/send.js";
import { draw } from "../src/formats/draw/draw.js";
import type { Rule } from "../src/formats/draw/rolls.js";
import { startAnvil } from "../src/operate/anvil.js";
import { advanceDay, lockDay } from "../src/operate/day.js";
import { deploy } from "../src/operate/deploy.js";
import { idOfPlayer } from "../src/operate/enroll-plan.js";
import { enroll } from "../src/operate/enroll.js";
import { Session } from "../src/operate/session.js";
import { wordOf } from "../src/vrf/prove.js";
import { deliverWord } from "./support/chosen-word.js";

interface DrawVector {
  rule: Rule;
  word: string;
  roster: string[];
  matches: [string, string][];
  bye: string | null;
}

interface ProofVector {
  proof: { gamma: [string, string] };
  word: string;
}

function readVectors<Vector>(file: string): Vector[] {
  const vectors = JSON.parse(readFileSync(path.join(process.argv[2] ?? ".", file), "utf8")) as Vector[];
  ok(vectors.length > 0, `${file} is empty`);
  return vectors;
}

const chain = await startAnvil();
const account = await firstAccount(chain.rpc);
const draws = readVectors<DrawVector>("draws.json");

for (const [index, { rule, word, roster: players, matches, bye }] of draws.entries()) {
  deepStrictEqual(draw(players, BigInt(word), rule), { matches, bye }, `draw ${index} in TypeScript`);

  const kind = players.every((player) => /^\d+$/.test(player)) ? "ids" : "names";
  const deployment = await deploy(account, { rule });
  const session = await Session.open(deployment, account);
  await enroll(session, { kind, entries: players.map((player, line) => ({ player, line })) });
  const day = await lockDay(session);
  if (players.length > 0)
    await session.send("freeze", await deployment.stadium.freeze.populateTransaction(0, 5_000_000));
  await session.send("request", await deployment.matchmaker.requestWord.populateTransaction(day, 0));
  await deliverWord(deployment, day, 0, BigInt(word));
  await advanceDay(session, { day });

  const id = (player: string): bigint => idOfPlayer({ kind }, player);
  const result = await readResult(deployment, day, 0);
  const drawn = result.matchups.map(({ playerOne, playerTwo }) => [playerOne, playerTwo]);
  deepStrictEqual(
    drawn,
    matches.map((match) => match.map(id)),
    `draw ${index} in the contract`,
  );
  equal(result.bye, bye === null ? null : id(bye), `the bye of draw ${index} in the contract`);
}
chain.stop();

const proofs = readVectors<ProofVector>("chainlink-vrf-proofs.json");
for (const { proof, word } of proofs)
  equal(wordOf({ gamma: [BigInt(proof.gamma[0]), BigInt(proof.gamma[1])] }), BigInt(word));

console.log(
  `${draws.length} draws match in TypeScript and in the contract; ${proofs.length} proofs yield their words.`,
);
