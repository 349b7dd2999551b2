import { emptyTask, task } from "hardhat/config";
import { ArgumentType } from "hardhat/types/arguments";
import type { HardhatRuntimeEnvironment } from "hardhat/types/hre";
import type { TaskDefinition } from "hardhat/types/tasks";
import { commandGroups } from "../src/cli/commands.js";
import type { Command, Group } from "../src/command/command.js";
import { type Args, commonFlags, type Flags, nodeFlags } from "../src/command/flags.js";
import { run } from "../src/command/run.js";

/** The same command, whose action can reach the project's explorers. */
function withExplorers(command: Command, hre: HardhatRuntimeEnvironment): Command {
  const load: Command["load"] = async () => {
    const action = await command.load();
    return (context, operand) =>
      action(
        { ...context, explorers: async () => (await import("./explorers.js")).explorersOf(hre, context.rpc) },
        operand,
      );
  };
  return { ...command, load };
}

/** All of it, the loading too, happens within `run`, since Hardhat exits with 1 for whatever is thrown. */
function actionOf(command: Command) {
  return (args: Args, hre: HardhatRuntimeEnvironment): Promise<void> =>
    run(args.json, async (onProgress) =>
      (await import("./perform.js")).perform(withExplorers(command, hre), args, hre, onProgress),
    );
}

function taskOf(group: string, command: Command): TaskDefinition {
  const { name, description, operand } = command;
  const builder = task([group, name], description);
  const optional = { type: ArgumentType.STRING_WITHOUT_DEFAULT, defaultValue: undefined };
  if (operand)
    builder.addPositionalArgument({ name: operand.name, description: operand.help, ...(operand.optional && optional) });
  const flags: Flags = { ...command.flags, json: commonFlags.json };
  for (const [flag, { value, help }] of Object.entries(flags)) {
    // A task's node is the one that --network names.
    if (flag in nodeFlags) continue;
    if (value === undefined) builder.addFlag({ name: flag, description: help });
    else builder.addOption({ name: flag, description: help, ...optional });
  }
  return builder.setAction(() => Promise.resolve({ default: actionOf(command) })).build();
}

export function buildTasks(groups: readonly Group[] = commandGroups()): TaskDefinition[] {
  return groups.flatMap(({ name, description, commands }) => [
    emptyTask(name, description).build(),
    ...commands.map((command) => taskOf(name, command)),
  ]);
}
