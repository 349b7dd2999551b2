import type { Context } from "../../command/context.js";
import type { Args } from "../../command/flags.js";
import { parseCount, refuse } from "../../command/parse.js";
import { type Output, printNote } from "../../command/run.js";
import { counted } from "../../core/counts.js";
import { InputError } from "../../core/errors.js";
import { at } from "../../core/list.js";
import { readLimited } from "../../files/bytes.js";
import { MAX_FILE_BYTES } from "../../files/limits.js";
import { quoted } from "../../files/terminal.js";
import { mirrored, parseOwnResult, parseResult, RESULT_WORDS } from "../files/result-words.js";
import { objectionToCorrecting, parseResults } from "../files/results.js";
import { describeMatch, describeResult, openMatches, type ResultEntry, withResults } from "../rules/amend.js";
import { type Match, MAX_ENTRANTS, MAX_ROUNDS, nameOf, type Result, type Tournament } from "../rules/tournament.js";
import { amendmentsOutput } from "./amending.js";
import { tooLateFor } from "./pending.js";
import { changeEvent, requirePlayer } from "./source.js";
import { parseText } from "./terms.js";

const USAGE = "Give --winner PLAYER; or --result with --match N or --player PLAYER; or a sheet with --from FILE.";

/** `--round`, else the latest. */
export function chosenRound({ rounds }: Tournament, args: Args): number {
  const round = parseCount(args, "round", 1, MAX_ROUNDS) ?? rounds.length;
  if (rounds[round - 1] === undefined)
    throw new InputError(
      `${round === 0 ? "No round has" : `Round ${round} has not`} been paired yet. \`swiss pair\` pairs the next.`,
    );
  return round;
}

/** The event up to `--round`, else all of it. */
export function untilChosenRound(tournament: Tournament, args: Args): Tournament {
  if (args.round === undefined) return tournament;
  return { ...tournament, rounds: tournament.rounds.slice(0, chosenRound(tournament, args)) };
}

/** A result for a postponed match must not land on the player's latest one. */
function refuseDoubtfulRound({ players, rounds }: Tournament, player: number): void {
  const isOpen = ({ home, away, result }: Match): boolean => result === null && (home === player || away === player);
  const earlier = rounds.slice(0, -1).findIndex(({ matches }) => matches.some(isOpen));
  if (earlier !== -1)
    throw new InputError(
      `${nameOf(at(players, player))} also has no result in round ${earlier + 1}. Say which is meant, with --round.`,
    );
}

function typedEntry(tournament: Tournament, args: Args): ResultEntry {
  const round = chosenRound(tournament, args);
  const { matches } = at(tournament.rounds, round - 1);
  if (args.winner !== undefined) refuse(args, ["player", "result"], "--winner says it all.");
  const [who, text] = args.winner === undefined ? [args.player, args.result] : [args.winner, "win"];
  const player = who === undefined ? undefined : requirePlayer(tournament, who);
  if (player !== undefined && args.round === undefined) refuseDoubtfulRound(tournament, player);
  const given = parseCount(args, "match", 1, MAX_ENTRANTS);
  if (text === undefined || (player === undefined && given === undefined)) throw new InputError(USAGE);

  const match =
    player === undefined ? (given ?? 0) : matches.findIndex(({ home, away }) => home === player || away === player) + 1;
  if (player !== undefined && (match === 0 || match !== (given ?? match)))
    throw new InputError(
      `${nameOf(at(tournament.players, player))} has no ${given === undefined ? "match" : `part in match ${given}`} in round ${round}. Check --round.`,
    );
  if (match > matches.length)
    throw new InputError(`Round ${round} has ${counted(matches.length, "match", "matches")}. Check --match.`);

  if (/^none$/i.test(text)) return { round, match, result: null };
  if (/^postponed$/i.test(text))
    throw new InputError(
      "A postponed match gets its result later. To go on without it, give `swiss pair` --leave-open.",
    );
  const isAway = player !== undefined && at(matches, match - 1).away === player;
  const [own, told] = [player === undefined ? undefined : parseOwnResult(text), parseResult(text)];
  // From the away player's side, 1-0 could mean either.
  if (isAway && told !== undefined && told !== mirrored(told) && !/[a-z]{4}/i.test(text))
    throw new InputError(`That player was away, so ${quoted(text)} could mean either. Write win, loss or forfeit.`);
  const result: Result | undefined = own === undefined ? told : isAway ? mirrored(own) : own;
  if (result === undefined)
    throw new InputError(
      `--result ${quoted(text)} is not clear. Write ${RESULT_WORDS}. With --player: win, loss, draw or forfeit.`,
    );
  return { round, match, result };
}

async function sheetEntries(tournament: Tournament, args: Args, file: string): Promise<ResultEntry[]> {
  refuse(args, ["winner", "player", "match", "result"], "The sheet has the results.");
  const round = chosenRound(tournament, args);
  const entries = await parseResults(await readLimited(file, MAX_FILE_BYTES), tournament, {
    fileName: file,
    sheet: args.sheet,
    encoding: args.encoding,
    onNote: printNote,
    round: args.round === undefined ? undefined : round,
    refusesCorrections: !args.correct,
    onFault: args.json ? undefined : printNote,
  });
  if (entries.length === 0)
    throw new InputError(`${file} has no results yet. Fill in its column "result", and save it.`);
  return entries;
}

/** A correction stays in the record for good, so it must be meant. */
function refuseCorrection(tournament: Tournament, entry: ResultEntry): void {
  const objection = objectionToCorrecting(tournament, entry);
  if (objection !== undefined) throw new InputError(`Nothing was changed: ${objection}`);
}

export async function resultAction({ args }: Context, file = ""): Promise<Output> {
  const reason = parseText(args, "reason");
  let entries: ResultEntry[] = [];
  const change = await changeEvent(file, async (event) => {
    const { tournament } = event;
    entries =
      args.from === undefined ? [typedEntry(tournament, args)] : await sheetEntries(tournament, args, args.from);
    if (!args.correct && args.from === undefined) refuseCorrection(tournament, at(entries, 0));
    return { ...event, tournament: withResults(tournament, entries, reason) };
  });
  const [before, { tournament, pending }] = change;
  const open = openMatches(tournament).length;
  const isLate = pending !== undefined && open < openMatches(before.tournament).length;
  const amendments = amendmentsOutput(change, isLate ? [tooLateFor(pending)] : []);
  const told = ({ round, match }: ResultEntry): string =>
    `In ${describeMatch(tournament, round, match)}: ${describeResult(tournament, at(at(tournament.rounds, round - 1).matches, match - 1)) || "no result"}.`;
  return {
    json: () => ({ results: entries, open, ...amendments.json() }),
    lines: () => [
      entries.length === 1 ? told(at(entries, 0)) : `Read ${counted(entries.length, "result")}.`,
      ...amendments.lines(),
      open === 0 ? "Every match has its result." : `${counted(open, "match has", "matches have")} no result yet.`,
    ],
  };
}
