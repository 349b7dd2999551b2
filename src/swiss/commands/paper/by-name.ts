// A round's pairings for the wall, where each player looks for their own name.
import type { Forms } from "../../../command/deliver.js";
import { at } from "../../../core/list.js";
import { addressesOf, shownId } from "../../../core/wallets.js";
import { toCsv } from "../../../files/csv.js";
import { pageOf } from "../../../files/html.js";
import type { EventFile } from "../../files/event-file.js";
import { byesOf } from "../../rules/arrangements.js";
import { cardsOf, HUNDREDTHS, totalOf } from "../../rules/cards.js";
import { rewound } from "../../rules/rewind.js";
import { BYE_TITLES } from "../../rules/tables.js";
import { nameOf, type Player } from "../../rules/tournament.js";
import { provenance, sheet, titled } from "../print.js";
import { type Column, labelOf, markOf, nameHtml, PAPER_STYLE, tableHtml } from "./page.js";

interface Line {
  player: Player;
  /** Those that the round was paired on. */
  points: number;
  seat: { match: number; side: "home" | "away" | null; opponent: Player } | null;
  /** Why there is no match, or empty. */
  note: string;
}

const SIDE_TITLES = { home: "Home", away: "Away" };

const STYLE = `${PAPER_STYLE}
th, td { padding: 1.1mm 2mm }
td.who, td.match { font-weight: bold }
td.match { font-size: 1.15em; line-height: 1 }
.name { width: 42% }
.side { white-space: nowrap }`;

function linesOf({ tournament, pairings }: EventFile, round: number): Line[] {
  const { players, rounds, terms } = tournament;
  const pairing = pairings.findLast((each) => each.round === round);
  const then = pairing ? rewound(tournament, pairing) : { ...tournament, rounds: rounds.slice(0, round - 1) };
  const cards = cardsOf({ ...then, players });
  const lines = players.map((player, index): Line => {
    const note = then.players[index]?.withdrawn ? "Withdrawn" : "Not paired";
    return { player, points: totalOf(at(cards, index)) / HUNDREDTHS, seat: null, note };
  });
  for (const [index, { home, away, result }] of at(rounds, round - 1).matches.entries()) {
    for (const [side, player, opponent] of [["home", home, away] as const, ["away", away, home] as const]) {
      const seat = { match: index + 1, side: terms.sides === false ? null : side, opponent: at(players, opponent) };
      Object.assign(at(lines, player), result === "cancelled" ? { note: "Match cancelled" } : { seat, note: "" });
    }
  }
  for (const { player, kind } of byesOf(tournament, round)) at(lines, player).note = BYE_TITLES[kind];
  const alphabet = new Intl.Collator("en", { numeric: true });
  // O'Brien belongs among the names in Ob.
  const sortName = ({ player }: Line): string => labelOf(player).replace(/['’ʼ]/g, "");
  return lines.sort((one, other) => alphabet.compare(sortName(one), sortName(other)));
}

const matchOf = ({ seat }: Line): string => String(seat?.match ?? "");
const sideOf = ({ seat }: Line): string => (seat?.side ? SIDE_TITLES[seat.side] : "");

export function byNameForms(file: EventFile, round: number): Forms<"csv" | "html"> {
  const { tournament } = file;
  const [lines, footnotes] = [linesOf(file, round), provenance(file, round)];
  const title = titled(tournament, `round ${round} by name${markOf(tournament, round)}`);
  const ifSides = <Item>(item: Item): Item[] => (tournament.terms.sides === false ? [] : [item]);
  const rows = (): string[][] => [
    ["Player", "Points", "Match", ...ifSides("Side"), "Opponent"],
    ...lines.map((line) => [
      ...[nameOf(line.player), String(line.points), matchOf(line), ...ifSides(sideOf(line))],
      line.seat ? nameOf(line.seat.opponent) : line.note,
    ]),
  ];
  const columns: Column<Line>[] = [
    { head: "Player", kind: "name who", cell: ({ player }) => nameHtml(player) },
    { head: "Points", kind: "centre", cell: ({ points }) => String(points) },
    { head: "Match", kind: "centre match", cell: (line) => matchOf(line) || "–" },
    ...ifSides({ head: "Side", kind: "side", cell: sideOf }),
    { head: "Opponent", kind: "name", cell: ({ seat, note }) => (seat ? nameHtml(seat.opponent) : `<i>${note}</i>`) },
  ];
  const identity = (player?: Player): string[] => (player ? [shownId(player.id), labelOf(player)] : ["", ""]);
  return {
    lines: sheet(title, rows, footnotes).lines,
    html: () => pageOf(title, { style: STYLE, body: tableHtml(title, columns, lines, footnotes) }, []),
    csv: () =>
      toCsv(
        ["round", "id", "name", "points", "match", "side", "opponent", "opponent_name", "note"],
        lines.map((line) => [
          ...[String(round), ...identity(line.player), String(line.points), matchOf(line), line.seat?.side ?? ""],
          ...[...identity(line.seat?.opponent), line.note],
        ]),
      ),
    footnotes,
    json: () => ({
      round,
      setByOrganiser: markOf(tournament, round) !== "",
      players: lines.map(({ player: { id, name }, points, seat, note }) => ({
        ...{ id, name, points, match: seat?.match ?? null, side: seat?.side ?? null },
        ...{ opponent: seat?.opponent.id ?? null, note },
      })),
      ...addressesOf(tournament.players.map(({ id }) => id)),
      notes: footnotes,
    }),
  };
}
