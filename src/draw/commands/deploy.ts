import { getChainId } from "../../chain/rpc.js";
import { sender } from "../../command/context.js";
import { deployer } from "../../command/creations.js";
import type { Args } from "../../command/flags.js";
import { parseAmount } from "../../command/amount.js";
import { parseAddress, parseChoice, parseCount, parseDuration, parseTime, parseUint } from "../../command/parse.js";
import { writeRecord } from "../../command/record.js";
import type { Output } from "../../command/run.js";
import { table } from "../../command/table.js";
import { DrawproofError } from "../../core/errors.js";
import { checkWritable } from "../../files/write.js";
import { describeOracle, fundIfAsked } from "../../randomness/commands/describe.js";
import { parseSourceOptions } from "../../randomness/commands/options.js";
import { isAdapterOf } from "../../randomness/oracle.js";
import { EVENT_LEVELS, MAX_VENUES, ORDERS } from "../contracts.js";
import { describeApart, readApart } from "../operations/apart.js";
import { configure } from "../operations/configure.js";
import { deploy, type DeployOptions, type DrawOptions } from "../operations/deploy.js";
import { stadiumStatus } from "../operations/status.js";
import { readOrderAndOwners, readTerms } from "../operations/terms.js";
import { CLASSIC_IS_UNEVEN } from "../rules/apart.js";
import { RULES } from "../rules/rolls.js";
import { venueLabel } from "../venues.js";
import { type DrawContext, findDeployment } from "./context.js";
import { doctorOutput } from "./funds.js";
import { entryLines, stadiumLine } from "./print/status.js";
import { readRecord, recordPath } from "./record.js";

function parseVenueNames(args: Args): string[] | undefined {
  if (args.venues === undefined || /^[\d\s.+-]*$/.test(args.venues)) {
    return Array<string>(parseCount(args, "venues", 1, MAX_VENUES) ?? 1).fill("");
  }
  return args.venues
    .split(",")
    .map((name) => name.trim())
    .filter((name) => name !== "");
}

/** What is neither a word of ours nor an address is refused by the operation, with the choices. */
function parseApart({ apart }: Args): string | undefined {
  return apart?.trim().replace(/^(?:(owner|group)s?|(none))$/i, (_, whom?: string) => whom?.toLowerCase() ?? "none");
}

function parseDrawOptions(args: Args): DrawOptions {
  return {
    rule: parseChoice(args, "rule", RULES),
    level: parseChoice(args, "events", EVENT_LEVELS),
    order: parseChoice(args, "order", ORDERS),
    apart: parseApart(args),
    ...parseSourceOptions(args),
  };
}

function parseDeployOptions(args: Args): DeployOptions {
  return {
    ...parseDrawOptions(args),
    venueNames: parseVenueNames(args),
    token: parseAddress(args, "token"),
    game: parseAddress(args, "game"),
    gate: parseAddress(args, "gate"),
    firstDay: parseUint(args, "firstDay", 64),
    firstLockTime: parseTime(args, "lockTime"),
    period: parseDuration(args, "period"),
    minOpenWindow: parseDuration(args, "openWindow"),
    timeout: parseDuration(args, "timeout"),
  };
}

export async function deployAction(context: DrawContext): Promise<Output> {
  const { rpc, args, game } = context;
  const planGame = await game.planner(args);
  const [options, funds] = [parseDeployOptions(args), parseAmount(args, "fund", "ether")];
  const [path, chainId, [account, created]] = [
    await recordPath(context),
    await getChainId(rpc),
    await deployer(context),
  ];
  const before = await readRecord(path);
  // A folder that cannot be written is found out now, and not when there is an address to lose.
  await checkWritable(path);
  const deployment = await deploy(account, options, planGame);
  const { addresses, venueNames } = deployment;
  const earlier = [...(before?.earlier ?? []), ...(before ? [before.stadium] : [])];
  const contract = game.of(deployment)?.contract;
  const recorded = [...(before?.creations ?? []), ...created];
  await writeRecord(path, {
    chainId,
    stadium: addresses.stadium,
    arena: contract?.[1],
    earlier,
    labels: [],
    earlierLabels: before?.labels.length
      ? { ...before.earlierLabels, [before.stadium]: before.labels }
      : before?.earlierLabels,
    creations: recorded,
  });

  const terms = await readTerms(deployment);
  await fundIfAsked(account, terms, funds).catch((error: unknown) => {
    if (error instanceof DrawproofError)
      error.message += ` The Stadium is deployed, at ${addresses.stadium}: go on with \`draw fund\`.`;
    throw error;
  });
  const oracle = await describeOracle(rpc, terms);
  const [status, creations] = [await stadiumStatus(deployment), await game.toPublish(deployment, created)];
  creations.push(...created.filter(({ address }) => isAdapterOf(terms, address)));
  const [{ order }, apart] = [await readOrderAndOwners(deployment), await readApart(deployment)];
  return {
    note: apart && options.rule === "classic" ? CLASSIC_IS_UNEVEN : undefined,
    json: () => ({
      chainId,
      ...addresses,
      ...oracle.json,
      venueNames,
      order,
      apart,
      gate: status.gate,
      day: status.currentDay,
      creations,
    }),
    lines: () => [
      ...table([
        ["Stadium", addresses.stadium],
        ["Matchmaker", addresses.matchmaker],
        ...(contract ? [contract] : []),
        ...oracle.rows,
        ["Venues", venueNames.map((_, venue) => venueLabel(venueNames, venue)).join(", ")],
        ["Order", order],
        ["Kept apart", describeApart(apart)],
      ]),
      stadiumLine(status, deployment),
      ...entryLines(status),
      `Next: draw enroll FILE${apart?.by === "group" ? " --apart COLUMN" : ""}${oracle.needsFunds ? ", draw estimate, and draw fund AMOUNT" : ""}`,
    ],
  };
}

export async function configureAction(context: DrawContext): Promise<Output> {
  const options = parseDrawOptions(context.args);
  const deployment = await findDeployment(context);
  const changed = await configure(deployment, await sender(context), options, context.game.of(deployment));
  const doctor = await doctorOutput(context, deployment);
  return {
    json: () => ({ changed, ...doctor.json() }),
    lines: () => [
      changed ? "Done. It holds from the next lock on." : "Nothing had to be changed.",
      "",
      ...doctor.lines(),
    ],
  };
}
