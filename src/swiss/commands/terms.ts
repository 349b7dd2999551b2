import { type Args, type FlagName, spell } from "../../command/flags.js";
import { parse, parseChoice, parseCount, refuse } from "../../command/parse.js";
import { InputError } from "../../core/errors.js";
import { isSameJson } from "../../core/json.js";
import { parseYesNo } from "../../files/roster/attributes.js";
import { quoted } from "../../files/terminal.js";
import type { EventFile } from "../files/event-file.js";
import { fitsText, isPoints } from "../rules/schema.js";
import { MAX_POINTS, MAX_ROUNDS, MAX_TEXT_BYTES, SYSTEMS, type Terms } from "../rules/tournament.js";
import { termFlags } from "./flags.js";
import type { Source } from "./source.js";
import { parseEdition, parseTieBreaks } from "./tie-break-flags.js";

function parsePoints(args: Args, flag: FlagName): number | undefined {
  return parse(args, flag, `a number from 0 to ${MAX_POINTS}, with two decimals at most`, (text) => {
    const decimal = text.replace(/½|^1\/2$/, ".5").replace(",", ".");
    return /^(?:\d+\.?\d*|\.\d+)$/.test(decimal) && isPoints(Number(decimal)) ? Number(decimal) : undefined;
  });
}

export function parseText(args: Args, flag: FlagName): string | undefined {
  const text = args[flag]?.trim().normalize("NFC");
  if (text !== undefined && !fitsText(text))
    throw new InputError(`${spell(flag)} ${quoted(text)} is over ${MAX_TEXT_BYTES} bytes. Shorten it.`);
  return text;
}

/** Everybody has the same opponents and the same free round, so Buchholz tells nothing, and a bye needs no point. */
function forRoundRobin(terms: Terms): Terms {
  return { ...terms, points: { ...terms.points, bye: 0 }, tieBreaks: ["directEncounter", "wins", "sonnebornBerger"] };
}

/** `given`, with what the flags say. */
export function parseTerms(args: Args, given: Terms): Terms {
  const system = parseChoice(args, "system", SYSTEMS) ?? given.system;
  const base = system !== given.system && system.endsWith("round-robin") ? forRoundRobin(given) : given;
  const win = parsePoints(args, "winPoints") ?? base.points.win;
  const points = {
    win,
    draw: parsePoints(args, "drawPoints") ?? base.points.draw,
    bye: parsePoints(args, "byePoints") ?? base.points.bye,
  };
  if (points.draw > win || win === 0)
    throw new InputError(
      `A win gives ${win} and a draw ${points.draw}. Give a win more than 0, and no less than a draw.`,
    );
  const [sides, edition] = [
    parse(args, "sides", "yes or no", (text) => ({ on: true, off: false })[text] ?? parseYesNo(text)) ?? base.sides,
    parseEdition(args) ?? base.edition,
  ];
  return {
    title: parseText(args, "title") ?? base.title,
    system,
    points,
    tieBreaks: parseTieBreaks(args) ?? base.tieBreaks,
    plannedRounds: parseCount(args, "rounds", 1, MAX_ROUNDS) ?? base.plannedRounds,
    ...(sides !== undefined && { sides }),
    ...(edition !== undefined && { edition }),
  };
}

/** A roster or a TRF file takes its settings from the flags. An event has its own. */
export function withTerms({ kind, file }: Source, args: Args): EventFile {
  const { tournament } = file;
  const terms = parseTerms(args, tournament.terms);
  if (kind === "roster" || kind === "trf") return { ...file, tournament: { ...tournament, terms } };
  if (!isSameJson(terms, tournament.terms))
    refuse(args, termFlags, "An event's settings are fixed when it is created, but for `swiss rounds`.");
  return file;
}
