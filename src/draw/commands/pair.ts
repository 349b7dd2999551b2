import type { Context } from "../../command/context.js";
import { labelsOf, shownIn } from "../../command/labels.js";
import { parseChoice, parseUint, required } from "../../command/parse.js";
import { readOneField } from "../../command/roster-file.js";
import type { Output } from "../../command/run.js";
import { CLASSIC_IS_UNEVEN, drawApart } from "../rules/apart.js";
import { RULES } from "../rules/rolls.js";
import { apartJson, apartLines, groupingOf } from "./print/apart.js";
import { pairingJson, pairingLines } from "./print/pairing.js";

export async function pairAction({ args }: Context, file = ""): Promise<Output> {
  const word = required("word", parseUint(args, "word"));
  const rule = parseChoice(args, "rule", RULES) ?? "uniform";
  const roster = await readOneField(file, args);
  const pairing = drawApart(
    roster.entries.map(({ player }) => player),
    roster.entries.map(({ group }) => group),
    word,
    rule,
  );
  const [labels, shown] = [labelsOf(roster), shownIn(roster)];
  const grouping = args.apart === undefined ? undefined : groupingOf(roster.entries);
  return {
    note: grouping && rule === "classic" ? CLASSIC_IS_UNEVEN : undefined,
    json: () => ({ rule, word, ...pairingJson(pairing, labels, shown), ...(grouping && apartJson(grouping)) }),
    lines: () => [...pairingLines(pairing, labels, shown), ...(grouping ? ["", ...apartLines(grouping)] : [])],
  };
}
