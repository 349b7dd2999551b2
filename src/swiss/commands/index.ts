// An organiser's operations.
import { bookFlags } from "../../book/commands/flags.js";
import { bookCommands } from "../../book/commands/index.js";
import type { Command, Group } from "../../command/command.js";
import { commonFlags, meaning, rosterFlags, sendFlags } from "../../command/flags.js";
import { commitFlags, fingerprintFlag } from "../../commitment/commands/flags.js";
import { oracleFlags, PAYER, rescueFlags } from "../../randomness/chainlink/commands/flags.js";
import { beaconFlags, sourceFlag } from "../../randomness/drand/commands/flags.js";
import { arrangingFlags, pointFlags, swissFlags, swissOnBook, termFlags } from "./flags.js";
import { paperCommands, paperFlags } from "./paper/index.js";

const { address, creation, evidence, gasBudget, out, overwrite, ratingColumn, retries, roster, word } = commonFlags;
const { correct, from, host, hostColumn, leaveOpen, match, name, rating, reason, result, round, winner } = swissFlags;
const { rounds, system, tieBreaks } = termFlags;
const { and, away, cancel, home, lift, missed, points, until } = arrangingFlags;
const { proof, trustOracle, wait } = oracleFlags;
const format = meaning(commonFlags.format, "table, csv, html or json (default: by the ending of --out, else table)");
const player = meaning(commonFlags.player, "The player, by id or by name");
const entrantFlags = { ...rosterFlags, ratingColumn, hostColumn };

const event = { name: "file", help: "The event's file" };
const anyFile = { name: "file", help: "The event's file, a TRF file, or an event's evidence" };

