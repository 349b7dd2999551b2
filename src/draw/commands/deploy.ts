import { ZeroAddress } from "ethers";
import { isDrafting } from "../../chain/draft.js";
import { proposing } from "../../chain/proposal.js";
import { getChainId, hasCode } from "../../chain/rpc.js";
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
import { isAdapterOf, oracle } from "../../randomness/oracle.js";
import { type Deployment, EVENT_LEVELS, MAX_VENUES, ORDERS } from "../contracts.js";
import { describeApart, readApart } from "../operations/apart.js";
import { configure } from "../operations/configure.js";
import { deploy, type DeployOptions, type DrawOptions } from "../operations/deploy.js";
import { consumersOf } from "../operations/doctor.js";
import { describeVenues } from "../operations/fixed.js";
import type { DayGame } from "../operations/game.js";
import { stadiumOfGame } from "../operations/named-contracts.js";
import { readRoles, type Roles } from "../operations/roles.js";
import { stadiumStatus } from "../operations/status.js";
import { readOrderAndOwners, readTerms } from "../operations/terms.js";
import { CLASSIC_IS_UNEVEN } from "../rules/apart.js";
import { RULES } from "../rules/rolls.js";
import { type DrawContext, findDeployment } from "./context.js";
import { doctorOutput } from "./funds.js";
import { draftOutput } from "./draft-output.js";
import { actingAccount } from "./operator.js";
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
    operator: parseAddress(args, "operator"),
    force: args.force,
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

function replacing(stadium: string): string {
  return `This folder had deployed the Stadium ${stadium} here already. It stays, with its players and its funds, but commands mean the newest unless --address names another.`;
}

/** What the operator has to do before the first day, if it did not deploy. */
async function handoverSteps(
  deployment: Deployment,
  { funds, operator }: Roles,
  game: DayGame | undefined,
): Promise<string[]> {
  if (funds?.offeredTo === operator.holder) return ["draw accept"];
  const consumers = consumersOf(deployment, game).map(([, address]) => address);
  const missing = await oracle.unadmitted(deployment.rpc, await readTerms(deployment), consumers);
  return missing.length > 0 ? ["draw configure"] : [];
}

export async function deployAction(context: DrawContext): Promise<Output> {
  const { rpc, args, game } = context;
  const planGame = await game.planner(args);
  const [options, funds] = [parseDeployOptions(args), parseAmount(args, "fund", "ether")];
  const [path, chainId, [account, created, warnings]] = [
    await recordPath(context),
    await getChainId(rpc),
    await deployer(context),
  ];
  const before = await readRecord(path, chainId);
  const replaced = before && (await hasCode(rpc, before.stadium)) ? before.stadium : null;
  // A folder that cannot be written is found out now, and not when there is an address to lose.
  await checkWritable(path);
  const deployment = await deploy(
    proposing(account, [], replaced === null ? [] : [replacing(replaced)]),
    options,
    planGame,
  );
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
  const source = await describeOracle(rpc, terms);
  const [status, creations] = [await stadiumStatus(deployment), await game.toPublish(deployment, created)];
  creations.push(...created.filter(({ address }) => isAdapterOf(terms, address)));
  const [{ order }, apart] = [await readOrderAndOwners(deployment), await readApart(deployment)];
  if (apart && options.rule === "classic") warnings.push(CLASSIC_IS_UNEVEN);
  const roles = await readRoles(deployment);
  const isHandedOver = roles.operator.holder !== account.address;
  const isUntold = options.game !== undefined && (await stadiumOfGame(rpc, options.game)) === ZeroAddress;
  const steps = [
    ...(isUntold ? ["tell the game of this Stadium"] : []),
    ...(await handoverSteps(deployment, roles, game.of(deployment))),
    `draw enroll FILE${apart?.by === "group" ? " --apart COLUMN" : ""}`,
    ...(source.needsFunds ? ["draw estimate", "and draw fund AMOUNT"] : []),
  ];
  return {
    note: warnings.join(" ") || undefined,
    json: () => ({
      chainId,
      ...addresses,
      ...source.json,
      venueNames,
      order,
      apart,
      gate: status.gate,
      day: status.currentDay,
      creations,
      roles,
      replaced,
    }),
    lines: () => [
      ...table([
        ["Stadium", addresses.stadium],
        ["Matchmaker", addresses.matchmaker],
        ...(contract ? [contract] : []),
        ["Operator", roles.operator.holder],
        ...source.rows,
        ["Venues", describeVenues(venueNames)],
        ["Order", order],
        ["Kept apart", describeApart(apart)],
      ]),
      stadiumLine(status, deployment),
      ...entryLines(status),
      ...(isHandedOver
        ? [
            `${account.address} has no role. With --safe-batch FILE or --calldata, the operator's commands write its calls.`,
          ]
        : []),
      `Next: ${steps.join(", ")}`,
    ],
  };
}

export async function configureAction(context: DrawContext): Promise<Output> {
  const options = parseDrawOptions(context.args);
  const deployment = await findDeployment(context);
  const account = await actingAccount(context, deployment);
  const changed = await configure(deployment, account, options, context.game.of(deployment));
  if (isDrafting(account)) return draftOutput(context, account);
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
