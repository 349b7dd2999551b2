import type { Args } from "../../command/flags.js";
import { counted } from "../../core/counts.js";
import { InputError } from "../../core/errors.js";
import { describeMatch, openMatches } from "../rules/amend.js";
import { playersDue } from "../rules/arrangements.js";
import { hasHadItsRounds, type Tournament } from "../rules/tournament.js";

const MATCHES_NAMED = 3;

/** Whether the next round may be paired. */
export function checkReady(tournament: Tournament, args: Args): void {
  const { rounds } = tournament;
  if (hasHadItsRounds(tournament))
    throw new InputError(
      `The event has had its ${counted(rounds.length, "round")}. \`swiss standings\` shows how it ended.`,
    );
  const present = playersDue(tournament).length;
  if (present < 2)
    throw new InputError(`There ${present === 1 ? "is one player" : "are no players"} to pair. A round needs two.`);
  const open = openMatches(tournament);
  if (open.length === 0 || args.leaveOpen) return;
  if (rounds.at(-1)?.matches.every(({ result }) => result === null))
    throw new InputError(
      `Round ${rounds.length} is paired, and has no result yet. \`swiss pairings\` shows it again, and \`swiss result\` enters its results.`,
    );
  const named = open.slice(0, MATCHES_NAMED).map(({ round, match }) => describeMatch(tournament, round, match));
  throw new InputError(
    `${counted(open.length, "match has", "matches have")} no result: ${named.join(", ")}${open.length > named.length ? ", …" : ""}. ` +
      "Enter results with `swiss result`, or pair without those points by adding --leave-open.",
  );
}