const commands: Command[] = [
  {
    name: "create",
    description: "Start an event from a roster, or go on with one from a TRF file",
    operand: { name: "file", help: "The event's file to write, such as league.json" },
    flags: {
      roster: meaning(roster, "The players: CSV, TSV, .xlsx, JSON, one a line, or TRF"),
      ...termFlags,
      apart: meaning(commonFlags.apart, "Keep those with the same value in this column, such as a club, from meeting"),
      until,
      ...entrantFlags,
    },
    node: "never",
    load: async () => (await import("./create.js")).createAction,
  },
  {
    name: "pair",
    description: "Pair the next round",
    operand: {
      name: "file",
      help: "The event's file, which gets the round; or a roster or TRF file, which stays as it is",
    },
    flags: {
      word: meaning(word, "Pair offline with this number, which nothing proves"),
      source: meaning(sourceFlag.source, "drand, to pair provably with no chain: it commits, and waits for the beacon"),
      ...commitFlags,
      at: meaning(commitFlags.at, `${commitFlags.at.help} (default: 30s)`),
      recommit: swissFlags.recommit,
      ...beaconFlags,
      ...{ format, out, system, sides: termFlags.sides, ...pointFlags },
      rounds: meaning(rounds, "For a TRF file: how many rounds the event has"),
      ...{ ...entrantFlags, wait, gasBudget, ...sendFlags, leaveOpen, overwrite },
    },
    node: "sometimes",
    load: async () => (await import("./pair.js")).pairAction,
  },
  {
    name: "result",
    description: "Enter or correct results, one by one or from a sheet",
    operand: event,
    flags: {
      winner,
      match,
      player,
      result,
      from,
      sheet: rosterFlags.sheet,
      encoding: rosterFlags.encoding,
      round,
      reason,
      correct,
    },
    node: "never",
    load: async () => (await import("./result.js")).resultAction,
  },
  {
    name: "withdraw",
    description: "Leave a player out of the rounds to come; `join` brings them back",
    operand: event,
    flags: { player, reason },
    node: "never",
    load: async () => (await import("./edit.js")).withdrawAction,
  },
  {
    name: "join",
    description: "Add a latecomer, or bring back a player who withdrew",
    operand: event,
    flags: {
      ...{ player, name, rating, host, missed },
      roster: meaning(roster, "Add everybody in this file who is not in the event yet"),
      ...entrantFlags,
      reason,
    },
    node: "never",
    load: async () => (await import("./edit.js")).joinAction,
  },
  {
    name: "host",
    description: "Change whether a player can host",
    operand: event,
    flags: { player, host, reason },
    node: "never",
    load: async () => (await import("./edit.js")).hostAction,
  },
  {
    name: "bye",
    description: "Let a player sit a round out, for half a point or none; or give points for one that they missed",
    operand: event,
    flags: { player, round: meaning(round, "The round, from 1 (default: the next)"), points, cancel, reason },
    node: "never",
    load: async () => (await import("./arrange.js")).byeAction,
  },
  {
    name: "mend",
    description: "Mend a player's name or rating",
    operand: event,
    flags: { player, name: meaning(name, "The right name"), rating: meaning(rating, "The right rating"), reason },
    node: "never",
    load: async () => (await import("./arrange.js")).mendAction,
  },
  {
    name: "apart",
    description: "Keep two players from meeting, or the members of each club",
    operand: event,
    flags: {
      player,
      and,
      roster: meaning(roster, "A list of the players with their clubs"),
      apart: meaning(commonFlags.apart, "Its column of clubs"),
      ...rosterFlags,
      until,
      lift,
      reason,
    },
    node: "never",
    load: async () => (await import("./arrange.js")).apartAction,
  },
  {
    name: "rounds",
    description: "Change the number of rounds",
    operand: event,
    flags: { rounds: meaning(rounds, "The new number, or open"), reason },
    node: "never",
    load: async () => (await import("./arrange.js")).roundsAction,
  },
  {
    name: "take-back",
    description: "Take back the latest round, if it has no results. It is then marked as set by the organiser",
    operand: event,
    flags: { reason },
    node: "never",
    load: async () => (await import("./intervene.js")).takeBackAction,
  },
  {
    name: "set-pair",
    description: "Set a pair of the latest round by hand. The round is then marked as set by the organiser",
    operand: event,
    flags: { home, away, reason },
    node: "never",
    load: async () => (await import("./intervene.js")).setPairAction,
  },
  {
    name: "pairings",
    description: "Show a round again, or save it as a page to print or a sheet to fill in",
    operand: anyFile,
    flags: { round, ...paperFlags, format, out, overwrite },
    node: "never",
    load: async () => (await import("./show.js")).pairingsAction,
  },
  {
    name: "standings",
    description: "Rank the players by points and tie-breaks",
    operand: anyFile,
    flags: { round, format, out, ...pointFlags, tieBreaks, edition: termFlags.edition, overwrite },
    node: "never",
    load: async () => (await import("./show.js")).standingsAction,
  },
  ...paperCommands,
  {
    name: "ratings",
    description: "Work out Glicko-2 ratings after the event; as CSV they are the next event's roster",
    operand: anyFile,
    flags: { format, out, overwrite },
    node: "never",
    load: async () => (await import("./show.js")).ratingsAction,
  },
  {
    name: "export",
    description: "Write the whole event as TRF-16 or CSV",
    operand: anyFile,
    flags: { format: meaning(format, "trf or csv (default: by the ending of --out, else trf)"), out, overwrite },
    node: "never",
    load: async () => (await import("./show.js")).exportAction,
  },
  {
    name: "verify",
    description:
      "Check the event on its chain as a player would; with no chain, replay its rounds from their words or beacons",
    operand: event,
    flags: {
      fingerprint: meaning(
        fingerprintFlag.fingerprint,
        "With no chain: the fingerprints that you saw before their rounds, with commas between",
      ),
      player: commonFlags.player,
      evidence,
      trustOracle,
      creation,
      retries,
    },
    node: "sometimes",
    load: async () => (await import("./verify.js")).verifyEventAction,
  },
  ...bookCommands(swissOnBook),
  {
    name: "register",
    description: "Put an event on the chain, where `pair` then gets its words",
    operand: event,
    flags: sendFlags,
    load: async () => (await import("./chain.js")).registerAction,
  },
  {
    name: "publish",
    description: "Put results and amendments on the chain without pairing, as after the last round",
    operand: event,
    flags: { gasBudget, ...sendFlags },
    load: async () => (await import("./chain.js")).publishAction,
  },
  {
    name: "restore",
    description: "Rebuild an event's file from the chain",
    operand: { name: "file", help: "The event's file to write" },
    flags: {
      address: meaning(address, "The RoundBook (default: the one set up from this folder)"),
      event: meaning(bookFlags.event, "The event's number"),
    },
    load: async () => (await import("./chain.js")).restoreAction,
  },
  {
    name: "rescue",
    description: `Submit a VRF proof that the ${PAYER} could not pay for`,
    operand: event,
    flags: { proof, ...rescueFlags, ...sendFlags },
    load: async () => (await import("./chain.js")).rescueAction,
  },
];

export const swissGroup: Group = {
  name: "swiss",
  description: "Run a Swiss tournament, offline or with rounds that players can check",
  commands,
};
