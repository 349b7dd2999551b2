import type { Args } from "../../command/flags.js";
import { parse } from "../../command/parse.js";
import { TIE_BREAK_ABBREVIATIONS } from "../rules/tables.js";
import { type Edition, EDITIONS, TIE_BREAKS, type TieBreak } from "../rules/tournament.js";

/** The name that the help gives, then others that are in use. An abbreviation will do too. */
const SPELLINGS: Record<TieBreak, [string, ...string[]]> = {
  buchholz: ["buchholz"],
  buchholzCut1: ["buchholz-cut1"],
  sonnebornBerger: ["sonneborn-berger"],
  directEncounter: ["direct-encounter"],
  wins: ["wins"],
  buchholzMedian: ["buchholz-median", "median-buchholz", "median"],
  progressive: ["progressive", "progressive-score"],
  averageRating: ["average-rating"],
  opponentMatchWin: ["opponent-match-win", "omwp"],
};

const bare = (text: string): string => text.toLowerCase().replace(/[-_ /%]/g, "");

export function parseTieBreaks(args: Args): TieBreak[] | undefined {
  const choices = TIE_BREAKS.map((name) => SPELLINGS[name][0]).join(", ");
  return parse(args, "tieBreaks", `none, or some of these with commas between: ${choices}`, (text) => {
    const names = (bare(text) === "none" ? [] : bare(text).split(",")).map((word) =>
      TIE_BREAKS.find((name) => [...SPELLINGS[name], TIE_BREAK_ABBREVIATIONS[name]].map(bare).includes(word)),
    );
    return names.every((name) => name !== undefined) ? [...new Set(names)] : undefined;
  });
}

export function parseEdition(args: Args): Edition | undefined {
  return parse(args, "edition", `one of ${EDITIONS.join(", ")}`, (text) =>
    EDITIONS.find((edition) => String(edition) === text.trim()),
  );
}
