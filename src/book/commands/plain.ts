// A plain format's command: from an input file to its tables.
import { isUtf8 } from "node:buffer";
import type { Context } from "../../command/context.js";
import { deliverer, type Forms, SHEET_FORMATS } from "../../command/deliver.js";
import { parseUint, refuse } from "../../command/parse.js";
import type { Output } from "../../command/run.js";
import { titledTables } from "../../command/table.js";
import {
  checkFreshPath,
  committedOutput,
  parseCommitOptions,
  writeCommitment,
} from "../../commitment/commands/commit.js";
import { commitFlags } from "../../commitment/commands/flags.js";
import { commitDraw } from "../../commitment/commit.js";
import { InputError } from "../../core/errors.js";
import { type Format, tablesOf } from "../../core/format.js";
import { readLimited } from "../../files/bytes.js";
import { toCsv } from "../../files/csv.js";
import { tablesToHtml } from "../../files/html.js";
import { FileProblem } from "../../files/problem.js";
import { MAX_DOCUMENT_BYTES } from "../contract.js";
import type { Drawn } from "./plain-on-chain.js";

function formsOf({ format, input, word, result, provenance, json, note }: Drawn, title: string): Forms<"csv" | "html"> {
  const tables = tablesOf(format, input, result);
  const { name, version } = format;
  return {
    json: () => ({
      ...format.json?.(input, result),
      format: name,
      version,
      word,
      ...json,
      result: format.result.encode(result),
      tables,
    }),
    lines: () => [...titledTables(tables), provenance],
    // One table stays a sheet that a program can read. Several each follow their title.
    csv: () =>
      tables
        .map((each) => (tables.length > 1 ? toCsv([each.title], []) : "") + toCsv(each.header, each.rows))
        .join("\n"),
    html: () => tablesToHtml(title, tables, [provenance]),
    footnotes: [provenance],
    note,
    ifNotWritten: "Run this again with another path, or with --overwrite: it gives the same result.",
  };
}

/** A commitment cannot be taken back, so no encoding is guessed. */
async function readInput(path: string): Promise<string> {
  const bytes = await readLimited(path, MAX_DOCUMENT_BYTES);
  if (!isUtf8(bytes)) throw new FileProblem("the file is not UTF-8 text. Save it as that.").inFile(path);
  return new TextDecoder().decode(bytes);
}

function decodeFile(format: Format, text: string, path: string): unknown {
  try {
    return format.input.decode(text);
  } catch (error) {
    throw error instanceof InputError ? new FileProblem(error.message).inFile(path) : error;
  }
}

async function commitFile({ args }: Context, path: string, format: Format, out: string): Promise<Output> {
  refuse(
    args,
    ["word", "rpc", "address", "evidence", "proof", "beacon", "out"],
    "--commit only commits, with no chain.",
  );
  const options = { ...parseCommitOptions(args), title: args.title };
  await checkFreshPath(out);
  const commitment = commitDraw(format, decodeFile(format, await readInput(path), path), options);
  await writeCommitment(out, commitment);
  return committedOutput(out, commitment);
}

export async function plainAction(
  context: Context,
  path: string,
  format: Format,
  formats: readonly Format[],
): Promise<Output> {
  const { args } = context;
  if (args.commit !== undefined) return commitFile(context, path, format, args.commit);
  refuse(args, commitFlags, "That is for a draw with --commit.");
  const word = parseUint(args, "word");
  if (word !== undefined)
    refuse(
      args,
      ["rpc", "address", "evidence", "proof"],
      "With --word nothing is committed, so nothing can be checked.",
    );
  const deliver = await deliverer(args, path, SHEET_FORMATS, "the input, or an event");
  const text = await readInput(path);
  const input = decodeFile(format, text, path);
  const drawn: Drawn =
    word === undefined
      ? await (await import("./plain-on-chain.js")).drawCommitted(context, { format, input }, text, formats)
      : {
          ...{ format, input, word, json: { proven: false } },
          // From its one spelling, as on a chain.
          result: format.compute(format.input.decode(format.input.encode(input)), word),
          provenance: `Drawn offline. The word ${word} is UNPROVEN: whoever chose it could have tried others.`,
        };
  return deliver(formsOf(drawn, args.title ?? format.name));
}
