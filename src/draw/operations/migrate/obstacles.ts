// Finds the players who cannot go along before anything is sent, since one of them would fail a whole batch.
import { ZeroAddress } from "ethers";
import { ifSupported, reader } from "../../../chain/reader.js";
import { IOwners__factory } from "../../../generated/factories/contracts/interfaces/IOwners__factory.js";
import { findRefusals } from "../gate.js";
import type { Session } from "../session.js";
import { planOf } from "./send.js";
import { type Difference, pendingOf, type Snapshot } from "./survey.js";

const TOKENS_AT_ONCE = 16;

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

/** Gives those who cannot arrive another reason than "pending". The gate is asked only if the operator `mayAct`. */
export async function screen(
  session: Session,
  differences: readonly Difference[],
  successor: Snapshot,
  mayAct: boolean,
): Promise<void> {
  const arriving = (): Difference[] => pendingOf(differences).filter(({ wanted }) => wanted !== null);
  const token = await session.deployment.stadium.token();
  if (token !== ZeroAddress) await markBurnt(session, token, arriving());
  if (!mayAct) return;
  const refusals = await findRefusals(session, planOf(arriving(), successor));
  const reasons = new Map(refusals.map(({ player, reason }) => [player, reason]));
  for (const player of arriving()) {
    const reason = reasons.get(String(player.id));
    if (reason !== undefined) [player.reason, player.detail] = ["refused", reason ?? undefined];
  }
}
