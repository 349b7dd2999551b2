// A bracket in words and rows.
import { counted } from "../../core/counts.js";
import type { Reveal, Table } from "../../core/format.js";
import { at, range } from "../../core/list.js";
import { entrantLabel, findEntrants, listing, lookAlikesAmong } from "../../one-off/rules/entrants.js";
import { type Chance, exactly, playerTable, shareOf, simulate } from "../../one-off/rules/odds.js";
import { drawBracket, numberClubs } from "./draw.js";
import { type Bracket, linesFor, type Slots } from "./input.js";

/** By entrant, from 1. */
export function seedsOf({ seeds }: Bracket): Map<number, number> {
  return new Map(seeds.map((entrant, rank) => [entrant, rank + 1]));
}

export const { entrants, entry } = listing((bracket: Bracket) => {
  const [seedOf, { seeds, clubs }] = [seedsOf(bracket), bracket];
  return {
    header: [...(seeds.length > 0 ? ["Seed"] : []), ...(clubs ? ["Kept apart by"] : [])],
    cells: (entrant) => [
      ...(seeds.length > 0 ? [String(seedOf.get(entrant) ?? "")] : []),
      ...(clubs ? [at(clubs, entrant)] : []),
    ],
  };
});

export function terms({ ids, seeds, ranked, clubs }: Bracket): string[] {
  const lines = linesFor(ids.length);
  const byes = lines - ids.length;
  const whose =
    seeds.length === 0
      ? "drawn"
      : byes <= seeds.length
        ? `for the top ${byes === 1 ? "seed" : "seeds"}`
        : "for the seeds first, and the rest drawn";
  const placing = ranked
    ? "Each stands on the line of their rank."
    : "They are drawn within their tiers: 1, 2, 3 to 4, 5 to 8 and so on.";
  return [
    `A knock-out of ${counted(ids.length, "entrant")} in ${counted(Math.log2(lines), "round")}${byes > 0 ? `, with ${counted(byes, "bye")}, ${whose}` : ""}.`,
    seeds.length === 0
      ? "Nobody is seeded."
      : `${counted(seeds.length, "entrant is", "entrants are")} seeded. ${placing}`,
    ...(clubs ? ["Two of one club or group meet in the first round only where no draw could avoid it."] : []),
    ...lookAlikesAmong(ids, "entrants"),
    ...lookAlikesAmong([...new Set(clubs)].filter(Boolean), "clubs"),
  ];
}

/** The first round's matches, from 0, that are inside a club. */
export function clashesOf({ clubs }: Bracket, slots: Slots): number[] {
  const clubAt = (line: number): string => clubs?.[slots[line] ?? -1] ?? "";
  return range(slots.length / 2).filter(
    (match) => clubAt(2 * match) !== "" && clubAt(2 * match) === clubAt(2 * match + 1),
  );
}

export function tables(bracket: Bracket, slots: Slots): Table[] {
  const { seeds, clubs } = bracket;
  const [seedOf, clashes] = [seedsOf(bracket), new Set(clashesOf(bracket, slots))];
  const side = (name: string): string[] => [
    name,
    ...(seeds.length > 0 ? [`${name}'s seed`] : []),
    ...(clubs ? [`${name}'s club`] : []),
  ];
  const cells = (entrant: number | null): string[] => [
    entrant === null ? "(bye)" : entrantLabel(bracket, entrant),
    ...(seeds.length > 0 ? [String(seedOf.get(entrant ?? -1) ?? "")] : []),
    ...(clubs ? [clubs[entrant ?? -1] ?? ""] : []),
  ];
  const noted = (note: string): string[] => (clashes.size > 0 ? [note] : []);
  const rows = range(slots.length / 2).map((match) => [
    String(match + 1),
    ...cells(at(slots, 2 * match)),
    ...cells(at(slots, 2 * match + 1)),
    ...noted(clashes.has(match) ? "One club: no draw has fewer such matches" : ""),
  ]);
  return [{ title: "The first round", header: ["Match", ...side("Upper"), ...side("Lower"), ...noted("Note")], rows }];
}

