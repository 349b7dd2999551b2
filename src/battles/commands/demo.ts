import type { Context } from "../../command/context.js";
import { saveEvidence } from "../../command/evidence.js";
import { EXIT_CODES, reportOutput } from "../../command/report.js";
import type { Output } from "../../command/run.js";
import { counted, withCommas } from "../../core/counts.js";
import { formatEvidenceOf } from "../../core/evidence/file.js";
import { sum } from "../../core/list.js";
import { shownId } from "../../core/wallets.js";
import { namerOf } from "../../draw/checks/names.js";
import type { Verification } from "../../draw/checks/protocol.js";
import { drawDemo, onDemoChain } from "../../draw/commands/demo.js";
import { dayWithBattles } from "../checks/day.js";
import { type BattleDemo, runBattleDemo } from "../operations/demo.js";
import { battleLines, venueBattleLines } from "./print.js";
import { dayVerifiers } from "./verifier.js";

const DEFAULT_PLAYERS = 500;

/** The last day's first battle that was fought out. */
function exampleLines({ report, evidence }: Verification): string[] {
  const text = namerOf(evidence?.draws);
  for (const [match, players] of report.draws[0]?.replay?.matches.entries() ?? []) {
    const battle = report.battles?.replay?.battle(0, match);
    if (battle && !battle.moves.includes("withheld"))
      return [
        `Day ${report.battles?.day ?? ""}, match ${match}:`,
        "",
        ...battleLines(battle, players.map(text).map(shownId)),
        "",
      ];
  }
  return [];
}

function battleDemoOutput({ days, world, gas }: BattleDemo): Output {
  const last = days.at(-1) as Verification;
  const shown = reportOutput((days.find(({ report }) => report.verdict !== "verified") ?? last).report, dayVerifiers);
  const verdict =
    [...days.map(({ report }) => report.verdict), world.verdict].find((each) => each !== "verified") ?? "verified";
  const battles = sum(days.map(({ report }) => report.battles?.venues[0]?.counts?.battles ?? 0));
  const { begin, commit, reveal, close, settle } = gas;
  return {
    exitCode: EXIT_CODES[verdict],
    json: () => ({
      verdict,
      battles,
      gas,
      days: days.map(({ report }) => reportOutput(report, dayVerifiers).json()),
      world,
    }),
    lines: () => [
      "",
      ...exampleLines(last),
      ...days.flatMap(({ report }) =>
        (report.battles ? venueBattleLines(report.battles).slice(0, 1) : []).map(
          (line) => `Day ${report.battles?.day ?? ""}, ${report.verdict}. ${line}`,
        ),
      ),
      `The world of ${counted(world.players.length, "player")}, rebuilt from the logs alone: ${world.reason ?? world.verdict}.`,
      `Gas: ${withCommas(gas.battles)} for ${counted(battles, "battle")}${battles === 0 ? "" : `, ${withCommas(gas.battles / battles)} a battle`}`,
      `  commitments ${withCommas(commit)}; reveals ${withCommas(reveal)}; settling ${withCommas(settle)}; beginning and requests ${withCommas(begin + close)}`,
      "",
      ...shown.lines(),
    ],
  };
}

export function demoAction(context: Context): Promise<Output> {
  if (!context.args.battles) return drawDemo(context, dayWithBattles);
  return onDemoChain(context, DEFAULT_PLAYERS, async (rpc, roster, options) => {
    const demo = await runBattleDemo(rpc, roster, options);
    await saveEvidence(context.args.evidence, demo.days.at(-1) as Verification, (evidence) =>
      formatEvidenceOf(dayWithBattles, evidence),
    );
    return battleDemoOutput(demo);
  });
}
