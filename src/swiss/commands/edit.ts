// The organiser's changes to an event's file. None of them needs a node.
import { existsSync } from "node:fs";
import path from "node:path";
import type { Context } from "../../command/context.js";
import type { Args } from "../../command/flags.js";
import { parse, parseCount, refuse, required } from "../../command/parse.js";
import { type Output, printNote } from "../../command/run.js";
import { counted } from "../../core/counts.js";
import { InputError } from "../../core/errors.js";
import { at } from "../../core/list.js";
import { refuseWrongChecksum } from "../../core/wallets.js";
import { readLimited } from "../../files/bytes.js";
import { MAX_FILE_BYTES } from "../../files/limits.js";
import { parseYesNo } from "../../files/roster/attributes.js";
import { wholeNumber } from "../../files/roster/numbers.js";
import { writeWhole } from "../../files/write.js";
import { type Entrants, parseEntrants } from "../files/entrants.js";
import { type EventFile, formatEventFile } from "../files/event-file.js";
import { withJoiners, withStatus } from "../rules/amend.js";
import { describeAmendments } from "../rules/describe.js";
import { fitsText } from "../rules/schema.js";
import { termsLine } from "../rules/tables.js";
import { MAX_RATING, nameOf, type Tournament, UNRATED } from "../rules/tournament.js";
import { changeEvent, findPlayer, readSource, requirePlayer } from "./source.js";
import { parseTerms, parseText } from "./terms.js";

export function refuseToReplace(file: string): void {
  if (existsSync(file))
    throw new InputError(
      `${file} exists, and is left as it is. Give a new name for the event's file, such as league.json.`,
    );
}

export async function createAction({ args }: Context, target = ""): Promise<Output> {
  if (args.roster === undefined)
    throw new InputError("Give the players with --roster: `swiss create EVENT.json --roster FILE`.");
  refuseToReplace(target);
  const source = (await readSource(args.roster, args)).file;
  const { players, rounds, terms: base } = source.tournament;
  const stem = path.parse(target).name.normalize("NFC");
  const terms = parseTerms(args, { ...base, title: base.title || (fitsText(stem) ? stem : "") });
  if ((terms.plannedRounds ?? Infinity) < rounds.length)
    throw new InputError(`The file has ${rounds.length} rounds already. Give --rounds that many or more.`);
  if (source.pending)
    throw new InputError(
      `Round ${source.pending.round} of that event is committed to drand. Run \`swiss pair\` on it first.`,
    );
  // A commitment binds the settings, so under others its round is only history.
  const isSame = JSON.stringify(terms) === JSON.stringify(base);
  const pairings = source.pairings.some(({ beacon }) => beacon) && !isSame ? [] : source.pairings;
  await writeWhole(
    target,
    formatEventFile({ ...source, chain: null, pairings, tournament: { ...source.tournament, terms } }),
  );

  const guests = players.filter(({ canHost }) => !canHost).length;
  return {
    json: () => ({ file: target, ...terms, players: players.length, rounds: rounds.length }),
    lines: () => [
      `Created ${target}: ${counted(players.length, "player")}${guests > 0 ? `, of whom ${guests} cannot host` : ", who can all host"}${rounds.length > 0 ? `, and ${counted(rounds.length, "round")} so far` : ""}.`,
      termsLine(terms),
      `Next: swiss pair ${target} --source drand, which players can check; or --word W; or, for a chain, swiss register ${target}`,
    ],
  };
}

/** What a change has added to the amendments, and where that leaves the chain. */
export function amendmentsOutput([before, after]: [EventFile, EventFile], unchanged: string[]): Output {
  const { tournament } = after;
  const amendments = tournament.amendments.slice(before.tournament.amendments.length);
  const told = describeAmendments(tournament, before.tournament.amendments.length);
  const isPending = after.chain !== null && told.length > 0;
  return {
    json: () => ({
      amendments: amendments.map((amendment, index) => ({
        ...amendment,
        ...("player" in amendment && { player: at(tournament.players, amendment.player).id }),
        detail: told[index],
      })),
    }),
    lines: () =>
      told.length === 0
        ? unchanged
        : [...told, ...(isPending ? ["That goes on the chain with the next `swiss pair` or `swiss publish`."] : [])],
  };
}

function parseHost(args: Args): boolean | undefined {
  return parse(args, "host", "yes or no", parseYesNo);
}

async function changeStatus(file: string, args: Args, status: Parameters<typeof withStatus>[2]): Promise<Output> {
  const [player, reason] = [required("player", args.player), parseText(args, "reason")];
  const change = await changeEvent(file, (event) => ({
    ...event,
    tournament: withStatus(event.tournament, requirePlayer(event.tournament, player), status, reason),
  }));
  return amendmentsOutput(change, ["That is so already. Nothing was changed."]);
}

export function withdrawAction({ args }: Context, file = ""): Promise<Output> {
  return changeStatus(file, args, { withdrawn: true });
}

export function hostAction({ args }: Context, file = ""): Promise<Output> {
  return changeStatus(file, args, { canHost: required("host", parseHost(args)) });
}

function joinOne(tournament: Tournament, args: Args, reason: string | undefined): Tournament {
  const typed = required("player", parseText(args, "player"));
  if (typed === "") throw new InputError("--player is empty. Give an id or a name.");
  refuseWrongChecksum(typed);
  const known = findPlayer(tournament, typed);
  if (known !== undefined) {
    const player = at(tournament.players, known);
    if (!player.withdrawn)
      throw new InputError(`${nameOf(player)} is in the event already. For a namesake, give another id, and --name.`);
    refuse(args, ["rating", "name"], "A player who comes back keeps the name and the rating.");
    return withStatus(tournament, known, { withdrawn: false, canHost: parseHost(args) }, reason);
  }
  const digits = wholeNumber(typed);
  const player = {
    id: digits === undefined ? typed : String(BigInt(digits)),
    name: parseText(args, "name") ?? "",
    rating: parseCount(args, "rating", 0, MAX_RATING) ?? UNRATED.rating,
    canHost: parseHost(args) ?? true,
    withdrawn: false,
  };
  return withJoiners(tournament, [player], reason);
}

function joinNewcomers(event: EventFile, { players, certainty }: Entrants, reason: string | undefined): EventFile {
  const known = new Set(event.tournament.players.map(({ id }) => id));
  const isNew = ({ id }: { id: string }): boolean => !known.has(id);
  return {
    ...event,
    tournament: withJoiners(event.tournament, players.filter(isNew), reason),
    certainty: [...event.certainty, ...certainty.filter(isNew)],
  };
}

export async function joinAction({ args }: Context, file = ""): Promise<Output> {
  const reason = parseText(args, "reason");
  if (args.roster === undefined)
    return amendmentsOutput(
      await changeEvent(file, (event) => ({ ...event, tournament: joinOne(event.tournament, args, reason) })),
      [],
    );
  refuse(args, ["player", "name", "rating", "host"], "The file says who joins.");
  const entrants = await parseEntrants(await readLimited(args.roster, MAX_FILE_BYTES), {
    ...args,
    fileName: args.roster,
    onNote: printNote,
  });
  return amendmentsOutput(await changeEvent(file, (event) => joinNewcomers(event, entrants, reason)), [
    "Everybody in that file is in the event already.",
  ]);
}
