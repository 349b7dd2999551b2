import { existsSync, statSync } from "node:fs";
import { extname, resolve } from "node:path";
import { InputError } from "../core/errors.js";
import { readLimited } from "../files/bytes.js";
import { forExcel } from "../files/csv.js";
import { toJson } from "../files/json.js";
import { MAX_FILE_BYTES } from "../files/limits.js";
import { readText } from "../files/text.js";
import { checkWritable, writeWhole } from "../files/write.js";
import type { Args } from "./flags.js";
import { parseChoice } from "./parse.js";
import { type Output, toText } from "./run.js";

export const SHEET_FORMATS = ["table", "csv", "html", "json"] as const;

/** One result in each of its forms. */
export type Forms<Format extends string> = Output & {
  /** What the reader must be told, also where the form has no room for it. */
  footnotes?: string[];
  /** What to do if `--out` is refused after the work has been done. */
  ifNotWritten?: string;
} & Record<Exclude<Format, "table" | "json">, () => string | Promise<string>>;

function isSameFile(one: string, other: string): boolean {
  const [a, b] = [statSync(one), statSync(other)];
  return a.ino === b.ino && a.dev === b.dev;
}

/** An event of any format may be the only copy of what an organiser has entered, and evidence of what a node once had. */
async function keptIn(path: string): Promise<string | undefined> {
  // Without its zeros, UTF-16 reads alike.
  const text = new TextDecoder("latin1").decode(await readLimited(path, MAX_FILE_BYTES)).replaceAll("\0", "");
  return /"format"\s*:\s*"drawproof-(?:[a-z]+-)?(event|evidence)"/.exec(text)?.[1];
}

/** A spreadsheet is somebody's work, unless it is an earlier copy of this table with nothing typed into it. */
async function wouldLoseWork(out: string, csv: string): Promise<boolean> {
  if (!existsSync(out) || !statSync(out).isFile()) return false;
  const [header = "", ...rows] = (await readText(out, MAX_FILE_BYTES).catch(() => "?")).trim().split(/\r?\n/);
  if (header === "") return false;
  if (!csv.startsWith(`${header}\n`)) return true;
  const kept = new Set(csv.split("\n"));
  return header.endsWith(",result") && rows.some((row) => !row.endsWith(",") && !kept.has(row));
}

/**
 * Checks `--format` and `--out` before any work is done, and gives the function that delivers its result.
 * The first of `formats` is the default. `atStake` is what writing over `source` would destroy.
 */
export async function deliverer<Format extends string>(
  args: Args,
  source: string,
  formats: readonly [Format, ...Format[]],
  atStake = "an event",
): Promise<(forms: Forms<Format>) => Promise<Output>> {
  const { out } = args;
  const ending = extname(out ?? "")
    .slice(1)
    .toLowerCase()
    .replace(/^htm$/, "html");
  if (["xlsx", "xls", "ods", "numbers", "docx", "doc", "odt", "pdf", "png"].includes(ending))
    throw new InputError(`drawproof writes no .${ending} files. Choose from ${formats.join(", ")}.`);
  const format: string = parseChoice(args, "format", formats) ?? formats.find((each) => each === ending) ?? formats[0];
  if (out !== undefined && args.evidence !== undefined && resolve(out) === resolve(args.evidence))
    throw new InputError("--out and --evidence name one file. Give each its own.");
  if (out !== undefined && existsSync(out) && !statSync(out).isFIFO() && !statSync(out).isCharacterDevice()) {
    const kept = await keptIn(out);
    if (kept !== undefined || (existsSync(source) && isSameFile(out, source)))
      throw new InputError(
        `Writing to ${out} would destroy ${kept === "evidence" ? kept : atStake}. Give --out another path.`,
      );
  } else if (out !== undefined && !existsSync(out)) await checkWritable(out);

  return async (forms) => {
    const writers: Partial<Record<string, unknown>> = {
      ...forms,
      table: () => toText(forms.lines()),
      json: () => toJson(forms.json()),
    };
    const write = writers[format] as () => string | Promise<string>;
    const { footnotes = [] } = forms;
    if (out === undefined && args.json) return forms;
    if (out === undefined)
      return {
        ...forms,
        raw: await write(),
        note: forms.note ?? (format === "csv" ? footnotes.join(" ") || undefined : undefined),
      };
    const content = await write();
    if (format === "csv" && !args.overwrite && (await wouldLoseWork(out, content)))
      throw new InputError(
        `${out} is left as it is: it is another table, or has results that the event has not. ${forms.ifNotWritten ?? "Choose another path, or add --overwrite."}`,
      );
    await writeWhole(out, format === "csv" ? forExcel(content) : content);
    return { ...forms, lines: () => [`Wrote ${out}.`, ...footnotes] };
  };
}
