import { uncheckedCreations } from "../../chain/creation/check.js";
import { deliverer } from "../../command/deliver.js";
import { parseCount, parseUint, refuse } from "../../command/parse.js";
import { EXIT_CODES, verdictLines } from "../../command/report.js";
import type { Output } from "../../command/run.js";
import { table } from "../../command/table.js";
import { parseQuery } from "../../command/verifier.js";
import { counted } from "../../core/counts.js";
import { InputError } from "../../core/errors.js";
import { MAX_EVIDENCE_BYTES } from "../../core/evidence/file.js";
import { namerOf } from "../../draw/checks/names.js";
import type { Verification } from "../../draw/checks/protocol.js";
import { type DrawContext, findAddress, findDeployment } from "../../draw/commands/context.js";
import { namesVenue, selectVenues } from "../../draw/venues.js";
import { toCsv } from "../../files/csv.js";
import { readText } from "../../files/text.js";
import "../../randomness/drand/checks/with-curve.js";
import { rebuildWorld, type WorldQuery } from "../checks/world.js";
import { arenaStatus } from "../operations/status.js";
import { battleLines, worldRows } from "./print.js";
import { dayWithBattles } from "../checks/day.js";
import { reportOn } from "../../core/protocol.js";
import type { Evidence } from "../../draw/checks/schema.js";

export type ParseDay = (json: string) => Evidence;
import { dayVerifiers } from "./verifier.js";
import { addressesOf, shownId } from "../../core/wallets.js";

async function latestSettledDay(context: DrawContext): Promise<bigint> {
  const { lastSettledDay } = await arenaStatus(await findDeployment(context));
  if (lastSettledDay !== null) return lastSettledDay;
  throw new InputError("No day's battles are settled yet. `draw status` shows where they stand.");
}

async function verifyForBattle(context: DrawContext, file: string | undefined, parse: ParseDay): Promise<Verification> {
  const { rpc, args } = context;
  const options = await parseQuery(context, dayVerifiers, file === undefined);
  if (file === undefined) {
    const day = parseUint(args, "day") ?? (await latestSettledDay(context));
    return dayWithBattles.verify(rpc, {
      ...options,
      address: await findAddress(context),
      day,
      forFile: args.match !== undefined,
    });
  }
  refuse(args, ["day", "address", "rpc"], "The file says which day it is of, and `verify` holds it against a node.");
  const evidence = parse(await readText(file, MAX_EVIDENCE_BYTES));
  return { evidence, report: reportOn(dayWithBattles, evidence, "file", options) };
}

async function tellBattle(context: DrawContext, file: string | undefined, parse: ParseDay): Promise<Output> {
  const { args } = context;
  refuse(
    args,
    ["world", "chunk", "format", "out", ...(args.player === undefined ? [] : ["match" as const])],
    "This tells one battle.",
  );
  const asked = parseCount(args, "match", 0, 100_000);
  const { report, evidence } = await verifyForBattle(context, file, parse);
  const { battles, draws, player, verdict, reason } = report;
  if (evidence && !battles) throw new InputError("That day has no battles.");
  if (!battles?.replay)
    return {
      exitCode: EXIT_CODES[verdict],
      json: () => ({ verdict, reason, battle: null }),
      lines: () => verdictLines(report),
    };

  const wanted = draws.filter(({ venue, venueName }) =>
    player ? venue === player.venue : args.venue === undefined || namesVenue(args.venue, venue, venueName),
  );
  const [draw, other] = wanted;
  if (draw === undefined || other !== undefined)
    throw new InputError(
      player
        ? `Player ${args.player ?? ""} was not drawn on day ${battles.day}. Check the id and the day.`
        : "Say whose match it is, with --venue.",
    );
  const battle = player ? player.battle : battles.replay.battle(draw.venue, asked ?? 0);
  if (!battle)
    throw new InputError(
      `No such battle was fought on day ${battles.day} in venue ${draw.venue}. Matches count from 0.`,
    );

  const text = namerOf(evidence?.draws);
  const players = (draw.replay?.matches[battle.match] ?? [draw.replay?.bye ?? 0n]).map(text);
  return {
    exitCode: EXIT_CODES[verdict],
    json: () => ({ verdict, reason, day: battles.day, battle: { players, ...battle }, ...addressesOf(players) }),
    lines: () => [
      `Day ${battles.day}, venue ${battle.venue}, match ${battle.match}`,
      "",
      ...battleLines(battle, players.map(shownId)),
      "",
      ...verdictLines(report),
    ],
  };
}

async function parseUntil(context: DrawContext): Promise<WorldQuery["until"]> {
  const { args } = context;
  const [chunk, day] = [parseCount(args, "chunk", 1, 2 ** 32), parseUint(args, "day")];
  refuse(
    args,
    [chunk === undefined ? "venue" : "day"],
    "The world is rebuilt up to a --day, or up to a --chunk of a --venue.",
  );
  if (chunk === undefined) return day === undefined ? undefined : { day };
  const [venue = 0, other] = selectVenues((await findDeployment(context)).venueNames, args.venue);
  if (other !== undefined) throw new InputError("Say whose chunk it is, with --venue.");
  return { venue, chunk };
}

async function rebuild(context: DrawContext): Promise<Output> {
  const { rpc, args } = context;
  const deliver = await deliverer(args, "", ["table", "csv", "json"]);
  const query = {
    ...(await parseQuery(context, dayVerifiers)),
    address: await findAddress(context),
    until: await parseUntil(context),
  };
  const world = await rebuildWorld(rpc, query);
  const { verdict, reason, venues, players } = world;
  const isDump = args.world === true || args.out !== undefined || args.format !== undefined;
  const [header = [], ...rows] = worldRows(players);
  const outcome = `${verdict.toUpperCase()}: ${reason ?? `the logs alone lead to the contract's state hashes, and to the states of ${counted(players.length, "player")}.`}`;
  const unchecked = uncheckedCreations(world.creations);
  const conclusion = [outcome, ...(unchecked === undefined ? [] : [`${unchecked}.`])];
  return deliver({
    exitCode: EXIT_CODES[verdict],
    footnotes: conclusion,
    json: () => (isDump ? world : { ...world, players: undefined }),
    csv: () => toCsv(header, rows),
    lines: () => [
      ...(isDump ? [...table([header, ...rows]), ""] : []),
      ...table([
        ["Venue", "Chunks", "State hash"],
        ...venues.map(({ venue, chunks, stateHash }) => [String(venue), String(chunks), stateHash]),
      ]),
      "",
      ...conclusion,
      "It takes the draws, the moves and the words from the tapes: `verify --all` checks those.",
    ],
  });
}

export function replayAction(parse: ParseDay): (context: DrawContext, file?: string) => Promise<Output> {
  return (context, file) => {
    const { player, match } = context.args;
    if (player !== undefined || match !== undefined) return tellBattle(context, file, parse);
    if (file !== undefined)
      throw new InputError(
        "A file has one day, and the world needs them all. Give --player or --match, or a node in place of the file.",
      );
    return rebuild(context);
  };
}
