import { BOOK_CLAIMS, findingsOfBook } from "../../book/checks/check.js";
import type { RoundReport } from "../../book/checks/report.js";
import type { BookEvidence } from "../../book/checks/schema.js";
import { CODE } from "../../chain/evidence/code.js";
import type { SeenOnChain } from "../../chain/evidence/origin.js";
import {
  BeyondScope,
  type Check,
  type Checklist,
  claims,
  type Finding,
  Missing,
  REPLAY,
  within,
} from "../../core/checks.js";
import { counted } from "../../core/counts.js";
import type { CheckOptions, Examination, Protocol } from "../../core/protocol.js";
import { type Findings, type Limit, PLAYER_NOT_FOUND, type Report, withUnread } from "../../core/report.js";
import { UNREAD_WORD_CLAIMS } from "../../randomness/checks.js";
import type { AnchorPlace } from "../rules/operations.js";
import type { TicketReceipt } from "../rules/receipt.js";
import type { QueueSettings } from "../rules/settings.js";
import { Tape } from "../rules/tape.js";
import type { PolicyEngine } from "../rules/teams/policy.js";
import { ANCHOR_CLAIMS, checkAnchors, type ReplayedTape } from "./anchors.js";
import { checkStart, readChunk, replayChunk, type Step } from "./chunk.js";
import { Digester, type TapeDigest, type TapeNote } from "./digest.js";
import { checkReceipt, NEXT_ANCHOR, TicketTrail } from "./receipt.js";
import type { TapeEvidence } from "./schema.js";

declare module "../../core/protocol.js" {
  interface CheckOptions {
    /** For a tape: a ticket's receipt, to be held against it. */
    receipt?: TicketReceipt;
    /** For a tape with a Lua policy. `engineFor` loads one if it is needed. */
    engine?: PolicyEngine;
    /** For a tape: is shown each operation as it is replayed. */
    onStep?: (step: Step) => void;
  }
}

declare module "../../core/report.js" {
  interface Report {
    /** Only for a queue's tape, whose anchors are in `event`. Null if it could not be replayed. */
    tape?: TapeReport | null;
  }
}

const CLAIMS = claims({
  anchors: "Every chunk is anchored on chain",
  receipt: "Your ticket and its match are anchored",
  player: "Your part of the tape is anchored",
});

/** A stretch of a queue's tape, as it was replayed. */
export interface TapeReport extends TapeDigest {
  queue: string;
  firstChunk: number;
  lastChunk: number;
  /** The latest chunk that an anchor covers, if any does. The verdict covers no later one. */
  anchoredThrough: number | null;
  anchor: AnchorPlace | null;
  /** The version of the rules, and the settings, as they are at the end. */
  rules: number;
  settings: QueueSettings;
}

function replayAll(
  texts: readonly string[],
  engine: PolicyEngine | undefined,
  onStep: (step: Step) => void,
): Finding<ReplayedTape & { wordlessMatches: number }> {
  const first = readChunk(texts[0] ?? "");
  const { chunk: before, hash, state } = first.start;
  within({ chunk: before + 1 }, () => {
    checkStart(first);
  });
  const tape = new Tape(first.start, engine);
  const ends = new Map([[before, { hash, round: state.round }]]);
  const words = new Map(state.round === 0 ? [] : [[state.round, state.word]]);
  let [wordlessMatches, firstWordAt] = [0, state.round === 0 ? Infinity : 0];
  function follow(step: Step): void {
    const { operation, effect, position } = step;
    if (operation.op === "word" && !effect.refusal) {
      words.set(operation.round, operation.word);
      firstWordAt = Math.min(firstWordAt, position);
    }
    // A tick takes its word when it begins.
    if (operation.op === "tick" && (operation.begun ?? position) < firstWordAt)
      wordlessMatches += effect.result?.matches.length ?? 0;
    onStep(step);
  }
  for (const [index, text] of texts.entries()) {
    const chunk = index === 0 ? first : readChunk(text);
    const sealed = within({ chunk: before + index + 1 }, () => replayChunk(tape, chunk, follow));
    ends.set(sealed.chunk, { hash: sealed.hash, round: sealed.state.round });
  }
  const [firstChunk, lastChunk] = [before + 1, tape.sealed.chunk];
  const detail = `Chunks ${firstChunk} to ${lastChunk} replay to the same matches, and each to the state hash that the next starts from.`;
  return { detail, value: { ends, words, firstChunk, lastChunk, end: tape.machine.state(), wordlessMatches } };
}

function checkCover({ end: { anchor }, lastChunk }: ReplayedTape, wasRead: boolean, through: number | null): Finding {
  if (anchor === null)
    throw new Missing(
      "The tape is UNANCHORED: it is consistent, but nothing keeps its operator from writing another.",
      {
        code: "unanchored",
        advice: "Ask the queue's operator to anchor its tape. Until then it could write another.",
      },
    );
  if (!wasRead)
    throw new Missing("The tape's anchors were not read.", {
      code: "anchors-unread",
      advice: "Give a node of the chain on which the tape is anchored.",
      hint: `Verify it from its service, with --rpc and a node of chain ${anchor.chainId}.`,
    });
  if (through === null) throw new Missing("None of these chunks is anchored yet.", NEXT_ANCHOR);
  if (through < lastChunk)
    throw new BeyondScope(`The chunks after ${through} are not anchored yet, so the verdict does not cover them.`);
  return { detail: "Every chunk is under an anchor." };
}

