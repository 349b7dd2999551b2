#!/usr/bin/env node
import { Command, type CommanderError } from "commander";
import { ExitCode, InputError } from "../errors.js";
import { type Args, type FlagName, flags, rosterFlags, spell, switches } from "./flags.js";
import { run } from "./run.js";

const program = new Command("drawproof")
  .description("Matchmaking that players can check instead of trust.")
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride((error: CommanderError) => process.exit(error.exitCode === 0 ? ExitCode.done : ExitCode.badInput));

function command(
  usage: string,
  description: string,
  flagNames: readonly FlagName[],
  ownHelp: Partial<Record<FlagName, string>> = {},
): Command {
  const added = program.command(usage).description(description);
  for (const flag of flagNames)
    added.option(`${spell(flag)} <${flags[flag].value}>`, ownHelp[flag] ?? flags[flag].help);
  return added.option("--json", switches.json);
}

// Each command loads only its own code.

command("demo", "Run and verify one day on an embedded chain", [
  ...(["players", "roster", ...rosterFlags] as const),
  ...(["rule", "events", "gasBudget", "evidence"] as const),
]).action((args: Args) =>
  run(args.json, async (onProgress) => {
    const { startAnvil } = await import("../operate/anvil.js");
    const { demoAction } = await import("./actions/demo.js");
    return demoAction(startAnvil, args, onProgress);
  }),
);

command("fairness", "Test the rules for bias, over many simulated draws", ["rule", "sizes", "draws", "seed", "out"], {
  rule: "uniform or classic (default: both)",
  out: "Also draw a heat map, as SVG, in this file",
}).action((args: Args) =>
  run(args.json, async (onProgress) => (await import("./actions/fairness.js")).fairnessAction(args, onProgress)),
);

command("pair <file>", "Draw a roster file offline, in the file's order", ["word", "rule", ...rosterFlags]).action(
  (file: string, args: Args) => run(args.json, async () => (await import("./actions/pair.js")).pairAction(file, args)),
);

command("verify [file]", "Replay a day's draws from a node's logs, or from an evidence file", [
  ...(["rpc", "address", "day", "venue", "evidence"] as const),
]).action((file: string | undefined, args: Args) =>
  run(args.json, async (onProgress) => {
    const { verifyChainAction, verifyFileAction } = await import("./actions/verify.js");
    if (file !== undefined) return verifyFileAction(file, args);
    if (args.rpc === undefined) throw new InputError("Give an evidence file, or --rpc, --address and --day.");

    const { httpRpc } = await import("../chain/rpc.js");
    const { parseAddress, parseUint, required } = await import("./parse.js");
    const address = required("address", parseAddress(args, "address"));
    const day = required("day", parseUint(args, "day"));
    return verifyChainAction(httpRpc(args.rpc), { address, day, onProgress }, args);
  }),
);

// Dying of a signal would skip the exit handlers, one of which stops the embedded chain.
process.once("SIGINT", () => process.exit(130)).once("SIGTERM", () => process.exit(143));

await program.parseAsync();
