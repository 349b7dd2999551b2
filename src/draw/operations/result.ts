import { UnavailableError } from "../../core/errors.js";
import { type Deployment, settingsOf } from "../contracts.js";
import { LOW_GAS_CAP, readLockedPlayers, readResult } from "../lists.js";
import { drawApart } from "../rules/apart.js";
import type { Pairing } from "../rules/draw.js";
import { battleIdsOf } from "../rules/ids.js";
import { readFrozenOwners } from "./frozen-owners.js";

export interface Result extends Pairing<bigint> {
  battleIds: string[];
  /** Whether it was worked out here, and not by the Matchmaker. */
  computed: boolean;
}

async function computeResult(deployment: Deployment, day: bigint, venue: number): Promise<Result> {
  const players = await readLockedPlayers(deployment, day, venue);
  const owners = await readFrozenOwners(deployment, day, venue);
  const { value: word } = await deployment.matchmaker.wordOf(day, venue);
  const groups = players.map((_, position) => owners[position]);
  const { matches, bye } = drawApart(players, groups, word, (await settingsOf(deployment, day)).rule);
  return { matches, bye, battleIds: matches.map(battleIdsOf(day, venue)), computed: true };
}

/** A complete draw's result. Where the node allows a call too little gas for a replay, it is made here. */
export async function readOrComputeResult(deployment: Deployment, day: bigint, venue: number): Promise<Result> {
  try {
    const { matchups, bye } = await readResult(deployment, day, venue);
    const matches = matchups.map(({ playerOne, playerTwo }): [bigint, bigint] => [playerOne, playerTwo]);
    return { matches, bye, battleIds: matchups.map(({ battleId }) => battleId), computed: false };
  } catch (error) {
    if (!(error instanceof UnavailableError) || error.problem?.code !== LOW_GAS_CAP.code) throw error;
    return computeResult(deployment, day, venue);
  }
}
