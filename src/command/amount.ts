// Apart from the other parsers, since a command that handles no money should not wait for ethers to load.
import { parseUnits } from "ethers";
import type { Args, FlagName } from "./flags.js";
import { parse } from "./parse.js";

/** In wei. Nine whole digits are far above any real amount, and refuse one that was given in wei by mistake. */
export function parseAmount(args: Args, flag: FlagName, unit: "ether" | "gwei", subject?: string): bigint | undefined {
  const form = new RegExp(`^(?=.*[1-9])\\d{0,9}(\\.\\d{1,${unit === "gwei" ? 9 : 18}})?$`);
  const expected = `a number above 0${unit === "gwei" ? ", in gwei" : ""}, such as 2 or 0.05`;
  return parse(args, flag, expected, (text) => (form.test(text) ? parseUnits(text, unit) : undefined), subject);
}
