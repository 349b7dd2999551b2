import type { Context } from "../../command/context.js";
import { deliverer, SHEET_FORMATS } from "../../command/deliver.js";
import type { Args } from "../../command/flags.js";
import { parseChoice, parseUint, refuse } from "../../command/parse.js";
import type { Output } from "../../command/run.js";
import { commitFlags } from "../../commitment/commands/flags.js";
import { InputError } from "../../core/errors.js";
import { type EventFile, withPairing } from "../files/event-file.js";
import { bookmarkOf } from "../rules/rewind.js";
import { swissRules } from "../rules/versions.js";
import { roundForms } from "./print.js";
import { checkReady } from "./ready.js";
import { changeEvent, readSource } from "./source.js";
import { withTerms } from "./terms.js";

const PAIRED = "The round is paired: save it elsewhere with `swiss pairings --out`.";

function pairOffline(file: EventFile, args: Args): EventFile {
  if (file.chain !== null)
    throw new InputError("This event is on a chain, and takes its words from there. Leave out --word.");
  if (file.pending)
    throw new InputError(`Round ${file.pending.round} is committed to drand, and binds. Leave out --word.`);
  const word = parseUint(args, "word");
  if (word === undefined)
    throw new InputError(
      "For a round that players can check, add --source drand, or put the event on a chain with `swiss register`. To pair offline and unproven, give --word W, any whole number.",
    );
  checkReady(file.tournament, args);
  return withPairing(
    file,
    { pairing: swissRules(file.rules).pair(file.tournament, word), word, bookmark: bookmarkOf(file.tournament) },
    false,
  );
}

const WITH_NO_CHAIN = [...(Object.keys(commitFlags) as (keyof Args)[]), "source", "recommit"] as const;

/** An event goes on with drand once it has begun with it. */
function wantsBeacon({ chain, pending, pairings }: EventFile, args: Args): boolean {
  parseChoice(args, "source", ["drand"]);
  if (chain !== null) refuse(args, WITH_NO_CHAIN, "This event is on a chain, and takes its words from there.");
  else if (args.word !== undefined) refuse(args, WITH_NO_CHAIN, "--word pairs with a number of your own.");
  else return WITH_NO_CHAIN.some((flag) => args[flag]) || (pending ?? pairings.at(-1))?.beacon !== undefined;
  return false;
}

export async function pairAction(context: Context, path = ""): Promise<Output> {
  const { args } = context;
  const deliver = await deliverer(args, path, SHEET_FORMATS);
  const source = await readSource(path, args);
  const file = withTerms(source, args);
  const rounds = file.tournament.rounds.length;

  if (wantsBeacon(file, args)) {
    const outcome = await (await import("./pair-no-chain.js")).pairWithBeacon(context, path, { ...source, file });
    if ("committed" in outcome) return outcome.committed;
    return deliver({ ...roundForms(outcome.paired, rounds + 1), note: outcome.note, ifNotWritten: PAIRED });
  }

  if (file.chain === null || args.word !== undefined) {
    if (file.chain === null) refuse(args, ["rpc"], "This event is not on a chain; `swiss register` puts it there.");
    const paired =
      source.kind === "event"
        ? (await changeEvent(path, (latest) => pairOffline(latest, args)))[1]
        : pairOffline(file, args);
    return deliver({
      ...roundForms(paired, paired.tournament.rounds.length),
      ifNotWritten: source.kind === "event" ? PAIRED : undefined,
    });
  }

  // The file is not held while the oracle is awaited, so results can be entered meanwhile.
  const { resumed, gas, ...round } = await (
    await import("./chain.js")
  ).pairCommitted(context, file, () => {
    checkReady(file.tournament, args);
  });
  const [, paired] = await changeEvent(path, (latest) =>
    latest.tournament.rounds.length === rounds ? withPairing(latest, round, true) : latest,
  );
  const forms = roundForms(paired, rounds + 1);
  const note = resumed
    ? `Round ${rounds + 1} had been committed before. Changes made since then count from the next round.`
    : undefined;
  return deliver({ ...forms, json: () => ({ ...forms.json(), gas }), note, ifNotWritten: PAIRED });
}
