// The doctor's findings about what the second build added. None of them stalls a day that the operator locks.
import { id as selectorOf, ZeroAddress } from "ethers";
import { type Diagnosed, type Finding, named } from "../../chain/diagnosis.js";
import { ifRefused, measure } from "../../chain/prices.js";
import type { Rpc } from "../../chain/rpc.js";
import type { Account } from "../../chain/send.js";
import { counted, withCommas } from "../../core/counts.js";
import { shownId } from "../../core/wallets.js";
import { hexWords } from "../../core/words.js";
import { type Deployment, isSecondBuild } from "../contracts.js";
import { readPlayersIn } from "../lists.js";
import { IMPORT_IS_OPEN } from "../reverts.js";
import { CLASSIC_IS_UNEVEN } from "../rules/apart.js";
import { RULES } from "../rules/rolls.js";
import { type ApartBy, describeApart, readApart } from "./apart.js";
import { readOrderAndOwners } from "./terms.js";

export type SettingsCheck = "order" | "apart" | "owners" | "gate" | "import";

/** What the Matchmaker gives each `ownerOf`. */
const OWNER_GAS = 100_000;
const AMPLE_GAS = 5_000_000;
const TRIES_WITH_AMPLE_GAS = 4;
const PLAYERS_TO_SAMPLE = 32;

/** The fractions of its multiples spread evenly, and fall in step with no size of a mint. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** Asks as the Matchmaker does, but in a call of its own, where every slot is cold. */
async function hasOwner(rpc: Rpc, source: string, id: bigint, gas: number): Promise<boolean> {
  const push = (value: bigint | number): string => `7f${hexWords([value])}`;
  // MSTORE the selector and the id; STATICCALL(gas, source, 0, 36, 64, 32); MLOAD the answer.
  const call = `${push(BigInt(selectorOf("ownerOf(uint256)").slice(0, 10)) << 224n)}600052${push(id)}600452`;
  const asking = `6020604060246000${push(BigInt(source))}${push(gas)}fa604051`;
  const [owner, answered] = await measure(rpc, call + asking, 2 * gas + 1_000_000);
  return answered === 1 && owner !== 0;
}

async function samplePlayers(deployment: Deployment): Promise<bigint[]> {
  const venues = [];
  for (const venue of deployment.venueNames.keys()) venues.push(await readPlayersIn(deployment, venue));
  const players = venues.flat();
  if (players.length <= PLAYERS_TO_SAMPLE) return players;
  const places = Array.from({ length: PLAYERS_TO_SAMPLE }, (_, turn) => ((turn * GOLDEN_RATIO) % 1) * players.length);
  return [...new Set(places.map(Math.floor))].map((place) => players[place] as bigint);
}

async function checkOwners(deployment: Deployment, { by, source }: ApartBy): Promise<Finding> {
  const { rpc } = deployment;
  const sample = await samplePlayers(deployment);
  if (sample.length === 0) return ["ok", "Nobody is enrolled yet."];
  const ownerless: bigint[] = [];
  for (const id of sample) if (!(await hasOwner(rpc, source, id, OWNER_GAS))) ownerless.push(id);
  const owned = sample.length - ownerless.length;
  const ofTheSample = `of ${counted(sample.length, "sampled player")}`;
  for (const id of ownerless.slice(0, TRIES_WITH_AMPLE_GAS)) {
    if (!(await hasOwner(rpc, source, id, AMPLE_GAS))) continue;
    return [
      "warning",
      `For ${ownerless.length} ${ofTheSample}, ownerOf names nobody within the ${withCommas(OWNER_GAS)} gas that a draw gives it, ` +
        `though for ${shownId(id)} it does with more. Such tokens may meet their owner's others. ` +
        "ERC721A needs that much far into a large mint, since it searches back to the mint's first id or the nearest transfer.",
    ];
  }
  const [what, remedy] =
    by === "group" ? ["a group", "Run `draw enroll FILE --apart COLUMN`."] : ["an owner", `Check ${source}.`];
  if (owned === 0) return ["warning", `None ${ofTheSample} has ${what}. ${remedy}`];
  return ["ok", `${owned} ${ofTheSample} ${owned === 1 ? "has" : "have"} ${what}.`];
}

async function checkImport({ stadium }: Deployment, account: Account | undefined): Promise<Finding> {
  return account?.address === (await stadium.owner())
    ? ["ok", "It is open, and your next `draw lock` or `draw advance` ends it for good."]
    : ["warning", IMPORT_IS_OPEN];
}

export async function diagnoseSettings(deployment: Deployment, account?: Account): Promise<Diagnosed<SettingsCheck>[]> {
  if (!isSecondBuild(deployment)) return [];
  const { stadium, matchmaker } = deployment;
  const [{ order }, apart] = [await readOrderAndOwners(deployment), await readApart(deployment)];
  const { rule } = await matchmaker.settings(await matchmaker.settingsVersion());
  const gate = await stadium.gate();
  const isUneven = apart !== null && RULES[Number(rule)] === "classic";
  const unasked: Finding = ["warning", "The node would not run the call that tries ownerOf. Try another node."];
  return [
    ...named({
      order: ["ok", order === "stored" ? "It is stored." : "It is recomputed from the word whenever it is read."],
      apart: isUneven ? ["warning", CLASSIC_IS_UNEVEN] : ["ok", `Kept apart: ${describeApart(apart)}.`],
    }),
    ...(apart ? named({ owners: await checkOwners(deployment, apart).catch(ifRefused(unasked)) }) : []),
    ...(gate === ZeroAddress ? [] : named({ gate: ["ok", `${gate} is asked before anybody enters a venue.`] })),
    ...((await stadium.status()).importing ? named({ import: await checkImport(deployment, account) }) : []),
  ];
}
