// Finds the players who cannot go along before anything is sent, since one of them would fail a whole batch.
import { ZeroAddress } from "ethers";
import { ifSupported, reader } from "../../../chain/reader.js";
import { ContractError, isRevert, ranOutOfGas } from "../../../chain/reverts.js";
import { messageOf, RpcError } from "../../../chain/rpc.js";
import { IOwners__factory } from "../../../generated/factories/contracts/interfaces/IOwners__factory.js";
import { isSecondBuild } from "../../contracts.js";
import type { Session } from "../session.js";
import { type Difference, pendingOf } from "./survey.js";

const TOKENS_AT_ONCE = 16;
const PLAYERS_A_TRIAL = 128;

/** These say nothing about a player. */
const OF_THE_STADIUM = ["NotOpen", "NotOperatorOrGame", "NotTokenOwner"];

/** Marks the tokens that do not exist. As for the Stadium's `evict`, those are the ones whose `ownerOf` reverts. */
async function markBurnt(session: Session, token: string, players: readonly Difference[]): Promise<void> {
  const owners = IOwners__factory.connect(token, reader(session.deployment.rpc));
  for (let done = 0; done < players.length; done += TOKENS_AT_ONCE) {
    const part = players.slice(done, done + TOKENS_AT_ONCE);
    await Promise.all(
      part.map(async (player) => {
        if (((await ifSupported(owners.ownerOf(player.id))) ?? ZeroAddress) === ZeroAddress) player.reason = "burnt";
      }),
    );
    session.onProgress({ stage: "Looking for burnt tokens", done: done + part.length, total: players.length });
  }
}

/** Marks whom the gate refuses. It simulates the call itself, so the gate sees what it will see, and halves one that fails. */
async function markRefused(
  { deployment, onProgress }: Session,
  trial: { from: string; way: "enroll" | "move"; venue: number },
  players: readonly Difference[],
): Promise<void> {
  const sift = async (part: readonly Difference[]): Promise<void> => {
    // A gate is asked by id, so a name need not be bound for this.
    const ids = part.map(({ id }) => id);
    try {
      await deployment.stadium[trial.way].staticCall(trial.venue, ids, { from: trial.from });
    } catch (error) {
      const reverted = error instanceof ContractError || (error instanceof RpcError && error.revertData !== undefined);
      if (isRevert(error, OF_THE_STADIUM) || !(reverted || ranOutOfGas(error))) throw error;
      if (part.length > 1) {
        await sift(part.slice(0, part.length >> 1));
        await sift(part.slice(part.length >> 1));
      } else for (const player of part) [player.reason, player.detail] = ["refused", messageOf(error)];
    }
  };
  for (let done = 0; done < players.length; done += PLAYERS_A_TRIAL) {
    const part = players.slice(done, done + PLAYERS_A_TRIAL);
    await sift(part);
    onProgress({ stage: "Asking the gate", done: done + part.length, total: players.length });
  }
}

/** Gives those who cannot arrive another reason than "pending". The gate is asked only if the operator `mayAct`. */
export async function screen(session: Session, differences: readonly Difference[], mayAct: boolean): Promise<void> {
  const { stadium, venueNames } = session.deployment;
  const arriving = (): Difference[] => pendingOf(differences).filter(({ wanted }) => wanted !== null);
  const [token, from] = [await stadium.token(), await stadium.owner()];
  if (token !== ZeroAddress) await markBurnt(session, token, arriving());
  if (!mayAct || !isSecondBuild(session.deployment) || (await stadium.gate()) === ZeroAddress) return;
  for (const venue of venueNames.keys()) {
    const players = arriving().filter(({ wanted }) => wanted === venue);
    const [moving, joining] = [
      players.filter((each) => each.venue !== null),
      players.filter((each) => each.venue === null),
    ];
    await markRefused(session, { from, way: "move", venue }, moving);
    await markRefused(session, { from, way: "enroll", venue }, joining);
  }
}
