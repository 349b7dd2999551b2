// From the flags of either source to what operations take.
import type { Context } from "../../command/context.js";
import type { Args } from "../../command/flags.js";
import { parseChoice, parseDuration, refuse } from "../../command/parse.js";
import { InputError } from "../../core/errors.js";
import { laneFlags } from "../chainlink/commands/flags.js";
import { parseVrfOptions, parseVrfPricedTerms } from "../chainlink/commands/options.js";
import { parseNetwork } from "../drand/commands/options.js";
import { findMissingPrecompiles } from "../drand/operations/doctor.js";
import { chooseNetwork, termsFor } from "../drand/operations/set-up.js";
import { nameOfSource } from "../oracle.js";
import { type PricedTerms, SOURCE_NAMES, type SourceName, type SourceOptions } from "../source.js";

export function parseSource(args: Args): SourceName | undefined {
  return parseChoice(args, "source", SOURCE_NAMES);
}

export function parseSourceOptions(args: Args): SourceOptions {
  const source = parseSource(args);
  if (source === "drand") refuse(args, ["fund"], "drand takes no payment.");
  return {
    source,
    drand: { network: parseNetwork(args), margin: parseDuration(args, "margin") },
    ...parseVrfOptions(args),
  };
}

/** Flags first, then a deployment's terms, then what `deploy` would choose. */
export async function parsePricedTerms(context: Context, was: PricedTerms | undefined): Promise<PricedTerms> {
  const wasOf = was && nameOfSource(was);
  if ((parseSource(context.args) ?? wasOf) !== "drand")
    return parseVrfPricedTerms(context, wasOf === "drand" ? undefined : was);
  refuse(context.args, laneFlags, "drand has no lanes, and takes no payment.");
  const lack = await findMissingPrecompiles(context.rpc);
  if (lack !== undefined) throw new InputError(lack);
  return termsFor(await chooseNetwork(context.rpc, {}));
}