function checkPlayer(id: string, notes: readonly TapeNote[], through: number | null): Finding {
  const open = notes.find(({ chunk }) => chunk > (through ?? 0));
  if (open)
    throw new Missing(
      `No anchor was seen yet that covers what chunk ${open.chunk} says of ${id}, so the operator could still tell it otherwise.`,
      NEXT_ANCHOR,
    );
  return { detail: `All that these chunks say of ${id} is under an anchor.` };
}

function checkTape(
  { chunks, anchors }: TapeEvidence,
  options: CheckOptions,
  list: Checklist,
): { tape: TapeReport | null; cannotProve: Limit[]; roundReports?: RoundReport[] } {
  const { receipt, engine, trustedOracle } = options;
  const digester = new Digester(options.player?.toString() ?? receipt?.ticket.player);
  const trail = receipt && new TicketTrail(receipt);
  const replayed = list.run(REPLAY, () =>
    replayAll(chunks, engine, (each) => {
      trail?.add(each);
      digester.add(each);
      options.onStep?.(each);
    }),
  );
  const cannotProve: Limit[] = [
    "that arrival times, dequeues, ratings, backfills and the moments of ticks are true: they are the operator's claims",
    "that the operator did not foresee the ties: each word is known before the ticks that use it",
    [
      "that the game gave you the match on the tape, or that no ticket was left off",
      ": compare with --player and --receipt",
    ],
  ];
  if (replayed === undefined) return { cannotProve, tape: null };

  const { wordlessMatches } = replayed;
  if (replayed.firstChunk > 1)
    cannotProve.push([
      `that the state which chunk ${replayed.firstChunk} starts from follows from the whole tape before it`,
      ": --chunks takes earlier ones",
    ]);
  if (wordlessMatches > 0)
    cannotProve.push(
      `that any word broke the ties of the ${counted(wordlessMatches, "match", "matches")} formed before the queue's first word came`,
    );

  // Chunks that name no anchor are not bound by an event that somebody else says is theirs.
  const { roundReports = [], anchoredThrough = null } =
    anchors && replayed.end.anchor ? checkAnchors(anchors, replayed, trustedOracle, list) : {};
  // First, so that the reason given is what the whole tape lacks.
  list.run(CLAIMS.anchors, () => checkCover(replayed, anchors !== null, anchoredThrough));
  if (trail) list.run(CLAIMS.receipt, () => checkReceipt(trail, { ...replayed, anchoredThrough }));
  const { player } = digester.digest;
  // A receipt asks about one ticket, and not about its player's later ones.
  if (player && player.notes.length > 0 && player.id !== receipt?.ticket.player)
    list.run(CLAIMS.player, () => checkPlayer(player.id, player.notes, anchoredThrough));
  const { firstChunk, lastChunk, end } = replayed;
  return {
    cannotProve,
    roundReports,
    tape: {
      queue: end.queue,
      firstChunk,
      lastChunk,
      anchoredThrough,
      anchor: end.anchor,
      rules: end.rules ?? 1,
      settings: end.settings,
      ...digester.digest,
    },
  };
}

function describe(tape: TapeReport | null, checks: Check[], receipt?: TicketReceipt): Findings {
  const { firstChunk: first, anchoredThrough: last = null, changes = [], player } = tape ?? {};
  const chunks = first === last ? `Chunk ${first}` : `Chunks ${first ?? ""} to ${last ?? ""}`;
  return {
    tape,
    title: last === null ? "A queue's tape" : `${chunks} of a queue's tape`,
    conclusion: `the matches in chunks ${first ?? ""} to ${last ?? ""} follow from the tickets, the settings and the policy on the tape.`,
    sections: [{ title: "The tape", shortTitle: "The tape", checks }],
    notices: changes.map(({ chunk, detail }) => ({ when: `chunk ${chunk}`, kind: "change", detail })),
    // Where a receipt's ticket is, its own check tells: it may be in a chunk that is still to come.
    cautions: player?.notes.length === 0 && player.id !== receipt?.ticket.player ? [PLAYER_NOT_FOUND] : [],
  };
}

/** The report when the service or the node failed before anything could be checked. */
export function withUnreadTape(report: Report, { receipt }: CheckOptions): Report {
  const ofAnchors = [CODE, BOOK_CLAIMS.entries, ANCHOR_CLAIMS.queue, ANCHOR_CLAIMS.anchor, ...UNREAD_WORD_CLAIMS];
  return withUnread(report, "tape", "The tape", [
    REPLAY,
    ...ofAnchors,
    CLAIMS.anchors,
    ...(receipt ? [CLAIMS.receipt] : []),
  ]);
}

export function examineTape(
  evidence: TapeEvidence,
  examination: Examination<SeenOnChain<BookEvidence>>,
): ReturnType<Protocol["check"]> {
  const { source, options, list } = examination;
  const { tape, cannotProve, roundReports } = checkTape(evidence, options, list);
  const whole = describe(tape, list.checks, options.receipt);
  if (evidence.anchors === null) {
    const place = { source, chainId: null, address: "", block: null };
    return { place, findings: [whole, { cannotProve, scope: ["only the replay of the tape; no chain was read"] }] };
  }
  const { place, findings } = findingsOfBook(evidence.anchors, { roundReports }, "anchor", examination);
  return {
    place,
    findings: [whole, ...findings, { cannotProve, ...(tape === null && { event: undefined, finality: null }) }],
  };
}
