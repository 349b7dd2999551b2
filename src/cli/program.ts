import { Command as Program, CommanderError, InvalidArgumentError, Option } from "commander";
import type { Rpc } from "../chain/rpc.js";
import { type Command, type Group, needsNode } from "../command/command.js";
import type { Context } from "../command/context.js";
import { type Args, commonFlags, type Flags, nodeFlags, spell } from "../command/flags.js";
import { lazyRpc } from "../command/lazy-rpc.js";
import { run } from "../command/run.js";
import { hideKeys } from "../command/secrets.js";
import { ExitCode } from "../core/errors.js";
import { commandGroups } from "./commands.js";

async function startChain(): ReturnType<Context["startChain"]> {
  // Dying of a signal would skip the exit handler that stops the embedded chain.
  process.once("SIGINT", () => process.exit(130)).once("SIGTERM", () => process.exit(143));
  return (await import("../chain/anvil.js")).startAnvil();
}

function perform(command: Command, args: Args, operand: string | undefined): Promise<void> {
  const { withoutNode = "Give --rpc URL, or set the variable DRAWPROOF_RPC." } = command;
  const connect = async (): Promise<Rpc> => (await import("./node.js")).connect(args, withoutNode);
  return run(args.json, async (onProgress) => {
    const rpc = needsNode(command, args, operand) ? await connect() : lazyRpc(connect);
    const context = { rpc, namesNode: args.rpc !== undefined, startChain, project: ".", args, onProgress };
    const work = (await command.load())(context, operand);
    // Only a failure needs it, and it brings ethers, which would be a third of a draw's time.
    return work.catch(async () => (await import("../chain/trail.js")).namingMined(rpc, work));
  });
}

function usualHeading({ node }: Command): string {
  return node === undefined
    ? "On a chain; to send or sign, with --keystore, --key-file or DRAWPROOF_KEY:"
    : "Commands:";
}

function joined(value: string, earlier?: string): string {
  return earlier === undefined ? value : `${earlier},${value}`;
}

function once(value: string, earlier?: string): string {
  if (earlier !== undefined) throw new InvalidArgumentError("This flag takes one value, and was given before.");
  return value;
}

function add(parent: Program, command: Command, heading = command.heading ?? usualHeading(command)): void {
  const { name, description, operand, node } = command;
  const usage = parent.commandsGroup(heading).command(name).description(description);
  if (operand) usage.argument(operand.optional ? `[${operand.name}]` : `<${operand.name}>`, operand.help);
  const flags: Flags = { ...(node !== "never" && nodeFlags), ...command.flags, json: commonFlags.json };
  for (const [flag, { value, help, isList, isSingle }] of Object.entries(flags)) {
    const option = new Option(value === undefined ? spell(flag) : `${spell(flag)} <${value}>`, help);
    usage.addOption(isList || isSingle ? option.argParser(isList ? joined : once) : option);
  }
  usage.action(() => perform(command, usage.opts<Args>(), usage.args[0]));
}

export function buildProgram(groups: readonly Group[] = commandGroups()): Program {
  const program = new Program("drawproof")
    .description("Matchmaking that players can check instead of trust.")
    .configureOutput({
      outputError: (text, write) => {
        write(hideKeys(text));
      },
    })
    .showHelpAfterError("Add --help to see the usage.")
    .exitOverride();
  for (const { name, description, commands, ungrouped } of groups) {
    const parent =
      ungrouped === undefined
        ? program
            .commandsGroup("The other formats, each with commands of its own:")
            .command(name)
            .description(description)
        : program.addHelpText("after", `\n${ungrouped}`);
    for (const command of commands) add(parent, command);
  }
  for (const { name, commands, shortcuts } of groups)
    for (const command of commands)
      if (shortcuts?.includes(command.name)) add(program, command, `Short for \`${name} …\`:`);
  return program;
}

/** Does what the words after `drawproof` ask for, and sets the exit code. */
export async function runProgram(words: readonly string[], groups: readonly Group[] = commandGroups()): Promise<void> {
  // Commands that need no group take it too, so that every name is right after `hardhat` and after `drawproof` alike.
  const skipsGroup = groups.some(({ name, ungrouped }) => ungrouped !== undefined && name === words[0]);
  try {
    await buildProgram(groups).parseAsync(skipsGroup ? words.slice(1) : words, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) process.exitCode = ExitCode.badInput;
  }
}