/** The seeds by rank, and then the others from the top. */
export function reveal(bracket: Bracket, slots: Slots): Reveal {
  const seedOf = seedsOf(bracket);
  const balls = slots.flatMap((entrant, line) => {
    if (entrant === null) return [];
    const seed = seedOf.get(entrant);
    const note = [...(seed ? [`Seed ${seed}`] : []), ...(slots[line ^ 1] === null ? ["Bye"] : [])].join(" · ");
    return {
      turn: seed ?? slots.length + line,
      ball: { box: line >> 1, entrant: entrantLabel(bracket, entrant), ...(note && { note }) },
    };
  });
  return {
    boxes: range(slots.length / 2).map((match) => `Match ${match + 1}`),
    balls: balls.sort((one, other) => one.turn - other.turn).map(({ ball }) => ball),
  };
}

function opponentOf(slots: Slots, entrant: number): number | null {
  return at(slots, slots.indexOf(entrant) ^ 1);
}

/** Of having a bye, of meeting a seed, and of this opponent. */
function chancesOf(
  bracket: Bracket,
  entrant: number,
  opponent: number | null,
): Record<"bye" | "seed" | "same", Chance> {
  const { ids, seeds, clubs, ranked } = bracket;
  const [byes, rank, seedOf] = [linesFor(ids.length) - ids.length, seeds.indexOf(entrant), seedsOf(bracket)];
  const meetsSeed = seedOf.has(opponent ?? -1);
  if (rank >= 0 && (rank < byes || (ranked && meetsSeed)))
    return { bye: exactly(Number(rank < byes)), seed: exactly(Number(meetsSeed)), same: exactly(1) };
  if (rank < 0 && clubs === null && 2 * seeds.length <= ids.length + byes) {
    // Then all the lines that are drawn are equally likely for all the unseeded.
    const unseeded = ids.length - seeds.length;
    const [bye, seed] = [Math.max(byes - seeds.length, 0) / unseeded, Math.max(seeds.length - byes, 0) / unseeded];
    const same = opponent === null ? bye : meetsSeed ? 1 / unseeded : (1 - bye - seed) / (unseeded - 1);
    return { bye: exactly(bye), seed: exactly(seed), same: exactly(same) };
  }
  const [hits, numbered] = [{ bye: 0, seed: 0, same: 0 }, numberClubs(bracket)];
  const draws = simulate(ids.length, (stream) => {
    const drawn = opponentOf(drawBracket(bracket, stream, numbered), entrant);
    hits.bye += Number(drawn === null);
    hits.seed += Number(seedOf.has(drawn ?? -1));
    hits.same += Number(drawn === opponent);
  });
  return { bye: shareOf(hits.bye, draws), seed: shareOf(hits.seed, draws), same: shareOf(hits.same, draws) };
}

export function player(bracket: Bracket, slots: Slots, asked: string): Table | undefined {
  const { ids, seeds } = bracket;
  const told = findEntrants(bracket, asked).flatMap((entrant) => {
    const [opponent, match] = [opponentOf(slots, entrant), (slots.indexOf(entrant) >> 1) + 1];
    const { bye, seed, same } = chancesOf(bracket, entrant, opponent);
    const result = opponent === null ? "a bye" : `against ${entrantLabel(bracket, opponent)}`;
    const [byes, isSeed] = [slots.length - ids.length, seeds.includes(entrant)];
    return [
      { entrant, result: `Match ${match}, ${result}`, ...same },
      ...(opponent !== null && byes > seeds.length ? [{ entrant, result: "A bye instead", ...bye }] : []),
      ...(!isSeed && seeds.length > byes ? [{ entrant, result: "Any seed in the first round", ...seed }] : []),
    ];
  });
  return playerTable(bracket, told);
}
