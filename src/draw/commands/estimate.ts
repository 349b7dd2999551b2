import { isAddress } from "ethers";
import { readBudget } from "../../chain/budget.js";
import { inGwei } from "../../chain/fees.js";
import { formatAmount } from "../../chain/money.js";
import { parseGasBudget } from "../../command/context.js";
import type { Args } from "../../command/flags.js";
import { parseAmount } from "../../command/amount.js";
import { parseChoice, parseCount } from "../../command/parse.js";
import { readRosterFile } from "../../command/roster-file.js";
import type { Output } from "../../command/run.js";
import { table } from "../../command/table.js";
import { counted, withCommas } from "../../core/counts.js";
import { InputError } from "../../core/errors.js";
import { quoteRows } from "../../randomness/commands/describe.js";
import { parsePricedTerms } from "../../randomness/commands/options.js";
import { checkSecondBuild, type Deployment, EVENT_LEVELS, MAX_VENUE_SIZE, MAX_VENUES, ORDERS } from "../contracts.js";
import { readPlayersIn } from "../lists.js";
import { type DayPlan, type Estimate, estimateDay } from "../operations/estimate.js";
import { type DayTerms, type Shape, shapeOfCount, shapeOfIds } from "../operations/gas-model.js";
import { compareOrders, type Orders } from "../operations/orders.js";
import { readDayTerms, readTerms } from "../operations/terms.js";
import { idOfPlayer } from "../rules/ids.js";
import { type DrawContext, addressIfAny } from "./context.js";

/** Whether `--apart` says whom to keep apart, as for `deploy`, and so names no column. */
function namesWhom(apart: string): boolean {
  return /^(owners?|groups?|none)$/i.test(apart.trim()) || (apart.startsWith("0x") && isAddress(apart));
}

function parseApart({ apart, roster }: Args): boolean | undefined {
  if (apart === undefined) return undefined;
  if (roster === undefined && !namesWhom(apart))
    throw new InputError("--apart takes owner, group, none or a contract's address. A column needs --roster too.");
  return apart.trim().toLowerCase() !== "none";
}

async function shapesInFile(path: string, args: Args): Promise<Shape[]> {
  const roster = await readRosterFile(path, namesWhom(args.apart ?? "") ? { ...args, apart: undefined } : args);
  const venues = new Map<string | undefined, bigint[]>();
  for (const { venue, player } of roster.entries) {
    const key = venue?.toLowerCase();
    (venues.get(key) ?? venues.set(key, []).get(key))?.push(idOfPlayer(roster, player));
  }
  return [...venues.values()].map(shapeOfIds);
}

async function chooseVenues(args: Args, deployment: Deployment | undefined): Promise<Shape[]> {
  const count = parseCount(args, "venues", 1, MAX_VENUES) ?? 1;
  const players = parseCount(args, "players", 0, count * MAX_VENUE_SIZE);
  if (players !== undefined && args.roster !== undefined) throw new InputError("Give --players or --roster, not both.");
  if (players !== undefined)
    return Array.from({ length: count }, (_, venue) => shapeOfCount(Math.ceil((players - venue) / count), players));
  if (args.venues !== undefined) throw new InputError("--venues shares --players out. Give that too.");
  if (args.roster !== undefined) return shapesInFile(args.roster, args);
  if (deployment === undefined) throw new InputError("Give --players, --roster, or a deployment's --address.");
  const shapes: Shape[] = [];
  for (const venue of deployment.venueNames.keys()) shapes.push(shapeOfIds(await readPlayersIn(deployment, venue)));
  return shapes;
}

/** Flags first, then the deployment's settings, then what `deploy` would choose. */
async function chooseSettings(
  context: DrawContext,
  deployment: Deployment | undefined,
): Promise<Required<DayTerms> & Pick<DayPlan, "terms">> {
  const { args } = context;
  const was = deployment && (await readTerms(deployment));
  const settings = deployment && (await readDayTerms(deployment));
  const order = parseChoice(args, "order", ORDERS) ?? settings?.order ?? "stored";
  const apart = parseApart(args) ?? settings?.apart ?? false;
  if (deployment && order === "recomputed") checkSecondBuild(deployment, "recompute an order");
  if (deployment && apart) checkSecondBuild(deployment, "keep players apart");
  return {
    level: parseChoice(args, "events", EVENT_LEVELS) ?? settings?.level ?? "matches",
    ...{ order, apart, firstBuild: settings?.firstBuild ?? false },
    terms: await parsePricedTerms(context, was),
  };
}

function estimateLines({ gas, transactions, gasPrice, sender, oracle }: Estimate): string[] {
  const paid = (amount: bigint): string => formatAmount(amount, sender.currency);
  const { charges, reserves } = quoteRows(oracle);
  return table([
    [
      "Gas",
      paid(sender.gasFee),
      `${withCommas(gas)} at ${inGwei(gasPrice)}, in about ${counted(transactions, "transaction")}`,
    ],
    ...(sender.l1Fee > 0n ? [["L1 data", paid(sender.l1Fee), "for the bytes of those transactions"]] : []),
    ...charges,
    [
      "A day",
      oracle.currency === sender.currency
        ? paid(sender.total + oracle.total)
        : `${paid(sender.total)} and ${formatAmount(oracle.total, oracle.currency)}`,
      "",
    ],
    ...reserves,
  ]);
}

function adviceOn({ stored, recomputed, mostReadsToRecompute: reads }: Orders): string {
  if (stored === null || recomputed === null) return `Only ${stored ? "stored" : "recomputed"} fits the gas budget.`;
  if (reads === null) return "Stored suits: recomputed saves nothing at this size and gas budget.";
  if (reads === 0) return "Stored suits, unless no contract of yours reads the matches.";
  return (
    `Recomputed suits if your contracts read the matches in at most ${counted(reads, "call")} a day, a range in each, going by the venue whose reading it makes most expensive. ` +
    "Stored suits if they read single matches."
  );
}

function orderLines(orders: Orders): string[] {
  const rows = ORDERS.flatMap((order) => {
    const cost = orders[order];
    return cost ? [[order, withCommas(cost.gas), withCommas(cost.gasToRead)]] : [];
  });
  return ["", ...table([["--order", "Gas a day", "Gas to read a match on chain"], ...rows]), "", adviceOn(orders)];
}

export async function estimateAction(context: DrawContext): Promise<Output> {
  const { rpc, args, game } = context;
  const address = await addressIfAny(context);
  const deployment = address === undefined ? undefined : await game.attach(rpc, address);
  const venues = await chooseVenues(args, deployment);
  const settings = await chooseSettings(context, deployment);
  const { model, json, remark } = await game.estimate(args, deployment);
  const prices = { gasBudget: parseGasBudget(args), gasPrice: parseAmount(args, "gasPrice", "gwei") };
  const estimate = await estimateDay(rpc, { venues, ...settings, ...prices }, model);
  const orders = compareOrders(venues, settings, await readBudget(rpc, prices.gasBudget), model);
  const { level: events, order, apart, firstBuild } = settings;
  const choices = `events ${events}, order ${order}${apart ? ", kept apart" : ""}`;
  const players = venues.reduce((sum, shape) => sum + shape.players, 0);
  return {
    json: () => ({ players, venues: venues.length, events, order, apart, ...json, ...estimate, orders }),
    lines: () => [
      `${counted(players, "player")} in ${counted(venues.length, "venue")}, ${choices}${remark}:`,
      "",
      ...estimateLines(estimate),
      ...(firstBuild ? [] : orderLines(orders)),
    ],
  };
}
