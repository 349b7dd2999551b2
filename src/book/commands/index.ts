import type { Command, Group } from "../../command/command.js";
import { commonFlags, meaning, sendFlags, sheetFlags } from "../../command/flags.js";
import { commitFlags } from "../../commitment/commands/flags.js";
import type { Format } from "../../core/format.js";
import {
  amountOperand,
  oracleFlags,
  PAYER,
  rescueFlags,
  setUpFlags,
} from "../../randomness/chainlink/commands/flags.js";
import { beaconFlags } from "../../randomness/drand/commands/flags.js";
import { bookFlags, type BookUser, plainOnBook } from "./flags.js";

/** Setting up a RoundBook, which all formats share. */
export function bookCommands(user: BookUser): Command[] {
  return [
    {
      name: "deploy",
      description: `Set up a RoundBook, and a VRF ${PAYER} or drand's adapter, once for all your ${user.serves}; on a local chain, the oracle too`,
      flags: {
        address: meaning(commonFlags.address, `Use this RoundBook, whoever deployed it, and set up only the ${PAYER}`),
        ...setUpFlags,
        yes: commonFlags.yes,
        ...sendFlags,
      },
      load: async () => {
        const { deployBookAction } = await import("./set-up.js");
        return (context) => deployBookAction(context, user);
      },
    },
    {
      name: "fund",
      description: `Add to the VRF ${PAYER}`,
      operand: amountOperand,
      flags: sendFlags,
      load: async () => {
        const { fundBookAction } = await import("./set-up.js");
        return (context, amount) => fundBookAction(context, amount, user);
      },
    },
  ];
}

export const bookGroup: Group = {
  name: plainOnBook.group,
  description: "Set up the RoundBook in which a format's draws are committed",
  commands: bookCommands(plainOnBook),
};

/** A plain format's command. `formats` has its earlier versions, under which a draw may have been begun. */
export function commandOf(format: Format, formats: readonly Format[]): Command {
  const { address, creation, evidence, gasBudget, word } = commonFlags;
  return {
    name: format.name,
    description: format.description ?? `Draw in the format "${format.name}"`,
    operand: { name: "file", help: "The draw's input" },
    flags: {
      word: meaning(word, "Draw offline with this number, which nothing proves"),
      ...commitFlags,
      title: bookFlags.title,
      ...{ ...sheetFlags, evidence, creation },
      address: meaning(address, "The RoundBook (default: the one set up from this folder)"),
      ...{ wait: oracleFlags.wait, ...beaconFlags, proof: oracleFlags.proof, ...rescueFlags, gasBudget, ...sendFlags },
    },
    node: (args) => args.word === undefined && args.commit === undefined,
    withoutNode:
      "Give --commit FILE or --rpc URL for a draw that players can check, or --word W for one that nothing proves.",
    load: async () => {
      const [{ drawAction }, { askedOfFile }] = await Promise.all([import("./plain.js"), import("./own-format.js")]);
      return (context, file = "") => drawAction(context, file, askedOfFile(format, file), formats);
    },
  };
}
