import type { Command } from "../../command/command.js";
import { commonFlags, draftFlags, type Flags, keyFlags, meaning, rosterFlags, sendFlags } from "../../command/flags.js";
import type { Output } from "../../command/run.js";
import type { Format } from "../../core/format.js";
import {
  amountOperand,
  laneFlags,
  oracleFlags,
  PAYER,
  rescueFlags,
  setUpFlags,
  vrfFlags,
} from "../../randomness/chainlink/commands/flags.js";
import { beaconFlags, relayFlag, sourceFlag } from "../../randomness/drand/commands/flags.js";
import type { DrawContext, GameActions } from "./context.js";
import { drawFlags, stadiumFlags } from "./flags.js";
import { keeperFlags } from "./keeper-flags.js";

/** What the game that is played on a day's matches adds to the draw's commands. */
export interface GameCommands {
  /** Those that ask for the game, set it up, find the players' inputs, and help to verify it. */
  flags: Record<"enable" | "deploy" | "inputs" | "verify", Flags>;
  load(): Promise<GameActions>;
  /** The game's demo if the flags ask for it, and else `drawDemo`. */
  demo: Command["load"];
}

/** For an action that works on a deployment. */
export function withGame(
  game: GameCommands,
  load: () => Promise<(context: DrawContext, operand: string | undefined) => Promise<Output>>,
): Command["load"] {
  return async () => {
    const [action, actions] = await Promise.all([load(), game.load()]);
    return (context, operand) => action({ ...context, game: actions }, operand);
  };
}

const { creation, evidence, format, gasBudget, out, player, roster, seed } = commonFlags;
const { address, day, draws, events, finishImport, force, gasPrice, players } = drawFlags;
const { order, owner, rule, sizes, sync, venue, venueColumn } = drawFlags;
const apartBy = {
  value: "whom",
  help: "Whom a draw keeps apart: owner for one owner's tokens, group for a roster's groups, an IOwners' address, or none",
};
const { proof, trustOracle, wait } = oracleFlags;
const operatorFlags = { ...draftFlags, ...sendFlags };

export const demoCommand = (game: GameCommands): Command => ({
  name: "demo",
  description: "Run and verify one day on an embedded chain; with --battles, three days and their battles",
  flags: {
    players: meaning(players, "Draw the ids 1 to this number (default: 10000; with --battles, 500)"),
    ...{
      roster,
      ...rosterFlags,
      apart: commonFlags.apart,
      rule,
      events,
      order,
      ...sourceFlag,
      gasBudget,
      evidence,
      ...game.flags.enable,
    },
  },
  node: "never",
  load: game.demo,
});

/** `formats` are those that a draw from a file can have. */
export const fairnessCommand = (formats: readonly Format[]): Command => ({
  name: "fairness",
  description: "Test the rules for bias, over many simulated draws",
  operand: { name: "format", help: "Test only this one, such as raffle or pair (default: all)", optional: true },
  flags: {
    rule: meaning(rule, "uniform or classic (default: both; with groups, uniform)"),
    sizes,
    draws,
    seed,
    out: meaning(out, "Also draw a heat map, as SVG, in this file"),
    groups: drawFlags.groups,
    roster: meaning(roster, "Test keeping the groups of this file apart, with --apart"),
    ...{ apart: commonFlags.apart, ...rosterFlags },
  },
  node: "never",
  async load() {
    const { allFairness } = await import("./fairness-formats.js");
    return ({ args, onProgress }, only) => allFairness(args, onProgress, formats, only);
  },
});

