// The proof does not bind the roster, so a file can be forged whole. The contracts' state, which no node prunes, cannot.
import { ForeignContractError } from "../chain/contracts.js";
import { type RetryOptions, withRetries } from "../chain/retry.js";
import { type Block, getChainId, getCode, type Rpc } from "../chain/rpc.js";
import { InputError, UnavailableError } from "../errors.js";
import { type CheckOptions, drawFindings, historyFindings, placeOf } from "./check.js";
import { collectState, LOOK_BACK_DAYS } from "./collect/day.js";
import { BlockLogs } from "./collect/logs.js";
import { asUnavailable, atOneBlock, openReading } from "./collect/reading.js";
import { NotLockedError } from "./collect/state.js";
import { settingsOfDraw } from "./draw/check.js";
import { expectSameResult } from "./draw/stored.js";
import { checkChecksum } from "./evidence/checksum.js";
import type { DrawEvidence, Evidence } from "./evidence/schema.js";
import { Checklist, expectSame, type Finding, Mismatch, Missing } from "./findings.js";
import { buildReport, isFinal, type Report } from "./report.js";

/** Each of these is set once. A file from before that moment has zero or null in its place. */
const SET_ONCE = [
  "commitment",
  "word",
  "requestTag",
  "dueAt",
  "lockedAt",
  "lockedIn",
  "requestedIn",
  "answeredIn",
  "completedIn",
] as const;

const OTHER_CODE = "The code in the file is not the code on the chain.";

/** The chain's side, or why there is none. */
async function readChain(rpc: Rpc, file: Evidence, block: Block): Promise<Evidence | Mismatch> {
  const chainId = await getChainId(rpc);
  if (chainId !== file.chainId)
    throw new InputError(`The file is of chain ${file.chainId}, and the node is on chain ${chainId}.`);
  if (block.number < file.block.number)
    throw new UnavailableError(`The node is at block ${block.number}, behind the file's block ${file.block.number}.`);
  const code = await getCode(rpc, file.stadium, block.number);
  if (code === "0x") return new Mismatch(`The chain has no contract at ${file.stadium}.`);
  if (code !== file.code.stadium) return new Mismatch(OTHER_CODE);
  try {
    const reading = await openReading(rpc, file.stadium, block);
    const venues = file.draws.map(({ venue }) => venue);
    const unknown = venues.find((venue) => venue >= reading.deployment.venueNames.length);
    if (unknown !== undefined) return new Mismatch(`The Stadium on the chain has no venue ${unknown}.`);
    return await collectState(reading, new BlockLogs(reading), BigInt(file.day), venues, LOOK_BACK_DAYS);
  } catch (error) {
    if (error instanceof NotLockedError) return new Mismatch(`On the chain, day ${file.day} has not been locked.`);
    // The code is the file's, so it may as well be the node that is at fault.
    if (error instanceof ForeignContractError) throw new UnavailableError(error.message);
    throw error;
  }
}

function compareDraw(file: Evidence, chain: Evidence, index: number): void {
  const [claimed, found] = [file.draws[index], chain.draws[index]] as [DrawEvidence, DrawEvidence];
  const compare = (what: string, inFile: unknown, onChain: unknown): void => {
    expectSame(`In venue ${claimed.venue}, ${what}`, [inFile, "the file"], [onChain, "the chain"]);
  };
  for (const field of SET_ONCE) {
    if (![null, 0, "0"].includes(claimed.state[field])) compare(field, claimed.state[field], found.state[field]);
  }
  if (claimed.state.commitment !== null) compare("size", claimed.state.size, found.state.size);
  compare("venueName", claimed.venueName, found.venueName);
  const settings: Record<string, unknown> = settingsOfDraw(chain, found);
  for (const [name, value] of Object.entries(settingsOfDraw(file, claimed)))
    compare(`the setting ${name}`, value, settings[name]);
  if (claimed.state.result && found.state.result)
    expectSameResult([claimed.state.result, "the file"], [found.state.result, "the chain"]);
}

function compare(file: Evidence, chain: Evidence | Mismatch | Missing): Finding {
  if (chain instanceof Error) throw chain;
  for (const name of ["stadium", "matchmaker", "coordinator"] as const)
    expectSame(`The ${name}`, [file[name], "the file"], [chain[name], "the chain"]);
  if (file.code.matchmaker !== chain.code.matchmaker) throw new Mismatch(OTHER_CODE);
  for (const index of file.draws.keys()) compareDraw(file, chain, index);
  return { detail: "The code, settings, commitment, word and matches in the file are those in the contracts' state." };
}

/** Verifies an evidence file, and holds it against the chain. It needs none of the day's logs from the node. */
export async function verifyAgainstChain(
  node: Rpc,
  file: Evidence,
  options: CheckOptions & RetryOptions = {},
): Promise<Report> {
  const rpc = withRetries(node, options);
  let block: number | null = null;
  const chain = await atOneBlock(rpc, (pinned) => ((block = pinned.number), readChain(rpc, file, pinned))).catch(
    (error: unknown) => {
      const cause = asUnavailable(error);
      if (cause instanceof UnavailableError) return new Missing(cause.message);
      throw cause;
    },
  );

  const list = new Checklist();
  list.run("chain", () => compare(file, chain));
  list.run("file", () => checkChecksum(file));
  const findings = drawFindings(file, options, list);
  if (chain instanceof Missing) return buildReport(placeOf(file, "file"), { ...findings, ...historyFindings(file) });

  // What the file says of finality and of earlier days is its author's word, so the chain's takes its place.
  const truth = chain instanceof Mismatch ? undefined : chain;
  const draws = findings.draws?.map((draw, index) => ({
    ...draw,
    final: truth !== undefined && isFinal(truth.draws[index]?.state.completedIn ?? 0, truth.finalizedBlock),
  }));
  return buildReport(
    { ...placeOf(file, "file and chain"), block },
    { ...findings, ...(truth && historyFindings(truth)), draws },
  );
}
