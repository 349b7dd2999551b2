import { UnavailableError } from "../../core/errors.js";
import type { Deployment } from "../contracts.js";
import { LOW_GAS_CAP, readResult } from "../lists.js";
import { computePairing } from "../reader/pairing.js";
import type { Pairing } from "../rules/draw.js";
import { battleIdsOf } from "../rules/ids.js";
import { viewsOf } from "./views.js";

export interface Result extends Pairing<bigint> {
  battleIds: string[];
  /** Whether it was worked out here, and not by the Matchmaker. */
  computed: boolean;
}

/** A complete draw's result. Where the node allows a call too little gas for a replay, it is made here. */
export async function readOrComputeResult(deployment: Deployment, day: bigint, venue: number): Promise<Result> {
  try {
    const { matchups, bye } = await readResult(deployment, day, venue);
    const matches = matchups.map(({ playerOne, playerTwo }): [bigint, bigint] => [playerOne, playerTwo]);
    return { matches, bye, battleIds: matchups.map(({ battleId }) => battleId), computed: false };
  } catch (error) {
    if (!(error instanceof UnavailableError) || error.problem?.code !== LOW_GAS_CAP.code) throw error;
    const { matches, bye } = await computePairing(viewsOf(deployment), day, venue);
    return { matches, bye, battleIds: matches.map(battleIdsOf(day, venue)), computed: true };
  }
}
