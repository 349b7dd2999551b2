// Passing names round among the players would rearrange a drawn round, with no pair set by hand.
import { folded } from "../../core/text.js";
import type { Tournament } from "./tournament.js";

/** It decides verdicts, so it stays as it is, whatever else comes to find a player. */
function bare(name: string): string {
  return folded(name)
    .normalize("NFD")
    .replace(/[\p{M}\p{P}\s]/gu, "");
}

/** The first id or name that one player was given after another had given it up. */
export function nameHandedOver({ amendments }: Pick<Tournament, "amendments">): string | undefined {
  const givenUp = new Map<string, Set<number>>();
  for (const amendment of amendments) {
    if (amendment.kind !== "id" && amendment.kind !== "name") continue;
    const { player, from, to } = amendment;
    const [before, after] = [bare(from), bare(to)];
    if (before === after) continue;
    if ([...(givenUp.get(after) ?? [])].some((other) => other !== player)) return to;
    if (before !== "") givenUp.set(before, (givenUp.get(before) ?? new Set<number>()).add(player));
  }
  return undefined;
}
