import { type Contract, contractOf, creatorIn } from "../../chain/creation/contract.js";
import { addressIn, findContract, immutableOf } from "../../chain/evidence/code.js";
import { getCode } from "../../chain/rpc.js";
import { UnavailableError } from "../../core/errors.js";
import { immutableOfStadium } from "../../draw/checks/code.js";
import type { Reading } from "../../draw/checks/game.js";
import type { BattlesEvidence } from "./schema.js";

export function contractsOfBattles({ arena, code, logs }: BattlesEvidence, near: number): Contract[] {
  const build = findContract("Arena", code.arena);
  if (build === undefined) return [];
  // Gladiators names no creator, and needs no proof: it has no storage, and each battle is played again.
  const creator = creatorIn(code.arena, build);
  const named = (name: "Gladiators" | "Signers", immutable: "rules" | "signers"): Contract[] => {
    const [address, isStateless] = [addressIn(code.arena, build, immutable), name === "Gladiators"];
    return contractOf(
      { name, address, code: code[immutable], creator, near, isStateless },
      findContract(name, code[immutable]),
    );
  };
  return [
    ...contractOf({ name: "Arena", address: arena, code: code.arena, near }, build, logs),
    ...named("Gladiators", "rules"),
    ...named("Signers", "signers"),
  ];
}

/** Whether an Arena asks for its word on the terms of the day's lock. The build that names its block brought that. */
export function keepsLockedTerms({ code }: Pick<BattlesEvidence, "code">): boolean {
  return "deployedIn" in (findContract("Arena", code.arena)?.immutables ?? {});
}

/** For a day on which, by the contracts' answers, there are no battles. A node that hid them would have the rest verified. */
export async function expectNoBattles({ rpc, deployment, origin }: Reading, day: bigint): Promise<void> {
  const game = deployment.addresses.arena ?? immutableOfStadium(origin.code, "game");
  if (game === undefined || BigInt(game) === 0n) return;
  const code = await getCode(rpc, game, origin.block.number);
  const build = findContract("Arena", code);
  if (build === undefined) return;
  const immutable = (name: string): bigint => BigInt(immutableOf(code, build, name));
  if (immutable("stadium") === BigInt(origin.stadium) && day >= immutable("firstDay"))
    throw new UnavailableError("The day has battles by the Arena's code, and none by the node's answers.");
}
