import { emptyTask, task } from "hardhat/config";
import { definePlugin } from "hardhat/plugins";
import { ArgumentType } from "hardhat/types/arguments";
import type { HardhatPlugin } from "hardhat/types/plugins";
import type { NewTaskDefinitionBuilder } from "hardhat/types/tasks";
import {
  exportFlags,
  flags,
  type FlagName,
  rosterFlags,
  switches,
  type SwitchName,
  verifyFlags,
} from "../src/cli/flags.js";

function drawTask(
  name: string,
  description: string,
  flagNames: readonly FlagName[],
  switchNames: readonly SwitchName[] = [],
): NewTaskDefinitionBuilder {
  const builder = task(["draw", name], description);
  for (const flag of flagNames) {
    const type = ArgumentType.STRING_WITHOUT_DEFAULT;
    builder.addOption({ name: flag, description: flags[flag].help, type, defaultValue: undefined });
  }
  for (const flag of [...switchNames, "json"] as const) builder.addFlag({ name: flag, description: switches[flag] });
  return builder;
}

const plugin: HardhatPlugin = definePlugin({
  id: "drawproof",
  npmPackage: null,
  tasks: [
    emptyTask("draw", "Run a daily draw that players can check").build(),
    drawTask("deploy", "Deploy a Stadium and its Matchmaker; on a local chain, the oracle too", [
      ...(["venues", "rule", "events", "token", "game"] as const),
      ...(["firstDay", "lockTime", "period", "openWindow", "timeout"] as const),
      ...(["pay", "coordinator", "keyHash", "subscription", "confirmations", "callbackGas"] as const),
    ])
      .setAction(() => import("./deploy.js"))
      .build(),
    drawTask(
      "enroll",
      "Add a file's players, and move those whose venue has changed",
      ["venue", ...rosterFlags, "venueColumn", "gasBudget", "address"],
      ["sync", "finishImport"],
    )
      .addPositionalArgument({ name: "file", description: "The roster: CSV, TSV, .xlsx, JSON or one player a line" })
      .setAction(() => import("./enroll.js"))
      .build(),
    drawTask("lock", "Lock the open day", ["address"])
      .setAction(() => import("./lock.js"))
      .build(),
    drawTask("advance", "Take a day from where it stands to complete", ["day", "gasBudget", "wait", "address"])
      .setAction(() => import("./advance.js"))
      .build(),
    drawTask("status", "Show where a day stands, and what to do next", ["day", "address"])
      .setAction(() => import("./status.js"))
      .build(),
    drawTask("roster", "Export a locked list, in the order the draw starts from", ["day", "venue", "out", "address"])
      .setAction(() => import("./roster.js"))
      .build(),
    drawTask("matchups", "List a day's matches", ["day", "venue", "format", "out", "address"])
      .setAction(() => import("./matchups.js"))
      .build(),
    drawTask("verify", "Check a day's draws, from the code to the matches", verifyFlags, ["all"])
      .setAction(() => import("./verify.js"))
      .build(),
    drawTask("export", "Save a day's evidence, which `drawproof verify` can check without a node", exportFlags)
      .setAction(() => import("./export.js"))
      .build(),
    drawTask("reopen", "End the locked day and open the next", ["gasBudget", "address"])
      .setAction(() => import("./reopen.js"))
      .build(),
    drawTask("demo", "Run and verify one day on Hardhat's own chain", [
      ...(["players", "roster", ...rosterFlags] as const),
      ...(["rule", "events", "gasBudget", "evidence"] as const),
    ])
      .setAction(() => import("./demo.js"))
      .build(),
  ],
});

export default plugin;
