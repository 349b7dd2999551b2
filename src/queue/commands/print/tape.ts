// What the report of a tape says besides its checks.
import { table } from "../../../command/table.js";
import { counted } from "../../../core/counts.js";
import type { TapeReport } from "../../checks/check.js";
import type { TapeNote } from "../../checks/digest.js";

function noteRows(notes: readonly TapeNote[], anchoredThrough: number | null): string[] {
  const mark = (chunk: number): string => (chunk > (anchoredThrough ?? Infinity) ? ", NOT ANCHORED" : "");
  return table(
    notes.map(({ at, chunk, detail }) => ["", new Date(at).toISOString(), `chunk ${chunk}${mark(chunk)}`, detail]),
  );
}

export function tapeLines({
  queue,
  entries,
  ticks,
  matches,
  timedOut,
  changes,
  player,
  settings,
  anchoredThrough,
}: TapeReport): string[] {
  const { policy, ...plain } = settings;
  const rules = [
    ...Object.entries(plain).map(([name, value]) => `${name} ${value ?? "none"}`),
    ...(policy ? [`policy ${policy.name}`] : []),
  ];
  return [
    `Queue ${queue}: ${counted(entries, "entry", "entries")}, ${counted(ticks, "tick")}, ${counted(matches, "match", "matches")}, ${counted(timedOut, "time-out")}.`,
    `Its settings at the end: ${rules.join(", ")}.`,
    ...(changes.length === 0
      ? ["No setting or policy was changed in these chunks."]
      : ["What was changed in these chunks:", ...noteRows(changes, anchoredThrough)]),
    "",
    ...(player === null
      ? []
      : player.notes.length === 0
        ? [`${player.id} is not in these chunks. Check the id, and --chunks.`, ""]
        : [`Player ${player.id}`, ...noteRows(player.notes, anchoredThrough), ""]),
  ];
}
