import { EVENT_LEVELS, MAX_VENUES } from "../../chain/contracts.js";
import { getChainId } from "../../chain/rpc.js";
import { firstAccount } from "../../chain/send.js";
import { venueLabel } from "../../chain/venues.js";
import { RULES } from "../../formats/draw/rolls.js";
import { deploy, type DeployOptions } from "../../operate/deploy.js";
import type { Oracle } from "../../operate/local-oracle.js";
import { readRecord, writeRecord } from "../../operate/record.js";
import { stadiumStatus } from "../../operate/status.js";
import type { Args } from "../flags.js";
import {
  parseAddress,
  parseChoice,
  parseCount,
  parseDuration,
  parseHash,
  parseTime,
  parseUint,
  required,
} from "../parse.js";
import { stadiumLine } from "../print/status.js";
import { table } from "../print/table.js";
import type { Output } from "../run.js";
import type { Context } from "./context.js";

function parseVenueNames(args: Args): string[] | undefined {
  if (args.venues === undefined || /^[\d\s.+-]*$/.test(args.venues)) {
    return Array<string>(parseCount(args, "venues", 1, MAX_VENUES) ?? 1).fill("");
  }
  return args.venues
    .split(",")
    .map((name) => name.trim())
    .filter((name) => name !== "");
}

function parseOracle(args: Args): Oracle | undefined {
  if ((args.coordinator ?? args.keyHash ?? args.subscription) === undefined) return undefined;
  return {
    coordinator: required("coordinator", parseAddress(args, "coordinator")),
    keyHash: required("keyHash", parseHash(args, "keyHash")),
    subscriptionId: required("subscription", parseUint(args, "subscription")),
  };
}

function parseDeployOptions(args: Args): DeployOptions {
  return {
    venueNames: parseVenueNames(args),
    rule: parseChoice(args, "rule", RULES),
    level: parseChoice(args, "events", EVENT_LEVELS),
    token: parseAddress(args, "token"),
    game: parseAddress(args, "game"),
    firstDay: parseUint(args, "firstDay", 64),
    firstLockTime: parseTime(args, "lockTime"),
    period: parseDuration(args, "period"),
    minOpenWindow: parseDuration(args, "openWindow"),
    timeout: parseDuration(args, "timeout"),
    oracle: parseOracle(args),
    payment: parseChoice(args, "pay", ["native", "link"]),
    confirmations: parseCount(args, "confirmations", 0, 200),
    callbackGas: parseCount(args, "callbackGas", 100_000, 2 ** 32 - 1),
  };
}

export async function deployAction({ rpc, recordPath, args }: Context): Promise<Output> {
  const options = parseDeployOptions(args);
  const before = await readRecord(recordPath);
  const deployment = await deploy(await firstAccount(rpc), options);
  const { addresses, venueNames } = deployment;
  const chainId = await getChainId(rpc);
  const earlier = [...(before?.earlier ?? []), ...(before ? [before.stadium] : [])];
  await writeRecord(recordPath, { chainId, stadium: addresses.stadium, earlier, labels: [] });

  const coordinator = await deployment.matchmaker.coordinator();
  const status = await stadiumStatus(deployment);
  return {
    json: () => ({ chainId, ...addresses, coordinator, venueNames, day: status.currentDay }),
    lines: () => [
      ...table([
        ["Stadium", addresses.stadium],
        ["Matchmaker", addresses.matchmaker],
        ["Coordinator", `${coordinator}${options.oracle ? "" : " (the local oracle)"}`],
        ["Venues", venueNames.map((_, venue) => venueLabel(venueNames, venue)).join(", ")],
      ]),
      stadiumLine(status),
      "Next: draw enroll FILE",
    ],
  };
}
