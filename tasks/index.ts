import { emptyTask, task } from "hardhat/config";
import { definePlugin } from "hardhat/plugins";
import { ArgumentType } from "hardhat/types/arguments";
import type { HardhatPlugin } from "hardhat/types/plugins";
import type { NewTaskDefinitionBuilder } from "hardhat/types/tasks";
import { demoFlags, type NetworkCommand, networkCommands } from "../src/cli/commands.js";
import { flags, switches } from "../src/cli/flags.js";

function drawTask(usage: Omit<NetworkCommand, "load">): NewTaskDefinitionBuilder {
  const { name, description, operand, help } = usage;
  const builder = task(["draw", name], description);
  const optional = { type: ArgumentType.STRING_WITHOUT_DEFAULT, defaultValue: undefined };
  if (operand)
    builder.addPositionalArgument({ name: operand.name, description: operand.help, ...(operand.optional && optional) });
  for (const flag of usage.flags)
    builder.addOption({ name: flag, description: help?.[flag] ?? flags[flag].help, ...optional });
  for (const flag of [...(usage.switches ?? []), "json"] as const)
    builder.addFlag({ name: flag, description: switches[flag] });
  return builder;
}

const plugin: HardhatPlugin = definePlugin({
  id: "drawproof",
  tasks: [
    emptyTask("draw", "Run a daily draw that players can check").build(),
    ...networkCommands.map((command) =>
      drawTask(command)
        .setAction(async () => ({ default: (await import("./on-network.js")).onNetwork(command) }))
        .build(),
    ),
    drawTask({ name: "demo", description: "Run and verify one day on Hardhat's own chain", flags: demoFlags })
      .setAction(() => import("./demo.js"))
      .build(),
  ],
});

export default plugin;
