// Shows a person what a deployment on a public network fixes and costs, and asks.
import { inGwei, readMarket } from "../chain/fees.js";
import { isLocalChain } from "../chain/local.js";
import { currencyOf, formatAmount } from "../chain/money.js";
import { nameOfChain } from "../chain/networks.js";
import { getChainId } from "../chain/rpc.js";
import type { Proposal } from "../chain/submit.js";
import { withCommas } from "../core/counts.js";
import { InputError } from "../core/errors.js";
import type { Context } from "./context.js";
import { printNote } from "./streams.js";
import { table } from "./table.js";
import { askFor, hasTerminal } from "./terminal.js";

async function describe({ rpc, args }: Context, payer: string, { fixed, gas }: Proposal): Promise<string[]> {
  const [{ price }, currency] = [await readMarket(rpc), await currencyOf(rpc)];
  const cost = `about ${formatAmount(gas * price, currency)}: ${withCommas(Number(gas))} gas at ${inGwei(price)}`;
  const funds = args.fund === undefined ? "" : `, and the ${args.fund} of --fund`;
  return [
    `This deploys on ${nameOfChain(await getChainId(rpc))}. Fixed for good:`,
    ...table(fixed).map((row) => `  ${row}`),
    `${payer} pays ${cost}${funds}.`,
  ];
}

/** Returns whether there was somebody to show it to. */
export async function approve(context: Context, payer: string, proposal: Proposal): Promise<boolean> {
  if (!hasTerminal() || (await isLocalChain(context.rpc))) return false;
  for (const line of [...(await describe(context, payer, proposal)), ...proposal.warnings]) printNote(line);
  if (context.args.yes || /^y(es)?$/i.test((await askFor("Send it? Type yes or no: ")).trim())) return true;
  throw new InputError("Nothing was sent.");
}
