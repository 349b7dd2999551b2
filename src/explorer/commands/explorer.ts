import type { Context } from "../../command/context.js";
import { creationHints } from "../../command/creations.js";
import { parseAddress, refuse } from "../../command/parse.js";
import { recordsElsewhere } from "../../command/record.js";
import type { Output } from "../../command/run.js";
import { ExitCode, InputError } from "../../core/errors.js";
import { summaryOf, writeSource } from "../files/source.js";
import { type Explorer, publishAll } from "../operations/publish.js";
import { readSources } from "../operations/sources.js";
import { publicationLines, sourceLines } from "./print.js";

/** The addresses of what was deployed last from this folder, on the node's chain. */
export type Recorded = (context: Context) => Promise<string[]>;

async function chosenExplorers({ args, explorers }: Context): Promise<Explorer[] | undefined> {
  if (!args.publish) {
    refuse(args, ["resubmit"], "Nothing is submitted without --publish.");
    return undefined;
  }
  if (explorers !== undefined) return explorers();
  throw new InputError(
    "--publish works through Hardhat's plugin hardhat-verify. Run `npx hardhat draw explorer --publish`, " +
      "or leave the flag out and upload the files.",
  );
}

async function chosenAddresses(context: Context, recorded: Recorded): Promise<string[]> {
  const address = parseAddress(context.args, "address");
  const addresses = address === undefined ? await recorded(context) : [address];
  if (addresses.length > 0) return addresses;
  const elsewhere = (await recordsElsewhere(context, "chain")) || (await recordsElsewhere(context, "book"));
  throw new InputError(`Give --address: nothing was deployed on this chain from this folder.${elsewhere}`);
}

export async function explorerAction(context: Context, recorded: Recorded): Promise<Output> {
  const { rpc, args, onProgress } = context;
  const explorers = await chosenExplorers(context);
  const options = { creations: await creationHints(context), onProgress };
  const sources = await readSources(rpc, await chosenAddresses(context, recorded), options);
  const { chainId, contracts, others } = sources;

  const out = args.out ?? (explorers ? undefined : `explorer-${chainId}`);
  const summaries: object[] = [];
  for (const source of contracts)
    summaries.push({ ...summaryOf(source), folder: out === undefined ? null : await writeSource(out, source) });
  const publications = explorers && (await publishAll(explorers, contracts, { force: args.resubmit, onProgress }));

  const isComplete = publications
    ? publications.every(({ status }) => status !== "failed")
    : contracts.every(({ problem }) => problem === undefined);
  return {
    json: () => ({ chainId, contracts: summaries, others, publications }),
    lines: () => [...sourceLines(sources, out), ...(publications ? publicationLines(publications) : [])],
    exitCode: isComplete ? undefined : ExitCode.cannotTell,
  };
}
