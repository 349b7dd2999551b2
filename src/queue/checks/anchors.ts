// Holds a replayed tape against what its operator has committed on chain.
import { checkBook } from "../../book/checks/check.js";
import type { Document } from "../../book/checks/entries.js";
import type { RoundReport } from "../../book/checks/report.js";
import type { Excerpt } from "../../book/checks/schema.js";
import { checkRoundWord } from "../../book/checks/words.js";
import { textOf } from "../../book/contract.js";
import { Checklist, claims, expectSame, type Finding, judge, Mismatch, Missing, within } from "../../core/checks.js";
import type { TrustedOracle } from "../../randomness/checks/schema.js";
import type { QueueState } from "../rules/state.js";
import { decodeAnchor } from "../rules/tape.js";
import { QUEUE_RULES } from "../rules/versions.js";
import { BROKEN_TAPE } from "./chunk.js";
import { expectNoSecondTape } from "./second-tape.js";

export interface ReplayedTape {
  /** For each chunk, and for the one before the first: its hash, and the round of the latest word at its end. */
  ends: Map<number, { hash: string; round: number }>;
  /** Each word that ties were broken by, by its round. */
  words: Map<number, string>;
  firstChunk: number;
  lastChunk: number;
  end: QueueState;
}

export const ANCHOR_CLAIMS = claims({
  queue: "The anchors are this queue's",
  anchor: "The tape has the anchored hash",
  word: "The tape has the chain's random word",
});

function checkAnchor(
  document: Document,
  round: number,
  after: number,
  { ends, firstChunk, lastChunk }: ReplayedTape,
): Finding<number> {
  const anchor = decodeAnchor(document.bytes);
  if (anchor === undefined || anchor.chunk <= after)
    throw new Mismatch("What was anchored is not the hash of a later chunk than the last.");
  const { chunk, hash } = anchor;
  if (chunk > lastChunk)
    throw new Missing(`It anchors chunk ${chunk}, which the service does not publish.`, BROKEN_TAPE);
  const end = ends.get(chunk);
  if (end === undefined) {
    const start = ends.get(firstChunk - 1)?.round ?? 0;
    if (start < round - 1)
      throw new Mismatch(`Chunk ${firstChunk} starts with word ${start}, though word ${round - 1} had come.`);
    return { detail: `It anchors chunk ${chunk}, before these.`, value: chunk };
  }
  within({ chunk }, () => {
    expectSame(`The hash of chunk ${chunk}`, [hash, "its anchor"], [end.hash, "the tape"]);
  });
  if (end.round !== round - 1)
    throw new Mismatch(`Chunk ${chunk} ends with word ${end.round}, though word ${round - 1} had come.`).at({ chunk });
  return { detail: `It has the hash of chunk ${chunk}, which covers all before it.`, value: chunk };
}

function checkPlace(anchors: Excerpt, { end, words: used }: ReplayedTape): Finding {
  const { chainId, book, event, skipped, words } = anchors;
  expectSame(
    "The place of the anchors",
    [JSON.stringify(end.anchor), "the tape"],
    [JSON.stringify({ chainId, book, event: event.id }), "the evidence"],
  );
  expectSame("The queue", [end.queue, "the tape"], [textOf(event.title), "the event's title"]);
  expectNoSecondTape(anchors);
  const unseen = [...used.keys()].find((round) => round <= skipped.rounds || round > skipped.rounds + words.length);
  if (unseen !== undefined) throw new Missing(`The tape uses word ${unseen}, which the node does not show.`);
  return { detail: `The event is this queue's, ${end.queue}.` };
}

/** The checks of the whole go on `list`. */
export function checkAnchors(
  anchors: Excerpt,
  replayed: ReplayedTape,
  trusted: TrustedOracle | undefined,
  list: Checklist,
): { roundReports: RoundReport[]; anchoredThrough: number | null } {
  const documents = checkBook(anchors, QUEUE_RULES, list) ?? [];
  list.run(ANCHOR_CLAIMS.queue, () => checkPlace(anchors, replayed));
  let latest = 0;
  const roundReports = documents.map((document, index): RoundReport => {
    const round = anchors.skipped.rounds + index + 1;
    const used = replayed.words.get(round);
    const checked = checkRoundWord(anchors, round, document, round < anchors.event.rounds, trusted);
    const own = new Checklist();
    latest = own.run(ANCHOR_CLAIMS.anchor, () => checkAnchor(document, round, latest, replayed)) ?? latest;
    if (used !== undefined) {
      own.run(ANCHOR_CLAIMS.word, () => {
        if (checked.word === null) throw new Missing("The tape has this word, and the node does not show it.");
        expectSame("The word", [used, "the tape"], [checked.word, "the contract"]);
        return { detail: "The tape's ties were broken by this word." };
      });
    }
    // An anchor binds from the moment that it is written. Its word matters only once the tape uses it.
    const ofWord = checked.checks.map((check) =>
      used === undefined && checked.word === null && check.name === "proof" ? { ...check, inScope: false } : check,
    );
    const checks = [...ofWord, ...own.checks];
    return { round, verdict: judge(checks).verdict, posted: false, ...checked, checks };
  });
  return { roundReports, anchoredThrough: latest >= replayed.firstChunk ? latest : null };
}
