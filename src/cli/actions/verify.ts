import { existsSync, statSync } from "node:fs";
import { ForeignContractError } from "../../chain/contracts.js";
import { InputError } from "../../errors.js";
import { readText } from "../../files/text.js";
import { writeWhole } from "../../files/write.js";
import type { OnProgress } from "../../progress.js";
import { verifyAgainstChain } from "../../verify/against-chain.js";
import { audit } from "../../verify/audit.js";
import { checkEvidence } from "../../verify/check.js";
import { formatEvidence, inFileForm, MAX_EVIDENCE_BYTES, parseEvidence } from "../../verify/evidence/file.js";
import { EVIDENCE_FORMAT } from "../../verify/evidence/schema.js";
import { expectSubject } from "../../verify/evidence/subject.js";
import { verifyForeign } from "../../verify/foreign/verify.js";
import { idsOfPlayer } from "../../verify/player.js";
import type { Report } from "../../verify/report.js";
import { type DrawQuery, type Verification, verify } from "../../verify/verify.js";
import { type Args, type FlagName, spell, type SwitchName } from "../flags.js";
import { parseAddress, parseCount, parseTrustedOracle, parseUint, required } from "../parse.js";
import { reportOutput } from "../print/report.js";
import type { Output } from "../run.js";
import { chosenDay, type Context, findAddress } from "./context.js";
import { nodeAt } from "./node.js";
import { readUsersRoster, type UsersRoster } from "./users-roster.js";

function refuse(args: Args, flags: readonly (FlagName | SwitchName)[], why: string): void {
  const stray = flags.find((flag) => args[flag] !== undefined && args[flag] !== false);
  if (stray !== undefined) throw new InputError(`${why} Leave out ${spell(stray)}.`);
}

function parseOptions(args: Args, onProgress: OnProgress): Omit<DrawQuery, "address" | "day"> {
  if (args.player !== undefined) idsOfPlayer(args.player);
  const { venue, player } = args;
  return {
    venue,
    player,
    trustedOracle: parseTrustedOracle(args),
    retries: parseCount(args, "retries", 0, 20),
    onProgress,
  };
}

async function holdsSomethingElse(path: string): Promise<boolean> {
  const file = existsSync(path) ? statSync(path) : undefined;
  return (
    file?.isFile() === true && file.size > 0 && !(await readText(path, MAX_EVIDENCE_BYTES)).includes(EVIDENCE_FORMAT)
  );
}

/** Returns what it did. A file that is there already may be whole, so evidence with gaps does not replace it. */
export async function saveEvidence(
  path: string | undefined,
  { report, evidence }: Verification,
): Promise<string | undefined> {
  if (path === undefined) return undefined;
  if (evidence === null) return `Nothing was written to ${path}.`;
  if (report.verdict === "incomplete" && existsSync(path))
    return `${path} was left as it is, since this evidence is incomplete.`;
  if (await holdsSomethingElse(path))
    throw new InputError(`${path} exists, and is no evidence file. Choose another path.`);
  await writeWhole(path, formatEvidence(evidence));
  return `Wrote ${path}.`;
}

async function replayForeign(context: Context, address: string, roster: UsersRoster): Promise<Report> {
  const { rpc, args, onProgress } = context;
  refuse(args, ["player", "evidence", "trustOracle"], "A contract that is not ours can only be replayed.");
  const venue = parseCount(args, "venue", 0, 255);
  return verifyForeign(rpc, {
    ...parseOptions(args, onProgress),
    address,
    day: required("day", parseUint(args, "day")),
    venue,
    roster: roster.inOrder(venue),
    fromBlock: parseCount(args, "fromBlock", 0, Number.MAX_SAFE_INTEGER),
    toBlock: parseCount(args, "toBlock", 0, Number.MAX_SAFE_INTEGER),
  });
}

export async function verifyAction(context: Context): Promise<Output> {
  const { rpc, args, onProgress } = context;
  const options = parseOptions(args, onProgress);
  const address = await findAddress(context);
  if (args.all) {
    refuse(args, ["day", "player", "evidence", "roster"], "--all audits every day.");
    return reportOutput(await audit(rpc, { ...options, address }), "summary");
  }
  const roster = await readUsersRoster(args);
  try {
    const query = { ...options, address, day: await chosenDay(context), ...roster?.options };
    const verification = await verify(rpc, { ...query, forFile: args.evidence !== undefined });
    return { ...reportOutput(verification.report), note: await saveEvidence(args.evidence, verification) };
  } catch (error) {
    if (!(error instanceof ForeignContractError)) throw error;
    if (roster !== undefined) return reportOutput(await replayForeign(context, address, roster));
    throw new InputError(`${error.message} If it emits the four published events, give its players with --roster.`);
  }
}

export async function exportAction(context: Context, file = context.args.out): Promise<Output> {
  const options = parseOptions(context.args, context.onProgress);
  const query = { ...options, address: await findAddress(context), day: await chosenDay(context), forFile: true };
  const verification = await verify(context.rpc, query);
  const { report, evidence } = verification;
  const output = reportOutput(report, "summary");
  if (file !== undefined) return { ...output, note: await saveEvidence(file, verification) };
  const note = `${report.verdict.toUpperCase()}: ${report.reason ?? report.scope}`;
  if (evidence === null) return { ...output, raw: "", note };
  return { ...output, json: () => inFileForm(evidence), raw: formatEvidence(evidence), note };
}

export async function verifyFileAction(file: string, args: Args, onProgress: OnProgress): Promise<Output> {
  refuse(
    args,
    ["all", "venue", "evidence", "fromBlock", "toBlock"],
    "An evidence file holds one day, and is verified whole.",
  );
  const options = { ...parseOptions(args, onProgress), ...(await readUsersRoster(args))?.options };
  const subject = { address: parseAddress(args, "address"), day: parseUint(args, "day") };
  const evidence = parseEvidence(await readText(file, MAX_EVIDENCE_BYTES));
  expectSubject(evidence, subject);
  if (args.rpc === undefined) return reportOutput(checkEvidence(evidence, "file", options));
  return reportOutput(await verifyAgainstChain(nodeAt(args.rpc, args), evidence, options));
}
