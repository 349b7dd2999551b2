#!/usr/bin/env node
import { Command, type CommanderError } from "commander";
import { hideUrls } from "../chain/urls.js";
import { ExitCode } from "../errors.js";
import type { Target } from "./actions/verify.js";
import {
  type Args,
  exportFlags,
  type FlagName,
  flags,
  nodeFlags,
  rosterFlags,
  spell,
  switches,
  verifyFlags,
} from "./flags.js";
import { run } from "./run.js";

const program = new Command("drawproof")
  .description("Matchmaking that players can check instead of trust.")
  .configureOutput({
    outputError: (text, write) => {
      write(hideUrls(text));
    },
  })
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

async function targetOf(args: Args, usage: string): Promise<Target> {
  return (await import("./actions/node.js")).targetOf(args, usage);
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

command("verify [file]", "Check a day's draws, from a node or from an evidence file", [...nodeFlags, ...verifyFlags], {
  roster: "Who you believe was drawn. With it, a contract that is not ours can be replayed too",
})
  .option("--all", switches.all)
  .action((file: string | undefined, args: Args) =>
    run(args.json, async (onProgress) => {
      const { verifyAction, verifyFileAction } = await import("./actions/verify.js");
      if (file !== undefined) return verifyFileAction(file, args, onProgress);
      return verifyAction(
        await targetOf(args, "Give an evidence file, or --rpc, --address and --day."),
        args,
        onProgress,
      );
    }),
  );

command("export [file]", "Save a day's evidence, which `verify` can check without a node", [
  ...nodeFlags,
  ...exportFlags,
]).action((file: string | undefined, args: Args) =>
  run(args.json, async (onProgress) => {
    const target = await targetOf(args, "Give --rpc, --address and --day.");
    return (await import("./actions/verify.js")).exportAction(target, { ...args, out: file ?? args.out }, onProgress);
  }),
);

command("proof <file>", "Check one Chainlink VRF proof, given as {blockHash, proof}", []).action(
  (file: string, args: Args) => run(args.json, async () => (await import("./actions/proof.js")).proofAction(file)),
);

// Dying of a signal would skip the exit handlers, one of which stops the embedded chain.
process.once("SIGINT", () => process.exit(130)).once("SIGTERM", () => process.exit(143));

await program.parseAsync();
