import type { Command } from "../../command/command.js";
import { commonFlags, meaning, type Typed } from "../../command/flags.js";
import type { Explorer } from "../operations/publish.js";
import type { Recorded } from "./explorer.js";

const explorerFlags = {
  publish: { help: "As a Hardhat task: submit them to each explorer that hardhat-verify has enabled" },
  resubmit: { help: "With --publish: submit also what an explorer shows already, as from a partial or similar match" },
};

declare module "../../command/flags.js" {
  interface Args extends Typed<typeof explorerFlags> {}
}

declare module "../../command/context.js" {
  interface Context {
    /** Those of the Hardhat project, if this is a task. */
    explorers?: () => Promise<Explorer[]>;
  }
}

export function explorerCommand(recorded: Recorded): Command {
  const { address, creation, out } = commonFlags;
  return {
    name: "explorer",
    description: "Write each deployed contract's source as a block explorer asks for it, or publish it there",
    flags: {
      address: meaning(address, "Any contract of a deployment (default: the Stadium and the RoundBook of this folder)"),
      out: { ...out, value: "folder", help: "Where to write (default: explorer-CHAINID; with --publish, nowhere)" },
      ...explorerFlags,
      creation,
    },
    load: async () => {
      const { explorerAction } = await import("./explorer.js");
      return (context) => explorerAction(context, recorded);
    },
  };
}
