import { getBlock, type Rpc } from "../../chain/rpc.js";
import { type Context, parseGasBudget } from "../../command/context.js";
import { saveEvidence } from "../../command/evidence.js";
import type { Args } from "../../command/flags.js";
import { labelsOf, shownIn } from "../../command/labels.js";
import type { LoopbackServer } from "../../command/loopback.js";
import { parseChoice, parseCount, refuse } from "../../command/parse.js";
import { reportOutput } from "../../command/report.js";
import { readOneField } from "../../command/roster-file.js";
import type { Output } from "../../command/run.js";
import { counted, withCommas } from "../../core/counts.js";
import { InputError } from "../../core/errors.js";
import { formatEvidenceOf } from "../../core/evidence/file.js";
import type { Roster } from "../../files/roster.js";
import { parseSource } from "../../randomness/commands/options.js";
import { namerOf } from "../checks/names.js";
import type { DayProtocol } from "../checks/protocol.js";
import { EVENT_LEVELS, MAX_VENUE_SIZE, ORDERS } from "../contracts.js";
import { apartJson, apartLines, groupingOf } from "../grouping.js";
import { type Demo, type DemoOptions, numberedRoster, runDemo } from "../operations/demo.js";
import { CLASSIC_IS_UNEVEN } from "../rules/apart.js";
import { RULES } from "../rules/rolls.js";
import { pairingJson } from "../pairing-json.js";
import { mapPairing, pairingLines } from "./print/pairing.js";
import { dayView } from "./print/report.js";

const DEFAULT_PLAYERS = 10_000;

async function chooseRoster(args: Args, defaultPlayers: number): Promise<Roster> {
  const players = parseCount(args, "players", 0, MAX_VENUE_SIZE);
  if (args.roster === undefined) refuse(args, ["apart"], "Groups are a column of the file in --roster.");
  if (args.roster === undefined) return numberedRoster(players ?? defaultPlayers);
  if (players !== undefined) throw new InputError("Give --players or --roster, not both.");
  return readOneField(args.roster, args);
}

function demoOutput({ report, evidence, gas, transactions }: Demo, roster: Roster, args: Args): Output {
  const verdict = reportOutput(report, [dayView()]);
  const replay = report.draws[0]?.replay;
  if (!replay) return verdict;

  const [labels, shown] = [labelsOf(roster), shownIn(roster)];
  const text = namerOf(evidence?.draws);
  const pairing = mapPairing(replay, text);
  const grouping = args.apart === undefined ? undefined : groupingOf(roster.entries);
  // Whoever brings a file wants its matches; numbered players are only an illustration.
  const matchesShown = args.roster === undefined ? 8 : Infinity;
  const total = gas.lock + gas.request + gas.draw;
  const players = replay.roster.length;
  return {
    exitCode: verdict.exitCode,
    json: () => ({
      ...verdict.json(),
      word: replay.word,
      roster: replay.roster.map(text),
      ...pairingJson(pairing, labels, shown),
      ...(grouping && apartJson(grouping)),
      gas,
      transactions,
    }),
    lines: () => [
      "",
      ...pairingLines(pairing, labels, shown, matchesShown),
      ...(grouping ? ["", ...apartLines(grouping)] : []),
      "",
      `Word: ${replay.word}`,
      `Gas: ${withCommas(total)} for ${counted(players, "player")}${players === 0 ? "" : `, ${withCommas(total / players)} a player`}`,
      `  lock ${withCommas(gas.lock)}; freeze and request ${withCommas(gas.request)}; ` +
        `draw ${withCommas(gas.draw)} in ${counted(transactions.length, "transaction")}`,
      "",
      ...verdict.lines(),
    ],
  };
}

/** Runs a demo on a throwaway chain, with the players and the settings that the flags give. */
export async function onDemoChain(
  { args, startChain, onProgress }: Context,
  defaultPlayers: number,
  run: (rpc: Rpc, roster: Roster, options: DemoOptions) => Promise<Output>,
): Promise<Output> {
  const rule = parseChoice(args, "rule", RULES);
  const level = parseChoice(args, "events", EVENT_LEVELS);
  const order = parseChoice(args, "order", ORDERS);
  const source = parseSource(args);
  const keepsApart = args.apart !== undefined;
  const gasBudget = parseGasBudget(args);
  const roster = await chooseRoster(args, defaultPlayers);

  const chain = await startChain();
  let relay: LoopbackServer | undefined;
  try {
    if (source === "drand") {
      const { startLocalRelay } = await import("../../randomness/drand/commands/relay.js");
      relay = await startLocalRelay(0, async () => (await getBlock(chain.rpc)).timestamp);
    }
    const settings = { rule, level, order, source, keepsApart, gasBudget };
    const output = await run(chain.rpc, roster, { ...settings, relays: relay && [relay.url], onProgress });
    return keepsApart && rule === "classic" ? { ...output, note: CLASSIC_IS_UNEVEN } : output;
  } finally {
    relay?.close();
    await chain.stop();
  }
}

export function drawDemo(context: Context, protocol: DayProtocol): Promise<Output> {
  const { args } = context;
  return onDemoChain(context, DEFAULT_PLAYERS, async (rpc, roster, options) => {
    const demo = await runDemo(rpc, protocol, roster, options);
    await saveEvidence(args.evidence, demo, (evidence) => formatEvidenceOf(protocol, evidence));
    return demoOutput(demo, roster, args);
  });
}
