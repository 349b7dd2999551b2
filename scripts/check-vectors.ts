// Usage: tsx scripts/check-vectors.ts FOLDER
// Holds the product against expected values that were computed elsewhere: draws.json,
// drand-quicknet.json, chainlink-vrf-proofs.json, chainlink-vrf-v2_5-networks.json, fide-tiebreak-exercise-16p.* and glicko2-example.json in FOLDER.
import { deepStrictEqual, equal, ok } from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { advanceDay, lockDay, deploy } from "../src/battles/operations/with-draw.js";
import { startAnvil } from "../src/chain/anvil.js";
import { firstAccount } from "../src/chain/send.js";
import { readResult } from "../src/draw/lists.js";
import { enroll } from "../src/draw/operations/enroll.js";
import { Session } from "../src/draw/operations/session.js";
import { draw } from "../src/draw/rules/draw.js";
import { idOfPlayer } from "../src/draw/rules/ids.js";
import type { Rule } from "../src/draw/rules/rolls.js";
import { proofIn } from "../src/randomness/chainlink/files/proof.js";
import { parseProofJson } from "../src/randomness/files/proof-json.js";
import { NETWORKS } from "../src/randomness/chainlink/networks.js";
import { checkProof } from "../src/randomness/chainlink/vrf/check.js";
import { checkBeacons } from "./drand-vectors.js";
import { deliverWord } from "./support/chosen-word.js";
import { checkTieBreaks } from "./swiss-vectors.js";

interface DrawVector {
  rule: Rule;
  word: string;
  roster: string[];
  matches: [string, string][];
  bye: string | null;
}

interface NetworkVector {
  coordinator: string;
  keyHashesByGwei: Record<string, string>;
}

function readVectors<Vector>(file: string): Vector[] {
  const vectors = Object.values(
    JSON.parse(readFileSync(path.join(process.argv[2] ?? ".", file), "utf8")) as Record<string, Vector>,
  );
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
const beacons = await checkBeacons(process.argv[2] ?? ".", chain.rpc);
chain.stop();

const proofs = readVectors<object>("chainlink-vrf-proofs.json");
let altered = 0;
for (const json of proofs.map((vector) => JSON.stringify(vector))) {
  const { proof, blockHash, word } = proofIn(parseProofJson(json));
  equal(checkProof(proof, blockHash).word, word);
  // The last digit of each field in turn.
  for (const { index, 0: field } of json.matchAll(/(?<!"(?:word|keyHash)":)"(0x[0-9a-f]+|\d+)"/gi)) {
    const at = index + field.length - 2;
    const changed = proofIn(parseProofJson(json.slice(0, at) + (json[at] === "1" ? "2" : "1") + json.slice(at + 1)));
    equal(checkProof(changed.proof, changed.blockHash).valid, false, `${field} altered`);
    altered++;
  }
}
equal(altered, 14 * proofs.length);

const networks = readVectors<NetworkVector>("chainlink-vrf-v2_5-networks.json");
deepStrictEqual(
  new Set(Object.values(NETWORKS).map((network) => JSON.stringify([network?.coordinator, network?.lanes]))),
  new Set(networks.map((network) => JSON.stringify([network.coordinator, network.keyHashesByGwei]).toLowerCase())),
);

console.log(`${checkTieBreaks(process.argv[2] ?? ".")} tie-breaks match FIDE's exercise, and Glicko-2 its example.`);
console.log(`${beacons} beacons of quicknet pass in TypeScript and in the contract, and fail for the next round.`);
console.log(`${draws.length} draws match in TypeScript and in the contract.`);
console.log(
  `${proofs.length} proofs yield their words, and ${altered} altered ones fail. ${networks.length} networks match.`,
);
