// A plain format's command: from an input to its tables, offline, by a commitment or on a chain.
import type { Context } from "../../command/context.js";
import { deliverer, SHEET_FORMATS } from "../../command/deliver.js";
import { sheetFlags } from "../../command/flags.js";
import { parseUint, refuse } from "../../command/parse.js";
import { resultForms } from "../../command/result-forms.js";
import type { Output } from "../../command/run.js";
import {
  checkFreshPath,
  committedOutput,
  parseCommitOptions,
  writeCommitment,
} from "../../commitment/commands/commit.js";
import { commitFlags } from "../../commitment/commands/flags.js";
import { commitDraw } from "../../commitment/commit.js";
import type { Format } from "../../core/format.js";
import { printable } from "../../files/terminal.js";
import type { Drawn } from "./plain-on-chain.js";

/** A draw that has been asked for. Its file is read only once the flags have been found right. */
export interface Asked {
  format: Format;
  /** The input, as it reads back from its spelling, and the text in which an earlier version of the format could find it. */
  read(): Promise<{ input: unknown; text?: string }>;
  /** What the organiser should look at before the fingerprint is shown to anybody. */
  preview?(input: unknown): string;
  /** Further fields for `--json`. */
  json?(drawn: Drawn): object;
}

async function commitFile({ args }: Context, asked: Asked, out: string): Promise<Output> {
  refuse(args, ["word", "rpc", "address", "evidence", "proof", "beacon"], "--commit only commits, with no chain.");
  refuse(args, sheetFlags, "--commit only commits, and `finish` gives the result.");
  // A duration counts from when the fingerprint can be shown, and a long list takes seconds to read.
  parseCommitOptions(args);
  await checkFreshPath(out);
  const { input } = await asked.read();
  const commitment = commitDraw(asked.format, input, { ...parseCommitOptions(args), title: args.title });
  await writeCommitment(out, commitment);
  const output = committedOutput(out, commitment);
  const summary = (): string[] => [asked.preview?.(input) ?? [], asked.format.terms?.(input) ?? []].flat();
  return { ...output, lines: () => [...summary().map(printable), ...output.lines()] };
}

function drawOffline(format: Format, input: unknown, word: bigint): Drawn {
  return {
    ...{ format, input, word, result: format.compute(input, word), json: { proven: false } },
    provenance: `Drawn offline. The word ${word} is UNPROVEN: whoever chose it could have tried others.`,
  };
}

/** `formats` has the format's earlier versions, under which a draw may have been begun. */
export async function drawAction(
  context: Context,
  path: string,
  asked: Asked,
  formats: readonly Format[],
): Promise<Output> {
  const { args } = context;
  if (args.commit !== undefined) return commitFile(context, asked, args.commit);
  refuse(args, commitFlags, "That is for a draw with --commit.");
  const word = parseUint(args, "word");
  if (word !== undefined)
    refuse(
      args,
      ["rpc", "address", "evidence", "proof"],
      "With --word nothing is committed, so nothing can be checked.",
    );
  const deliver = await deliverer(args, path, SHEET_FORMATS, "the input, or an event");
  const { input, text } = await asked.read();
  const drawn =
    word === undefined
      ? await (
          await import("./plain-on-chain.js")
        ).drawCommitted(context, { format: asked.format, input }, text, formats)
      : drawOffline(asked.format, input, word);
  const { format, provenance, note } = drawn;
  return deliver({
    ...resultForms(drawn, args.title ?? format.label ?? format.name, provenance),
    note,
    json: () => ({
      ...format.json?.(drawn.input, drawn.result),
      ...{ format: format.name, version: format.version, word: drawn.word },
      ...drawn.json,
      ...asked.json?.(drawn),
    }),
  });
}
