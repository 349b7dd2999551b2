import { withCommas } from "../../core/counts.js";
import { FileProblem } from "../../files/problem.js";
import { type FurtherOptions, parseRosterWith, type RosterOptions } from "../../files/roster.js";
import { Attributes } from "../../files/roster/attributes.js";
import { quoted } from "../../files/terminal.js";
import type { Glicko } from "../rules/ratings.js";
import { fitsText } from "../rules/schema.js";
import { MAX_ENTRANTS, MAX_RATING, MAX_TEXT_BYTES, type Player, UNRATED } from "../rules/tournament.js";
import { SheetFaults } from "./sheet-faults.js";

/** How sure a player's rating is. It has no say in the pairing, and is not published. */
export type Certainty = Omit<Glicko, "rating"> & { id: string };

export interface Entrants {
  players: Player[];
  certainty: Certainty[];
  /** The ids that share each value of `groupColumn`. */
  clubs: { name: string; ids: string[] }[];
}

export const MAX_DEVIATION = 10_000;
export const MAX_VOLATILITY = 10;

type EntrantsOptions = RosterOptions & {
  ratingColumn?: string;
  hostColumn?: string;
  onFault?: (fault: string) => void;
};

/** A faulty sheet is refused with its first fifty faults, one for each row. */
export async function parseEntrants(bytes: Uint8Array, options: EntrantsOptions = {}): Promise<Entrants> {
  const [faults, notes] = [new SheetFaults(), new Set<string>()];
  const skipsRow = (fault: FileProblem, rows: number): boolean => {
    if (faults.isFull || rows > MAX_ENTRANTS) return false;
    faults.add(fault);
    return true;
  };
  const entrants = await readEntrants(bytes, { ...options, skipsRow, onNote: (note) => notes.add(note) }).finally(
    () => {
      faults.refuse(options.fileName ?? "Roster", options.onFault);
    },
  );
  for (const note of notes) options.onNote?.(note);
  return entrants;
}

function readEntrants(bytes: Uint8Array, options: EntrantsOptions & FurtherOptions): Promise<Entrants> {
  return parseRosterWith(bytes, options, ({ entries }, layout) => {
    if (entries.length > MAX_ENTRANTS)
      throw new FileProblem(
        `a Swiss event may have ${withCommas(MAX_ENTRANTS)} players. Split it into sections.`,
        entries[MAX_ENTRANTS]?.line,
      );
    const columns = new Attributes(layout, options.onNote);
    const ratingColumn = columns.ratingColumn(options.ratingColumn);
    const ratings = columns.numbers(ratingColumn, {
      name: "rating",
      least: -MAX_RATING,
      most: MAX_RATING,
      isLarge: true,
    });
    const hosts = columns.answers(
      columns.given(options.hostColumn, "--host-column") ??
        columns.column([/^(?:can|is|ableto)?host(?:s|ing)?$/], "--host-column"),
    );
    const deviations = columns.numbers(columns.column([/^(?:rd|(?:rating)?deviation)$/]), {
      name: "deviation",
      least: 0.001,
      most: MAX_DEVIATION,
    });
    const volatilities = columns.numbers(columns.column([/^(?:vol|volatility)$/]), {
      name: "volatility",
      least: 0.000001,
      most: MAX_VOLATILITY,
    });

    if (ratingColumn === undefined && entries.length > 0)
      options.onNote?.(
        `No column of ratings was found, so all start at ${UNRATED.rating}. If there is one, give --rating-column.`,
      );
    const unrated = ratings.filter((rating) => rating === undefined).length;
    if (ratingColumn !== undefined && unrated > 0)
      options.onNote?.(`Without a rating, and so at ${UNRATED.rating}: ${unrated} of ${entries.length}.`);
    if (ratings.some((rating = 0) => !Number.isInteger(rating)))
      options.onNote?.("Ratings are rounded to whole numbers. If their fractions matter, multiply them by 100 first.");
    if (ratings.includes(0))
      options.onNote?.("A rating of 0 is taken as it stands. For an unrated player, leave the cell empty.");

    const players = entries.map(({ player: id, name = "", line }, index): Player => {
      if (!fitsText(name))
        throw new FileProblem(`the name ${quoted(name)} is over ${MAX_TEXT_BYTES} bytes. Shorten it.`, line);
      // Adding zero turns -0, which JSON cannot hold, into 0.
      return {
        id,
        name,
        rating: Math.round(ratings[index] ?? UNRATED.rating) + 0,
        canHost: hosts[index] ?? true,
        withdrawn: false,
      };
    });
    const certainty = players.flatMap(({ id }, index) => {
      const [deviation, volatility] = [deviations[index], volatilities[index]];
      if (deviation === undefined && volatility === undefined) return [];
      return [{ id, deviation: deviation ?? UNRATED.deviation, volatility: volatility ?? UNRATED.volatility }];
    });
    const clubs = new Map<string, Entrants["clubs"][number]>();
    for (const { player, group, groupName: name = "" } of entries)
      if (group !== undefined && !clubs.get(group)?.ids.push(player)) clubs.set(group, { name, ids: [player] });
    return { players, certainty, clubs: [...clubs.values()] };
  });
}
