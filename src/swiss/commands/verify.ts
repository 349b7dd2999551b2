// Checks the organiser's own file: against the chain, or, offline, against the words that it names.
import { eventView } from "../../book/commands/verifier.js";
import type { Context } from "../../command/context.js";
import { saveEvidence } from "../../command/evidence.js";
import { refuse } from "../../command/parse.js";
import { reportOutput } from "../../command/report.js";
import type { Output } from "../../command/run.js";
import { parseQuery } from "../../command/verifier.js";
import { ExitCode } from "../../core/errors.js";
import { formatEvidenceOf } from "../../core/evidence/file.js";
import { oracleVerifier } from "../../randomness/commands/parse.js";
import { swissProtocol } from "../checks/protocol.js";
import type { EventFile } from "../files/event-file.js";
import { breachOfSuccession } from "../rules/succession.js";
import type { Tournament } from "../rules/tournament.js";
import { swissRules } from "../rules/versions.js";
import { placementOf } from "./chain.js";
import { readEvent } from "./source.js";
import { swissVerifier } from "./verifier.js";
import { verifyWithNoChain } from "./verify-no-chain.js";

/** `isTrue` is null if the node cannot tell. */
function compareWithChain(
  published: Tournament | undefined,
  { rules, tournament: own }: EventFile,
): { isTrue: boolean | null; detail: string } {
  if (published && own.rounds.length > published.rounds.length)
    return {
      isTrue: null,
      detail: `THE FILE HAS A ROUND THAT THE NODE DOES NOT SHOW, and the verdict is not about it. The node may lag behind.`,
    };
  const isTakenBack = own.amendments.slice(published?.amendments.length).some(({ kind }) => kind === "take-back");
  const unseen =
    !isTakenBack && published?.rounds.length === own.rounds.length + 1 ? published.rounds.at(-1) : undefined;
  if (unseen?.matches.every(({ result }) => result === null))
    return { isTrue: null, detail: "THE CHAIN HAS A ROUND THAT THE FILE LACKS. Run `swiss pair` to get it." };
  const breach = published && breachOfSuccession(published, own);
  if (breach !== undefined)
    return { isTrue: false, detail: `THE FILE CONTRADICTS THE CHAIN, and the verdict is not about it: ${breach}.` };
  const { encodeRecord } = swissRules(rules);
  const isSame = published !== undefined && encodeRecord(published) === encodeRecord(own);
  return {
    isTrue: true,
    detail: isSame
      ? "The event's file is the same as the chain."
      : "The event's file has news that the chain lacks. `swiss publish` puts it there.",
  };
}

export async function verifyEventAction(context: Context, path = ""): Promise<Output> {
  const { args } = context;
  const file = await readEvent(path);
  if (file.chain === null) {
    refuse(args, ["evidence"], "This event is not on a chain.");
    refuse(args, ["player"], "With no chain, `drawproof verify` shows a player's match from the round's own file.");
    return verifyWithNoChain(file, args);
  }
  refuse(args, ["fingerprint"], "This event is on a chain, which shows what came first.");
  const { book, event } = await placementOf(context, file);
  const query = { ...(await parseQuery(context, [oracleVerifier])), address: book, event };
  const verification = await swissProtocol.verify(context.rpc, query);
  const output = reportOutput(verification.report, [swissVerifier, eventView]);
  const own = verification.evidence && compareWithChain(verification.report.event?.swiss?.tournament, file);
  const unproven = own?.isTrue === null && output.exitCode === ExitCode.done;
  return {
    exitCode: own?.isTrue === false ? ExitCode.no : unproven ? ExitCode.cannotTell : output.exitCode,
    json: () => ({ ...output.json(), file: own }),
    lines: () => [...output.lines(), ...(own ? ["", own.detail] : [])],
    note: await saveEvidence(args.evidence, verification, (evidence) => formatEvidenceOf(swissProtocol, evidence)),
  };
}
