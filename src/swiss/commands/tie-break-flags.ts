import type { Args } from "../../command/flags.js";
import { parse } from "../../command/parse.js";
import { type Edition, EDITIONS, TIE_BREAKS, type TieBreak } from "../rules/tournament.js";

/** The name that the help gives, then abbreviations: FIDE's, and for the last the one that card players use. */
const SPELLINGS: Record<TieBreak, [string, ...string[]]> = {
  buchholz: ["buchholz", "BH"],
  buchholzCut1: ["buchholz-cut1", "BH-C1"],
  sonnebornBerger: ["sonneborn-berger", "SB"],
  directEncounter: ["direct-encounter", "DE"],
  wins: ["wins", "WIN"],
  buchholzMedian: ["buchholz-median", "BH-M1", "median-buchholz", "median"],
  progressive: ["progressive", "PS", "progressive-score"],
  averageRating: ["average-rating", "ARO"],
  opponentMatchWin: ["opponent-match-win", "OMW", "OMWP", "OMW%"],
};

const bare = (text: string): string => text.toLowerCase().replace(/[-_ /]/g, "");

export function parseTieBreaks(args: Args): TieBreak[] | undefined {
  const choices = TIE_BREAKS.map((name) => SPELLINGS[name][0]).join(", ");
  return parse(args, "tieBreaks", `none, or some of these with commas between: ${choices}`, (text) => {
    const names = (bare(text) === "none" ? [] : bare(text).split(",")).map((word) =>
      TIE_BREAKS.find((name) => SPELLINGS[name].map(bare).includes(word)),
    );
    return names.every((name) => name !== undefined) ? [...new Set(names)] : undefined;
  });
}

export function parseEdition(args: Args): Edition | undefined {
  return parse(args, "edition", `one of ${EDITIONS.join(", ")}`, (text) =>
    EDITIONS.find((edition) => String(edition) === text.trim()),
  );
}
