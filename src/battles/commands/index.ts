// The battles' own operations. `advance` and the keeper fight them.
import type { Command, Group } from "../../command/command.js";
import { commonFlags, draftFlags, keyFlags, meaning, rosterFlags, sendFlags } from "../../command/flags.js";
import { drawFlags } from "../../draw/commands/flags.js";
import { type GameCommands, withGame } from "../../draw/commands/index.js";
import { oracleFlags } from "../../randomness/chainlink/commands/flags.js";
import { arenaFlags, battleFlags, moveFlags } from "./flags.js";
import type { ParseDay } from "./replay.js";

const { creation, format, gasBudget, out, retries, seed } = commonFlags;
const { address, day, venue } = drawFlags;
const { battles, chunk, fights, match, moves, replayer, signerColumn, world } = battleFlags;
const { trustOracle } = oracleFlags;
const player = meaning(commonFlags.player, "The player, by id or by name");
const folder = { name: "folder", help: arenaFlags.banks.help, optional: true } as const;

/** What battles add to the draw's commands. */
export const battleGame: GameCommands = {
  flags: { enable: { battles }, deploy: arenaFlags, inputs: { moves }, verify: { replayer } },
  load: async () => (await import("./game.js")).battleActions,
  demo: async () => (await import("./demo.js")).demoAction,
};

/** Only whoever knows every kind of evidence can tell a file of another kind from one of a later release. */
export const replayCommand = (loadParser: () => Promise<ParseDay>): Command => ({
  name: "replay",
  description: "Tell a battle turn by turn; or, with no --player or --match, rebuild the world from the logs",
  operand: { name: "file", help: "An evidence file, to take the battle from in place of a node", optional: true },
  flags: {
    player: meaning(player, "Tell this player's battle, by id or by name"),
    match,
    day: meaning(day, "The battle's day, or the last to rebuild (default: the latest that is settled)"),
    ...{ venue, chunk, format, out, address, trustOracle, creation, replayer, retries, world },
  },
  node: "sometimes",
  load: withGame(battleGame, async () => (await import("./replay.js")).replayAction(await loadParser())),
});

const commands: Command[] = [
  {
    name: "banks",
    description: "Compile a game's tables into banks, and show their sizes and their hash",
    operand: folder,
    flags: { encoding: arenaFlags.encoding },
    node: "never",
    load: async () => (await import("./banks.js")).banksAction,
  },
  {
    name: "balance",
    description: "Simulate how each tactic, weapon and armour of Gladiators fares against the others",
    operand: folder,
    flags: {
      encoding: arenaFlags.encoding,
      fights,
      seed: meaning(seed, "What the fights are made from, in decimal or as 0x hex (default: 0)"),
    },
    node: "never",
    load: async () => (await import("./banks.js")).balanceAction,
  },
  {
    name: "show",
    description: "Show a player, their opponent, the deadlines and what there is to choose from",
    flags: { player, address, replayer },
    load: withGame(battleGame, async () => (await import("./player.js")).showAction),
  },
  {
    name: "choose",
    description: "Sign a move, and save its commitment and its reveal. It sends nothing",
    flags: {
      player,
      ...moveFlags,
      out: { value: "folder", help: "The folder for the two files (default: moves)" },
      address,
      ...keyFlags,
    },
    load: withGame(battleGame, async () => (await import("./player.js")).chooseAction),
  },
  {
    name: "post",
    description: "Put the commitments or the reveals that are due on the chain: your own, or other players'",
    operand: { name: "path", help: "A file of inputs, or a folder of them (default: moves)", optional: true },
    flags: { gasBudget, address, ...sendFlags },
    load: withGame(battleGame, async () => (await import("./post.js")).postAction),
  },
  {
    name: "signers",
    description: "Name the accounts that sign for players who are no tokens",
    operand: { name: "file", help: "A roster with a column of addresses" },
    flags: { ...rosterFlags, signerColumn, gasBudget, address, ...draftFlags, ...sendFlags },
    load: withGame(battleGame, async () => (await import("./set-up.js")).signersAction),
  },
  {
    name: "deploy",
    description: "Add an Arena to a Stadium that is deployed already. A new one gets it from `draw deploy --battles`",
    flags: { ...arenaFlags, address, yes: commonFlags.yes, ...draftFlags, ...sendFlags },
    load: withGame(battleGame, async () => (await import("./set-up.js")).deployArenaAction),
  },
];

export const battleGroup: Group = {
  name: "battle",
  description: "Choose and relay moves for a day's battles, and build a game's data",
  commands,
};
