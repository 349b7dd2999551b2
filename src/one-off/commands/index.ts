import { commandOf } from "../../book/commands/index.js";
import type { Command } from "../../command/command.js";
import { type Flag, rosterFlags, type Typed } from "../../command/flags.js";
import type { Format } from "../../core/format.js";
import { isOneOff, type Setting } from "../format.js";

const oddsFlag = {
  odds: { value: "draws", help: "Make no draw: simulate this many, and show how likely each meeting is" },
};

declare module "../../command/flags.js" {
  interface Args extends Typed<typeof oddsFlag> {}
}

function flagOf(setting: Setting): Flag {
  const { kind, help } = setting;
  if (kind === "switch") return { help };
  const value = kind === "choice" ? setting.choices.join("|") : kind === "text" ? "rule" : kind;
  return { value, help, isList: "isList" in setting, isSingle: kind === "column" || kind === "file" };
}

/** A registered format's command. `formats` has its earlier versions, under which a draw may have been begun. */
export function commandOfFormat(format: Format, formats: readonly Format[]): Command {
  const usual = commandOf(format, formats);
  if (!isOneOff(format)) return usual;
  const own = Object.entries(format.settings).map(([name, setting]) => [name, flagOf(setting)] as const);
  return {
    ...usual,
    operand: { name: "file", help: "The entrants: CSV, TSV, .xlsx, JSON or one a line" },
    flags: { ...Object.fromEntries(own), ...(format.forecast && oddsFlag), ...rosterFlags, ...usual.flags },
    node: ({ word, commit, odds }) => (word ?? commit ?? odds) === undefined,
    withoutNode:
      "For a draw that players can check, add --commit draw.json --at 10m, or for a chain --rpc URL. Otherwise --word is needed: any number, which tries the draw out and proves nothing.",
    async load() {
      const { oneOffAction } = await import("./draw.js");
      return (context, file = "") => oneOffAction(context, file, format, formats);
    },
  };
}
