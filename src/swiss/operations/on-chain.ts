// A Swiss event in a RoundBook. The chain says where it stands, so each step can be interrupted and run again.
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { textOf } from "../../book/contract.js";
import type { EventWriter } from "../../book/operations/writer.js";
import { InputError } from "../../core/errors.js";
import { type SwissPairing, withRound } from "../rules/pair.js";
import { encodePairing } from "../rules/record.js";
import { type Bookmark, bookmarkOf } from "../rules/rewind.js";
import { breachOfFirstRecord, breachOfSuccession } from "../rules/succession.js";
import { hasHadItsRounds, type Tournament } from "../rules/tournament.js";
import { checkPairable, type SwissRules, swissRules } from "../rules/versions.js";
import { lastPublished, type Published } from "./published.js";

/** A round whose pairing is posted. */
export interface PairedRound {
  pairing: SwissPairing;
  word: bigint;
  bookmark: Bookmark;
  /** Whether the round had been committed before, and was only completed now. */
  resumed: boolean;
}

/** How long to wait for the word, and a last check before a round is committed. */
export interface PairOptions {
  waitSeconds?: number;
  /** Is called before a new round is committed, and may throw. */
  beforeCommit?: () => void;
}

function rulesOf({ opened }: EventWriter): SwissRules {
  return swissRules(opened.formatVersion);
}

/** Whether the chain has a round that the file has never had, as opposed to one that it has taken back. */
function isAhead(last: Published | undefined, { rounds, amendments }: Tournament): boolean {
  if (!last?.isInput || last.record.rounds.length !== rounds.length) return false;
  return !amendments.slice(last.record.amendments.length).some(({ kind }) => kind === "take-back");
}

/** What cannot be taken back must never be what the verifier would call a mismatch. */
function checkFollows(writer: EventWriter, published: Tournament | undefined, tournament: Tournament): void {
  const title = textOf(writer.opened.title);
  const ofHistory = published ? breachOfSuccession(published, tournament) : breachOfFirstRecord(tournament);
  const breach = tournament.terms.title === title ? ofHistory : `its title is not "${title}"`;
  if (breach !== undefined)
    throw new InputError(
      `Nothing was sent, since the event's file contradicts the chain: ${breach}. If the file is an old copy, or was edited, get the event back with \`swiss restore\`.`,
    );
}

/** Checks the file against the chain, and posts a round that the file has and the chain lacks. Returns the chain's event. */
async function catchUp(
  writer: EventWriter,
  last: Published | undefined,
  tournament: Tournament,
  waitSeconds?: number,
): Promise<Tournament | undefined> {
  const pairing = last?.isInput ? rulesOf(writer).pair(last.record, await writer.awaitWord(waitSeconds)) : undefined;
  const published = last && pairing ? withRound(last.record, pairing) : last?.record;
  checkFollows(writer, published, tournament);
  if (pairing && !writer.opened.posted) await writer.post(utf8ToBytes(encodePairing(pairing)));
  return published;
}

async function complete(
  writer: EventWriter,
  input: Tournament,
  isPosted: boolean,
  { waitSeconds }: PairOptions,
): Promise<Omit<PairedRound, "resumed">> {
  const word = await writer.awaitWord(waitSeconds);
  const pairing = rulesOf(writer).pair(input, word);
  if (!isPosted) await writer.post(utf8ToBytes(encodePairing(pairing)));
  return { pairing, word, bookmark: bookmarkOf(input) };
}

/** Commits the next round, waits for its word, and posts its pairing. A round that is committed already comes first. */
export async function pairOnChain(
  writer: EventWriter,
  tournament: Tournament,
  options: PairOptions = {},
): Promise<PairedRound> {
  const last = await lastPublished(writer, rulesOf(writer));
  if (last && isAhead(last, tournament)) {
    checkFollows(writer, last.record, tournament);
    return { ...(await complete(writer, last.record, writer.opened.posted, options)), resumed: true };
  }
  const published = await catchUp(writer, last, tournament, options.waitSeconds);
  options.beforeCommit?.();
  if (hasHadItsRounds(tournament)) throw new InputError("The event has had all its rounds.");
  checkPairable(rulesOf(writer), tournament);
  await writer.commit(utf8ToBytes(rulesOf(writer).encodeEntry(published, tournament)));
  return { ...(await complete(writer, tournament, false, options)), resumed: false };
}

/** Publishes the results and amendments that the chain lacks. Returns false if it lacks none. */
export async function publishOnChain(writer: EventWriter, tournament: Tournament): Promise<boolean> {
  const last = await lastPublished(writer, rulesOf(writer));
  if (isAhead(last, tournament))
    throw new InputError(
      `Round ${tournament.rounds.length + 1} is committed, and not in the file yet. Run \`swiss pair\` first.`,
    );
  const published = await catchUp(writer, last, tournament, 0);
  const { encodeRecord, encodeEntry } = rulesOf(writer);
  if (published !== undefined && encodeRecord(published) === encodeRecord(tournament)) return false;
  await writer.amend(utf8ToBytes(encodeEntry(published, tournament)));
  return true;
}
