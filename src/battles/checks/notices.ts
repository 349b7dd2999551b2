// What a player should know of an Arena, though it changes no verdict.
import { deployedInOf } from "../../chain/creation/contract.js";
import { findContract, immutableOf } from "../../chain/evidence/code.js";
import { immutableOfStadium } from "../../draw/checks/code.js";
import type { Evidence } from "../../draw/checks/schema.js";
import type { BattlesEvidence } from "./schema.js";

export interface BattleNotice {
  kind:
    "skipped venue" | "short window" | "own signers" | "late Arena" | "other Arena" | "changed terms" | "interim terms";
  detail: string;
}

const SHORT_WINDOW_SECONDS = 600;

/** Why somebody else than the players' own may sign for them, to follow the address of the Arena's signers. */
function doubtAbout(signers: string, { stadium, code }: Evidence, signersCode: string): string | undefined {
  const [token = "0", build] = [immutableOfStadium(code, "token"), findContract("Signers", signersCode)];
  if (signers === token) return undefined;
  if (build === undefined)
    return "which is neither the token nor a known Signers. Whoever controls it can move for anybody";
  const named = `0x${immutableOf(signersCode, build, "stadium").slice(-40)}`;
  if (named !== stadium)
    return `a Signers of ${named} and not of this Stadium. Whoever owns that chooses each player's first signer`;
  if (BigInt(token) === 0n) return undefined;
  return "and not by who owns their token. The operator chooses each player's first signer, and could choose itself";
}

function blockOfArena({ creations }: Evidence, { arena, code }: BattlesEvidence): number | undefined {
  const build = findContract("Arena", code.arena);
  return (build && deployedInOf(code.arena, build)) ?? creations?.find(({ address }) => address === arena)?.blockNumber;
}

/** `immutable` reads the Arena's code. */
export function* noticesOf(
  evidence: Evidence,
  battles: BattlesEvidence,
  skipped: readonly number[],
  immutable: (name: string) => string,
): Generator<BattleNotice> {
  const { code, draws } = evidence;
  for (const venue of skipped)
    yield {
      kind: "skipped venue",
      detail: `Venue ${venue} did not fight: no word had been requested for its draw by the time-out.`,
    };
  for (const step of ["commit", "reveal"]) {
    const seconds = Number(immutable(`${step}Window`));
    if (seconds < SHORT_WINDOW_SECONDS)
      yield {
        kind: "short window",
        detail: `Players have only ${seconds} s to ${step}, so one whom the relay leaves out can hardly post alone.`,
      };
  }
  const signers = `0x${immutable("signers").slice(-40)}`;
  const doubt = doubtAbout(signers, evidence, battles.code.signers);
  if (doubt) yield { kind: "own signers", detail: `Who signs for a player is decided by ${signers}, ${doubt}.` };
  const createdIn = blockOfArena(evidence, battles) ?? 0;
  if (draws.some(({ state }) => state.lockedIn < createdIn))
    yield {
      kind: "late Arena",
      detail: `The Arena was created in block ${createdIn}, after the day was locked. Whoever chose its rules and banks may have known the draw.`,
    };
  if (battles.arena !== immutableOfStadium(code, "game"))
    yield {
      kind: "other Arena",
      detail: `The Stadium does not name the Arena ${battles.arena}, and anybody can deploy one. Compare it with what the game published.`,
    };
}
