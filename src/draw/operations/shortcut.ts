// Calls that take several steps in one transaction, and do all of them or none.
import { MAX_GAS } from "../../chain/gas-limits.js";
import { wasRefused } from "../../chain/reverts.js";
import type { Call } from "../../chain/send.js";
import type { Purpose } from "../../chain/sender.js";
import type { Session } from "./session.js";

/** With so much on offer only the gas budget decides, and one simulation tells. */
export const ALL_THE_WORK = MAX_GAS;

/** Says whether it was sent. Whatever refuses it holds up no other step, and is named when its own step comes. */
export async function tryShortcut(session: Session, purpose: Purpose, call: Call): Promise<boolean> {
  await session.budget();
  return session.sendIfItFits(purpose, call).catch((error: unknown) => {
    if (!wasRefused(error)) throw error;
    return false;
  });
}