export const studioCommands = (game: GameCommands): Command[] => [
  {
    name: "keystore",
    description: "Make a new account, with its key in an encrypted file, for a deployment or the keeper",
    operand: { name: "file", help: "Where to write it" },
    flags: { passwordFile: keyFlags.passwordFile },
    node: "never",
    load: async () => (await import("../../command/keystore.js")).keystoreAction,
  },
  {
    name: "deploy",
    description: `Deploy a Stadium, its Matchmaker, and a VRF ${PAYER} or drand's adapter; on a local chain, the oracle too`,
    flags: {
      ...{ ...stadiumFlags, rule, events, order, apart: apartBy },
      ...{ ...setUpFlags, ...game.flags.deploy, ...sendFlags, ...game.flags.enable },
      force: meaning(force, "Deploy although the token, the game or the gate does not look like one"),
      yes: commonFlags.yes,
    },
    load: withGame(game, async () => (await import("./deploy.js")).deployAction),
  },
  {
    name: "configure",
    description: "Change the settings of the days that are not locked yet; what is left out stays",
    flags: { rule, events, order, apart: apartBy, ...vrfFlags, address, ...operatorFlags },
    load: withGame(game, async () => (await import("./deploy.js")).configureAction),
  },
  {
    name: "fund",
    description: `Add to the VRF ${PAYER}, which anyone may`,
    operand: amountOperand,
    flags: {
      day: meaning(day, `Fund the ${PAYER} of this day, if the settings have changed since`),
      address,
      ...operatorFlags,
    },
    load: withGame(game, async () => (await import("./funds.js")).fundAction),
  },
  {
    name: "hand-over",
    description: `Offer the operator's role and the ${PAYER} to another account, which then accepts`,
    operand: { name: "successor", help: "Its address, or none to withdraw the offer" },
    flags: { address, ...operatorFlags },
    load: withGame(game, async () => (await import("./roles.js")).handOverAction),
  },
  {
    name: "accept",
    description: `Accept the operator's role or the ${PAYER}, whichever is on offer`,
    flags: { address, ...operatorFlags },
    load: withGame(game, async () => (await import("./roles.js")).acceptAction),
  },
  {
    name: "doctor",
    description: "Check that the next day can be drawn and paid for",
    flags: {
      gasBudget,
      address,
      source: meaning(sourceFlag.source, "drand, to check the chain before anything is deployed"),
      ...relayFlag,
      ...keyFlags,
    },
    load: withGame(game, async () => (await import("./funds.js")).doctorAction),
  },
  {
    name: "estimate",
    description: "Work out what a day costs",
    flags: {
      players: meaning(players, "This many players, with the ids 1 to N (default: those who are enrolled)"),
      venues: meaning(stadiumFlags.venues, "Share --players among this many venues (default: 1)"),
      roster: meaning(roster, "The players and venues in this file"),
      apart: meaning(apartBy, "Price keeping apart: owner, group, an IOwners' address, none, or a column of --roster"),
      ...{
        ...rosterFlags,
        events,
        order,
        gasBudget,
        gasPrice,
        ...sourceFlag,
        ...laneFlags,
        address,
        ...game.flags.enable,
      },
    },
    load: withGame(game, async () => (await import("./estimate.js")).estimateAction),
  },
  {
    name: "enroll",
    description: "Add a file's players, and move those whose venue has changed",
    operand: { name: "file", help: "The roster: CSV, TSV, .xlsx, JSON or one player a line" },
    flags: {
      ...{ venue, ...rosterFlags, venueColumn, apart: commonFlags.apart },
      ...{ gasBudget, address, ...operatorFlags, sync, skipRefused: drawFlags.skipRefused, finishImport },
    },
    load: withGame(game, async () => (await import("./day.js")).enrollAction),
  },
  {
    name: "migrate",
    description: "Copy an older Stadium's open roster, with its names and groups, to its successor",
    operand: { name: "old", help: "The address of the old Stadium, which is only read" },
    flags: {
      into: drawFlags.into,
      gasBudget,
      address: meaning(address, "The successor (default: the one deployed from this folder)"),
      ...{ ...operatorFlags, finishImport, dryRun: drawFlags.dryRun },
      skipRefused: meaning(drawFlags.skipRefused, "Let --finish-import end the import although the gate refused some"),
    },
    load: withGame(game, async () => (await import("./migrate.js")).migrateAction),
  },
  {
    name: "lock",
    description: "Lock the open day, if the doctor finds that it can be drawn",
    flags: { address, ...operatorFlags, force },
    load: withGame(game, async () => (await import("./day.js")).lockAction),
  },
  {
    name: "advance",
    description: "Take a day from where it stands to complete, and its battles as far as their deadlines allow",
    flags: { day, gasBudget, wait, ...beaconFlags, address, ...sendFlags, force },
    load: withGame(game, async () => (await import("./day.js")).advanceAction),
  },
  {
    name: "reopen",
    description: "End the locked day and open the next",
    flags: { gasBudget, address, ...sendFlags },
    load: withGame(game, async () => (await import("./day.js")).reopenAction),
  },
  {
    name: "keeper",
    description: "Lock, draw, fight, verify and reopen, day after day",
    flags: {
      ...keeperFlags,
      ...game.flags.inputs,
      ...{
        gasBudget,
        ...relayFlag,
        trustOracle,
        creation,
        ...game.flags.verify,
        address,
        ...sendFlags,
      },
    },
    load: withGame(game, async () => {
      (await import("../../chain/optional.js")).checkInstalled("The keeper");
      return (await import("./keeper.js")).keeperAction;
    }),
  },
  {
    name: "rescue",
    description: `Submit a VRF proof that the ${PAYER} could not pay for, and complete its draw`,
    operand: { name: "proof", help: proof.help },
    flags: { day, ...rescueFlags, gasBudget, address, ...sendFlags },
    load: withGame(game, async () => (await import("./day.js")).rescueAction),
  },
];

export const playerCommands = (game: GameCommands): Command[] => [
  {
    name: "status",
    description: "Show where a day stands, and what to do next",
    flags: { day, address },
    load: withGame(game, async () => (await import("./day.js")).statusAction),
  },
  {
    name: "roster",
    description: "Export a locked list, in the order the draw starts from",
    flags: { day, venue, out, address },
    load: withGame(game, async () => (await import("./results.js")).rosterAction),
  },
  {
    name: "matchups",
    description: "List a day's matches",
    flags: {
      day,
      venue,
      player: meaning(player, "Only this player's match, by id or by name"),
      owner,
      format,
      out,
      address,
    },
    load: withGame(game, async () => (await import("./results.js")).matchupsAction),
  },
];
