import { checkCommand } from "../../book/commands/parse.js";
import type { Forms } from "../../command/deliver.js";
import { table } from "../../command/table.js";
import { counted } from "../../core/counts.js";
import { at } from "../../core/list.js";
import { formatTime } from "../../core/time.js";
import { addressesOf, shownId } from "../../core/wallets.js";
import { toCsv } from "../../files/csv.js";
import { toHtml } from "../../files/html.js";
import { labelOf, timeOfRound } from "../../randomness/drand/rules/networks.js";
import type { EventFile } from "../files/event-file.js";
import { describeResult, openMatches } from "../rules/amend.js";
import { byesOf, playersDue } from "../rules/arrangements.js";
import { cardsOf, HUNDREDTHS, totalOf } from "../rules/cards.js";
import { describeInterventions } from "../rules/describe.js";
import { isSetByOrganiser, SET_BY_THE_ORGANISER } from "../rules/interventions.js";
import { whyPairedAs } from "../rules/pair.js";
import type { Glicko } from "../rules/ratings.js";
import { rewound } from "../rules/rewind.js";
import { BYE_TITLES } from "../rules/tables.js";
import { nameOf, type Player, type Round, type Tournament } from "../rules/tournament.js";
import { asPaired } from "../rules/undo.js";

type Sheet = Forms<"csv" | "html">;

export function titled({ terms }: Tournament, subject: string): string {
  return terms.title === "" ? subject.replace(/^./, (first) => first.toUpperCase()) : `${terms.title}: ${subject}`;
}

export function sheet(title: string, rows: () => string[][], footnotes: string[]): Pick<Sheet, "lines" | "html"> {
  return {
    lines: () => [title, "", ...table(rows()), ...(footnotes.length > 0 ? ["", ...footnotes] : [])],
    html: () => toHtml(title, rows(), footnotes),
  };
}

/** The sheet that `swiss result --from` reads back. */
export function resultsCsv(tournament: Tournament, numbers: readonly number[]): string {
  const { players, rounds } = tournament;
  const hasNames = players.some(({ name }) => name !== "");
  const cells = (player: Player | undefined): string[] => [
    shownId(player?.id ?? ""),
    ...(hasNames ? [player?.name ?? ""] : []),
  ];
  const rows = numbers.flatMap((round) => {
    const [{ matches }, byes] = [at(rounds, round - 1), byesOf(tournament, round)];
    return [
      ...matches.map(({ home, away, result }, match) => [
        String(round),
        String(match + 1),
        ...cells(players[home]),
        ...cells(players[away]),
        result ?? "",
      ]),
      ...byes.map(({ player }) => [String(round), "bye", ...cells(players[player]), ...cells(undefined), ""]),
    ];
  });
  const titles = (side: string): string[] => (hasNames ? [side, `${side}_name`] : [side]);
  return toCsv(["round", "match", ...titles("home"), ...titles("away"), "result"], rows);
}

function sourceOfWord({ chain, pairings, tournament }: EventFile, round: number): string[] {
  const pairing = pairings.findLast((each) => each.round === round);
  if (pairing === undefined) return [];
  const fellBack = pairing.system === tournament.terms.system ? [] : [whyPairedAs(pairing.system)];
  if (pairing.beacon) {
    const { network, round: ofDrand, fingerprint } = pairing.beacon;
    return [
      ...fellBack,
      `The word came from round ${ofDrand} of ${labelOf(network)}${network === "local" ? ", whose key is public" : ""}. The fingerprint is ${fingerprint}, and counts if you saw it before ${formatTime(timeOfRound(ofDrand))}.`,
    ];
  }
  return [
    ...fellBack,
    pairing.proven && chain !== null
      ? `The word ${pairing.word} came from chain ${chain.chainId}. Check it: ${checkCommand(chain.book, chain.event)}`
      : `Paired offline. The word ${pairing.word} is UNPROVEN: whoever chose it could have tried others.`,
  ];
}

/** A name that was mended after the word could be somebody else's. */
function formerNames({ tournament, pairings }: EventFile, round: number): string[] {
  const since = pairings.findLast((each) => each.round === round)?.amendments ?? Infinity;
  const renamed = new Map<number, string>();
  for (const each of tournament.amendments.slice(since))
    if ((each.kind === "id" || each.kind === "name") && each.from !== "" && !renamed.has(each.player))
      renamed.set(each.player, `${nameOf(at(tournament.players, each.player))} as ${each.from}`);
  return renamed.size === 0 ? [] : [`Paired under an earlier name: ${[...renamed.values()].join("; ")}.`];
}

/** A round robin's table leaves out the opponent of somebody who is not there. */
function withoutOpponent({ tournament, pairings }: EventFile, round: number): string[] {
  const pairing = pairings.findLast((each) => each.round === round);
  if (!pairing?.system.endsWith("round-robin")) return [];
  const seated = new Set([
    ...at(tournament.rounds, round - 1).matches.flatMap(({ home, away }) => [home, away]),
    ...byesOf(tournament, round).map(({ player }) => player),
  ]);
  const names = playersDue(rewound(tournament, pairing))
    .filter((player) => !seated.has(player))
    .map((player) => nameOf(at(tournament.players, player)));
  return names.length === 0 ? [] : [`No match, since their opponent is away: ${names.join("; ")}.`];
}

