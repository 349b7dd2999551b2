// Reading and changing an event's file, and the other files that can stand in for it.
import type { Args } from "../../command/flags.js";
import { printNote } from "../../command/run.js";
import { InputError } from "../../core/errors.js";
import { refuseWrongChecksum } from "../../core/wallets.js";
import { readLimited } from "../../files/bytes.js";
import { MAX_FILE_BYTES } from "../../files/limits.js";
import { withLock } from "../../files/lock.js";
import { FileProblem } from "../../files/problem.js";
import { decode, type Decoded, type TextOptions } from "../../files/table/decode.js";
import { quoted } from "../../files/terminal.js";
import { type Entrants, parseEntrants } from "../files/entrants.js";
import {
  type EventFile,
  eventFileOf,
  formatEventFile,
  looksLikeEventFile,
  parseEventFile,
} from "../files/event-file.js";
import { looksLikeTrf, parseTrf } from "../files/trf/read.js";
import { didYouMean, playerFinder } from "../rules/find.js";
import { CURRENT_TERMS, type Tournament } from "../rules/tournament.js";
import { remindOfPending } from "./pending.js";

export interface Source {
  kind: "event" | "trf" | "roster" | "evidence";
  file: EventFile;
  /** Of a roster that was read with `--apart`. */
  clubs?: Entrants["clubs"];
}

/** Empty for a workbook, or whatever else the roster reader has to look at. */
function textIfAny(bytes: Uint8Array, options?: TextOptions): Omit<Decoded, "encoding"> {
  try {
    return decode(bytes, options);
  } catch (error) {
    if (error instanceof FileProblem) return { text: "" };
    throw error;
  }
}

async function fromEvidence(text: string): Promise<EventFile> {
  const { readSwissEvidence } = await import("../checks/protocol.js");
  const report = readSwissEvidence(text);
  if (!report?.event?.swiss)
    throw new InputError("That evidence file holds no Swiss event that can be read. See `drawproof verify`.");
  const { verdict, reason, scope, event } = report;
  printNote(`${verdict.toUpperCase()}: ${reason ?? scope}`);
  return eventFileOf(report.event.swiss.tournament, { rules: event.formatVersion });
}

function entrantsIn(bytes: Uint8Array, path: string, args: Args): Promise<Entrants> {
  return parseEntrants(bytes, {
    ...args,
    groupColumn: args.apart,
    fileName: path,
    onNote: printNote,
    onFault: printNote,
  });
}

export async function readEntrants(path: string, args: Args): Promise<Entrants> {
  return entrantsIn(await readLimited(path, MAX_FILE_BYTES), path, args);
}

/** The content tells what it is. */
export async function readSource(path: string, args: Args): Promise<Source> {
  const bytes = await readLimited(path, MAX_FILE_BYTES);
  const { text, note } = textIfAny(bytes, { encoding: args.encoding, fileName: path });
  try {
    if (looksLikeEventFile(text)) return { kind: "event", file: parseEventFile(text) };
    if (/^\s*\{\s*"format"\s*:\s*"drawproof-evidence"/.test(text))
      return { kind: "evidence", file: await fromEvidence(text) };
    if (looksLikeTrf(text) || (/\.trfx?$/i.test(path) && text.trim() !== "")) {
      if (note !== undefined) printNote(note);
      const { tournament, details } = parseTrf(text, printNote);
      return { kind: "trf", file: eventFileOf(tournament, { trf: details }) };
    }
  } catch (error) {
    throw error instanceof FileProblem ? error.inFile(path) : error;
  }
  const { players, certainty, clubs } = await entrantsIn(bytes, path, args);
  return {
    kind: "roster",
    clubs,
    file: eventFileOf({ terms: CURRENT_TERMS, players, rounds: [], amendments: [] }, { certainty }),
  };
}

/** For a command that only shows what the file has. */
export async function readToShow(path: string, args: Args): Promise<Source> {
  const source = await readSource(path, args);
  if (source.file.pending) printNote(remindOfPending(source.file.pending));
  return source;
}

async function isEventFile(path: string): Promise<boolean> {
  return looksLikeEventFile(textIfAny(await readLimited(path, MAX_FILE_BYTES)).text);
}

export async function readEvent(path: string): Promise<EventFile> {
  if (!(await isEventFile(path)))
    throw new InputError(
      `${path} is no event's file. Make one with \`swiss create EVENT.json --roster FILE\`. Evidence and commitments are for \`drawproof verify\`.`,
    );
  return (await readSource(path, {})).file;
}

/** The file is replaced whole or not at all, and commands that run side by side take turns. */
export async function changeEvent(
  path: string,
  change: (file: EventFile) => EventFile | Promise<EventFile>,
): Promise<[before: EventFile, after: EventFile]> {
  // A wrong path must not leave folders or a lock behind.
  await readLimited(path, MAX_FILE_BYTES);
  return withLock(path, async (replace) => {
    const before = await readEvent(path);
    const after = await change(before);
    await replace(formatEventFile(after));
    return [before, after];
  });
}

export function findPlayer({ players }: Tournament, text: string): number | undefined {
  const [player, namesake] = playerFinder(players)(text);
  if (player === undefined) refuseWrongChecksum(text);
  if (namesake !== undefined) throw new InputError(`Several players are called ${quoted(text)}. Give the id.`);
  return player;
}

export function requirePlayer(tournament: Tournament, text: string): number {
  const player = findPlayer(tournament, text);
  if (player === undefined)
    throw new InputError(
      `${quoted(text)} is no player of this event.${didYouMean(tournament.players, text) || " `swiss standings` lists them."}`,
    );
  return player;
}
