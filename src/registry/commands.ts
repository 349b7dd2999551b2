// Every operation, once. `drawproof GROUP NAME` and `hardhat GROUP NAME` are both made from this list.
import { battleGame, battleGroup, replayCommand } from "../battles/commands/index.js";
import { bookFlags } from "../book/commands/flags.js";
import { bookGroup } from "../book/commands/index.js";
import type { Command, Group } from "../command/command.js";
import { commonFlags, meaning, rosterFlags } from "../command/flags.js";
import { fingerprintFlag } from "../commitment/commands/flags.js";
import { finishCommand } from "../commitment/commands/index.js";
import { InputError } from "../core/errors.js";
import { latestVersions } from "../core/format.js";
import { drawFlags } from "../draw/commands/flags.js";
import { demoCommand, fairnessCommand, playerCommands, studioCommands } from "../draw/commands/index.js";
import { explorerCommand } from "../explorer/commands/index.js";
import { commandOfFormat } from "../one-off/commands/index.js";
import { queueFlags } from "../queue/commands/flags.js";
import { queueGroup } from "../queue/commands/index.js";
import { oracleFlags } from "../randomness/chainlink/commands/flags.js";
import { proofCommand, relayCommand } from "../randomness/commands/index.js";
import { swissGroup } from "../swiss/commands/index.js";
import { FORMATS } from "./formats.js";

/** What the runner brings. The flags of `verify` and `export` are the features', so of those it has only the actions. */
export interface Runner {
  web: Command;
  chain: Command;
  verify: Command["load"];
  export: Command["load"];
}

const { apart, creation, evidence, out, player, retries, roster } = commonFlags;
const { address, all, day, fromBlock, toBlock, venue, venueColumn } = drawFlags;
const { chunks, receipt, service } = queueFlags;

const subjectFlags = {
  address: meaning(
    address,
    "The Stadium, its Matchmaker or Arena, or a RoundBook (default: the one deployed from this folder)",
  ),
  ...{ day, event: bookFlags.event, service, chunks, venue, player, receipt },
  ...{ trustOracle: oracleFlags.trustOracle, creation, ...battleGame.flags.verify, retries },
};

const verifyUsage: Omit<Command, "load"> = {
  name: "verify",
  description: "Check a day's draws and battles, an event's rounds, a queue's tape or a commitment",
  operand: { name: "file", help: "An evidence file, to check in place of a node", optional: true },
  flags: {
    ...subjectFlags,
    ...fingerprintFlag,
    entrants: commonFlags.entrants,
    evidence,
    roster: meaning(roster, "Who you believe was drawn. With it, a contract that is not ours can be replayed too"),
    apart: meaning(apart, "The column of --roster that has the groups which you believe were kept apart"),
    ...{ ...rosterFlags, venueColumn, fromBlock, toBlock, all },
  },
  node: (args, file) => file === undefined && args.service === undefined,
  withoutNode: "Give an evidence file, or --rpc, --address and --day or --event.",
};

const exportUsage: Omit<Command, "load"> = {
  name: "export",
  description: "Save the evidence of a day, an event or a tape, which `drawproof verify` can check without a node",
  operand: { name: "file", help: "Where to write it (default: standard output)", optional: true },
  flags: { ...subjectFlags, out },
  node: (args) => args.service === undefined,
};

function under(heading: string, commands: Command[]): Command[] {
  return commands.map((command) => ({ ...command, heading }));
}

export function listGroups(runner: Runner): Group[] {
  const formats = latestVersions(FORMATS).map((format) => commandOfFormat(format, FORMATS));
  const drawGroup: Group = {
    name: "draw",
    description: "Run a daily draw that players can check",
    ungrouped: "Messages write the daily draw's commands as `draw advance`, as Hardhat does. That works here too.",
    commands: [
      ...under("With no node:", [
        demoCommand(battleGame),
        runner.web,
        fairnessCommand(latestVersions(FORMATS)),
        proofCommand,
        runner.chain,
        relayCommand,
      ]),
      ...under("For a player:", [
        ...playerCommands(battleGame),
        { ...verifyUsage, load: runner.verify },
        finishCommand(async () => {
          const { committedFormats: formats, readEvidence } = await import("./protocols.js");
          return { formats, readEvidence };
        }),
        replayCommand(async () => (await import("./protocols.js")).parseEvidence),
        { ...exportUsage, load: runner.export },
      ]),
      ...under("For a studio; to send, with --keystore, --key-file or DRAWPROOF_KEY:", studioCommands(battleGame)),
      ...under("For a studio, with no key:", [
        explorerCommand(async (context) => (await import("./recorded.js")).recordedAddresses(context)),
      ]),
      ...under("A draw from a file, with --word, with --commit or on a RoundBook:", formats),
    ],
  };
  // Otherwise a format would hide that command, or be hidden by it.
  const names = ["help", ...drawGroup.commands.map(({ name }) => name)];
  const taken = names.find((name, index) => names.indexOf(name) < index);
  if (taken !== undefined) throw new InputError(`The format "${taken}" needs another name: a command has this one.`);
  return [drawGroup, battleGroup, swissGroup, queueGroup, bookGroup];
}