/** What every sheet of a round says of where it came from. */
export function provenance(file: EventFile, round: number): string[] {
  return [
    ...describeInterventions(file.tournament, round),
    ...formerNames(file, round),
    ...withoutOpponent(file, round),
    ...sourceOfWord(file, round),
  ];
}

/** What the words gave, where the organiser has overruled them. */
function interventionsJson(tournament: Tournament, round: number, idOf: (player: number) => string): object {
  if (!isSetByOrganiser(tournament, round)) return { setByOrganiser: false };
  const seating = (matches: readonly number[][], byes: Round["byes"]): object => ({
    matches: matches.map((match) => match.map(idOf)),
    bye: byes.filter(({ kind }) => kind === "paired").map(({ player }) => idOf(player))[0] ?? null,
  });
  const { matches, byes } = asPaired(tournament, round);
  return {
    setByOrganiser: true,
    asPaired: seating(
      matches.map(({ home, away }) => [home, away]),
      byes,
    ),
    takenBack: tournament.amendments.flatMap((each) =>
      each.kind === "take-back" && each.round === round ? seating(each.matches, each.byes) : [],
    ),
  };
}

export function roundForms(file: EventFile, round: number): Sheet {
  const { tournament } = file;
  const { players, rounds } = tournament;
  const [{ matches }, byes] = [at(rounds, round - 1), byesOf(tournament, round)];
  const pairing = file.pairings.findLast((each) => each.round === round);
  const footnotes = provenance(file, round);
  const idOf = (player: number): string => at(players, player).id;
  const rows = (): string[][] => {
    // The points that the round was paired on, whatever has been corrected since.
    const then = pairing ? rewound(tournament, pairing) : { ...tournament, rounds: rounds.slice(0, round - 1) };
    const cards = cardsOf({ ...then, players });
    const cells = (player: number): string[] => [
      nameOf(at(players, player)),
      String(totalOf(at(cards, player)) / HUNDREDTHS),
    ];
    return [
      ["Match", "Home", "Points", "Away", "Points", "Result"],
      ...matches.map((match, index) => [
        String(index + 1),
        ...cells(match.home),
        ...cells(match.away),
        describeResult(tournament, match),
      ]),
      ...byes.map(({ player, kind }) => [BYE_TITLES[kind], ...cells(player), "", "", ""]),
    ];
  };
  return {
    ...sheet(
      titled(tournament, `round ${round}${isSetByOrganiser(tournament, round) ? `, ${SET_BY_THE_ORGANISER}` : ""}`),
      rows,
      footnotes,
    ),
    csv: () => resultsCsv(tournament, [round]),
    footnotes,
    json: () => ({
      round,
      system: pairing?.system ?? null,
      word: pairing?.word ?? null,
      wordProven: pairing?.proven ?? false,
      beacon: pairing?.beacon,
      matches: matches.map(({ home, away }) => [idOf(home), idOf(away)]),
      bye: byes.filter(({ kind }) => kind === "paired").map(({ player }) => idOf(player))[0] ?? null,
      grantedByes: byes.flatMap(({ player, kind }) => (kind === "paired" ? [] : { id: idOf(player), grant: kind })),
      results: matches.map(({ result }) => result),
      ...interventionsJson(tournament, round, idOf),
      names: Object.fromEntries(players.filter(({ name }) => name !== "").map(({ id, name }) => [id, name])),
      ...addressesOf(players.map(({ id }) => id)),
      notes: footnotes,
    }),
  };
}

export function openLine(tournament: Tournament): string[] {
  const { length } = openMatches(tournament);
  return length === 0 ? [] : [`${counted(length, "match has", "matches have")} no result yet.`];
}

/** Its CSV is the roster of the next event. */
export function ratingForms(tournament: Tournament, ratings: readonly Glicko[]): Sheet {
  const rated = tournament.players.map((player, index) => ({ player, ...at(ratings, index) }));
  const figures = ({ rating, deviation, volatility }: Glicko): string[] => [
    String(Math.round(rating)),
    deviation.toFixed(2),
    volatility.toFixed(6),
  ];
  const rows = (): string[][] => [
    ["Player", "Before", "After", "Deviation", "Volatility"],
    ...rated
      .toSorted((one, other) => other.rating - one.rating)
      .map((each) => [nameOf(each.player), String(each.player.rating), ...figures(each)]),
  ];
  const isNamed =
    tournament.players.every(({ name }) => name === "") && tournament.players.some(({ id }) => !/^\d+$/.test(id));
  const identity = ({ id, name }: Player): string[] => (isNamed ? [id] : [shownId(id), name]);
  return {
    ...sheet(titled(tournament, "Glicko-2 ratings"), rows, openLine(tournament)),
    csv: () =>
      toCsv(
        [...(isNamed ? ["name"] : ["id", "name"]), "rating", "deviation", "volatility", "host"],
        rated.map((each) => [...identity(each.player), ...figures(each), each.player.canHost ? "yes" : "no"]),
      ),
    json: () => ({
      ratings: rated.map(({ player: { id, name, rating: before }, ...after }) => ({ id, name, before, ...after })),
      ...addressesOf(tournament.players.map(({ id }) => id)),
    }),
  };
}
