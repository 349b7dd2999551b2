import { sectionLines } from "../../command/report.js";
import type { Verifier } from "../../command/verifier.js";
import { dayView } from "../../draw/commands/print/report.js";
import { dayVerifier } from "../../draw/commands/verifier.js";
import { oracleVerifier } from "../../randomness/commands/parse.js";
import { battleChecks } from "../checks/day.js";
import { battleRows, venueBattleLines } from "./print.js";
import { loadReplayer } from "./replayer.js";

const battlesVerifier: Verifier = {
  options: async (args) => ({ rules: await loadReplayer(args) }),
  json: ({ battles }) => ({ battles: battles && { ...battles, replay: undefined } }),

  sections([section], { battles }, detail) {
    if (battles === undefined || section?.checks !== battles.checks) return undefined;
    const isShown = detail === "full" || battles.verdict !== "verified";
    return [...(isShown ? sectionLines(section) : []), ...venueBattleLines(battles)];
  },
};

/** All that it takes to verify a day with its battles, and to show it. */
export const dayVerifiers: readonly Verifier[] = [
  oracleVerifier,
  dayVerifier(battleChecks),
  dayView(battleRows),
  battlesVerifier,
];
