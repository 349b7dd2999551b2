import { existsSync } from "node:fs";
import path from "node:path";
import type { Context } from "../../command/context.js";
import type { Args } from "../../command/flags.js";
import { refuse } from "../../command/parse.js";
import type { Output } from "../../command/run.js";
import { counted } from "../../core/counts.js";
import { InputError } from "../../core/errors.js";
import { writeWhole } from "../../files/write.js";
import { type EventFile, formatEventFile } from "../files/event-file.js";
import { withPlannedRounds } from "../rules/arrange.js";
import { keptApartIn } from "../rules/arrangements.js";
import { planFault, roundsOfRoundRobin } from "../rules/plan.js";
import { beyondFirstRules, fitsText } from "../rules/schema.js";
import { termsLine } from "../rules/tables.js";
import { CURRENT_TERMS, SWISS_VERSION, type Terms } from "../rules/tournament.js";
import { parseUntil, withClubsApart } from "./arrange.js";
import { readSource, type Source } from "./source.js";
import { parseTerms } from "./terms.js";

export function refuseToReplace(file: string): void {
  if (existsSync(file))
    throw new InputError(
      `${file} exists, and is left as it is. Give a new name for the event's file, such as league.json.`,
    );
}

/** An event that is continued keeps its version of the rules, unless it is given terms that need the current one. */
function withNewTerms(file: EventFile, args: Args, title: string): EventFile {
  const { tournament, pairings } = file;
  const base = tournament.terms;
  const asked = parseTerms(args, { ...base, title: base.title || title });
  const isUpgraded = file.rules < SWISS_VERSION && beyondFirstRules({ ...tournament, terms: asked }) !== undefined;
  const terms = isUpgraded ? { ...CURRENT_TERMS, ...asked } : asked;
  // Amendments that tell of the number of rounds have to lead to the new one.
  const isAmended = tournament.amendments.some(({ kind }) => kind === "rounds");
  const history = isAmended ? withPlannedRounds(tournament, terms.plannedRounds) : tournament;
  // A commitment binds all the terms, and a word's round follows from some. Under others the round is only history.
  const deciding = (each: Terms): string =>
    JSON.stringify(pairings.some(({ beacon }) => beacon) ? each : { ...each, title: "", tieBreaks: [], edition: 0 });
  return {
    ...{ ...file, rules: isUpgraded ? SWISS_VERSION : file.rules, chain: null, tournament: { ...history, terms } },
    pairings: deciding(terms) === deciding(base) ? pairings : [],
  };
}

function eventOf(source: Source, args: Args, title: string): EventFile {
  const file = withNewTerms(source.file, args, title);
  const { terms, rounds } = file.tournament;
  if ((terms.plannedRounds ?? Infinity) < rounds.length)
    throw new InputError(`The file has ${rounds.length} rounds already. Give --rounds that many or more.`);
  if (file.pending)
    throw new InputError(
      `Round ${file.pending.round} of that event is committed to drand. Run \`swiss pair\` on it first.`,
    );
  if (source.kind !== "roster") refuse(args, ["apart"], "That file has no columns; `swiss apart` keeps players apart.");
  if (args.apart === undefined) refuse(args, ["until"], "--until says how long --apart holds.");
  return { ...file, tournament: withClubsApart(file.tournament, source.clubs ?? [], parseUntil(args)) };
}

export async function createAction({ args }: Context, target = ""): Promise<Output> {
  if (args.roster === undefined)
    throw new InputError("Give the players with --roster: `swiss create EVENT.json --roster FILE`.");
  refuseToReplace(target);
  const stem = path.parse(target).name.normalize("NFC");
  const file = eventOf(await readSource(args.roster, args), args, fitsText(stem) ? stem : "");
  await writeWhole(target, formatEventFile(file));

  const { tournament } = file;
  const { players, rounds, terms } = tournament;
  // Players may still join, so a plan that is too long is no reason to refuse.
  const [warning, tabled] = [planFault(tournament)?.message, roundsOfRoundRobin(terms.system, players.length)];
  const guests = players.filter(({ canHost }) => !canHost).length;
  const apart = keptApartIn(tournament, rounds.length + 1).length;
  return {
    json: () => ({
      file: target,
      ...terms,
      rules: file.rules,
      players: players.length,
      rounds: rounds.length,
      warning,
    }),
    lines: () => [
      `Created ${target}: ${counted(players.length, "player")}${guests > 0 ? `, of whom ${guests} cannot host` : ", who can all host"}${rounds.length > 0 ? `, and ${counted(rounds.length, "round")} so far` : ""}.`,
      termsLine(terms),
      ...(tabled === undefined ? [] : [`The round robin takes ${counted(tabled, "round")}.`]),
      ...(apart > 0 ? [`Kept apart: ${counted(apart, "club or pair", "clubs or pairs")}.`] : []),
      `Next: swiss pair ${target} --source drand, which players can check; or --word W; or, for a chain, swiss register ${target}`,
    ],
    note: warning,
  };
}
