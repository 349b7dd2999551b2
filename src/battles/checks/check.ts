// A day's battles, check by check: code, rules, inputs, word, and the replay of each venue's tapes.
import { checkContract, CODE } from "../../chain/evidence/code.js";
import { isFinal } from "../../chain/evidence/origin.js";
import { inChainOrder, type Log } from "../../chain/logs.js";
import {
  Blocked,
  Checklist,
  claims,
  expectSame,
  type Finding,
  judge,
  Mismatch,
  Missing,
  MISSING_LOGS,
  UNDER_WAY,
  within,
} from "../../core/checks.js";
import { at } from "../../core/list.js";
import { unpackIntegers } from "../../core/packed.js";
import type { CheckOptions } from "../../core/protocol.js";
import { DRAW_CLAIMS, type DrawReport } from "../../draw/checks/report.js";
import { type Evidence, settingsOfDraw } from "../../draw/checks/schema.js";
import { checkLoggedWord, oracleOf, termsOf } from "../../randomness/checks.js";
import { venuesIn } from "../contract.js";
import { type ArenaTerms, playChunk, seedOf } from "../rules/chunk.js";
import { type Game, NO_MOVE } from "../rules/rules.js";
import { keepsLockedTerms } from "./code.js";
import { checkGame, orMismatch } from "./game.js";
import { checkInputs } from "./inputs.js";
import { chunksIn, type LoggedChunk } from "./logs.js";
import { noticesOf } from "./notices.js";
import { BattleReplay, type BattlesReport, venueReport } from "./report.js";
import type { BattlesEvidence } from "./schema.js";
import { checkLockedTerms, noticesOfTerms } from "./terms.js";

const CLAIMS = claims({
  rules: "The game's rules are the pinned ones",
  inputs: "All moves were fixed first",
  terms: "The word's terms were fixed at the lock",
});

interface Ground {
  terms: ArenaTerms;
  game: Game;
  word: bigint;
  moves: ReadonlyMap<number, bigint>;
  request: Log;
}

function termsIn(immutable: (name: string) => string): ArenaTerms {
  const [stateBytes, moveBytes, chunkSeats] = ["stateBytes", "moveBytes", "chunkSeats"].map((name) =>
    Number(immutable(name)),
  ) as [number, number, number];
  if (
    Math.min(stateBytes, moveBytes) < 1 ||
    Math.max(stateBytes, moveBytes) > 32 ||
    !(chunkSeats >= 2 && chunkSeats <= 256 && chunkSeats % 2 === 0)
  )
    throw new Mismatch("The Arena's code has settings that its constructor refuses.");
  return { rulesHash: immutable("rulesHash"), banksHash: immutable("banksHash"), stateBytes, moveBytes, chunkSeats };
}

/** The tapes are the draw's seats with the revealed moves, and lead from the hash before the day to the one after. */
function replayVenue(
  ground: Ground,
  { venue, replay }: DrawReport,
  span: BattlesEvidence["spans"][number],
  chunks: readonly LoggedChunk[],
): void {
  const { terms, game, word, moves } = ground;
  if (replay === null) throw new Blocked(`The battles of venue ${venue} cannot be replayed without its draw.`);
  let hash = span.previousHash;
  for (const [index, chunk] of chunks.entries()) {
    const where = `Chunk ${span.first + index} of venue ${venue}`;
    if (chunk.number > span.first + index && chunks.length < span.chunks) break;
    within({ chunk: span.first + index }, () => {
      expectSame(
        `The number of ${where.toLowerCase()}`,
        [chunk.number, "its log"],
        [span.first + index, "the contract"],
      );
      if (inChainOrder(chunk.log, ground.request) < 0)
        throw new Mismatch(`${where} was settled before the word was requested.`);
      expectSame(
        `The seed of ${where.toLowerCase()}`,
        [chunk.seed, "its log"],
        [seedOf(word, venue, chunk.number), "the word"],
      );
      const drawn = replay.handles.slice(index * terms.chunkSeats, (index + 1) * terms.chunkSeats);
      if (drawn.length === 0 || String(drawn) !== String(chunk.seats.map(({ handle }) => handle)))
        throw new Mismatch(`${where} has other players than were drawn.`);
      for (const [seat, { handle, move }] of chunk.seats.entries())
        if (move !== (moves.get(handle) ?? NO_MOVE))
          throw new Mismatch(
            `${where} has the move ${move} in seat ${seat}, where the player's was ${moves.get(handle) ?? NO_MOVE}.`,
          ).at({ match: Math.floor((index * terms.chunkSeats + seat) / 2) });
      hash = orMismatch(where, () => playChunk(hash, chunk, terms, game)).stateHash;
      expectSame(`The state hash after ${where.toLowerCase()}`, [chunk.stateHash, "its log"], [hash, "the replay"]);
    });
  }
  if (chunks.length < span.chunks) throw new Missing(`The log of a chunk of venue ${venue} is missing.`, MISSING_LOGS);
  expectSame(`The number of chunks in venue ${venue}`, [span.chunks, "the contract"], [chunks.length, "its logs"]);
  expectSame(`The state hash of venue ${venue}`, [span.stateHash, "the contract"], [hash, "the replay"]);
  expectSame(
    `The block of the last chunk of venue ${venue}`,
    [span.settledIn, "the contract"],
    [chunks.at(-1)?.log.blockNumber ?? 0, "its log"],
  );
  if (span.chunks * terms.chunkSeats < replay.handles.length)
    throw new Missing(`The battles of venue ${venue} are not all settled yet.`, UNDER_WAY);
}

/** Every venue that has players fought, unless it could rightly be skipped; and no other did. */
function checkVenues(
  { draws }: Evidence,
  { state: { begunIn }, spans }: BattlesEvidence,
  fighting: number[],
  skipped: number[],
): void {
  for (const [index, { venue, state }] of draws.entries()) {
    if (fighting.includes(venue) && skipped.includes(venue))
      throw new Mismatch(`Venue ${venue} both fought and was skipped.`);
    if (fighting.includes(venue)) continue;
    if (at(spans, index).chunks > 0)
      throw new Mismatch(`Venue ${venue} has chunks on a day on which it did not fight.`);
    if (
      skipped.includes(venue) ? state.requestedIn !== 0 && state.requestedIn < begunIn : begunIn !== 0 && state.size > 0
    )
      throw new Mismatch(`Venue ${venue} was left out of the battles, though its draw was under way.`);
  }
}

/** The block in which the battles of these venues were last worked on, or zero if they have no result yet. */
function lastBlockOf({ state, spans }: BattlesEvidence): number {
  return state.venues === "0" ? state.begunIn : Math.max(...spans.map(({ settledIn }) => settledIn));
}

export function checkBattles(
  evidence: Evidence,
  battles: BattlesEvidence,
  draws: readonly DrawReport[],
  { trustedOracle: trusted, rules }: CheckOptions,
): BattlesReport {
  const { stadium, matchmaker } = evidence;
  const { arena, state, spans, logs } = battles;
  const subject = { arena, day: BigInt(evidence.day) };
  const [fighting, skipped] = [venuesIn(BigInt(state.venues)), venuesIn(BigInt(state.skipped))];
  const list = new Checklist();
  let replay: BattleReplay | null = null;

  const code = list.run(CODE, () => {
    const { detail, value: immutable } = checkContract("Arena", battles.code.arena, {
      stadium,
      matchmaker,
      ...oracleOf(evidence),
    });
    return { detail, value: immutable && { immutable, terms: termsIn(immutable) } };
  });
  const terms = code?.terms;
  const banks = battles.banks.map(({ rowBytes, rows }) => ({
    rowBytes,
    rows: unpackIntegers(rows.slice(2), rowBytes),
  }));
  const game = terms && list.run(CLAIMS.rules, () => checkGame(battles.code.rules, banks, terms, rules));
  const isNeedless = state.begunIn !== 0 && fighting.length === 0;
  const inputs =
    terms &&
    list.run(CLAIMS.inputs, () => {
      if (state.begunIn === 0) throw new Missing("The battles have not begun yet.", UNDER_WAY);
      expectSame(
        "The time to reveal",
        [state.revealUntil - state.commitUntil, "the day's deadlines"],
        [Number(code.immutable("revealWindow")), "the code"],
      );
      return isNeedless
        ? { detail: "Nobody fights on this day." }
        : checkInputs(battles, subject, evidence, terms.moveBytes);
    });
  const [locked, requested] = [settingsOfDraw(evidence, at(evidence.draws, 0)), inputs && termsOf(inputs.vrf)];
  const ofTerms = keepsLockedTerms(battles)
    ? requested && list.run(CLAIMS.terms, () => checkLockedTerms(locked, requested, battles.interim))
    : noticesOfTerms(locked, requested, battles.interim);
  const hasResult = spans.some(({ chunks }) => chunks > 0);
  const checked = checkLoggedWord(list, battles.word, inputs, { origin: evidence, hasResult, trusted });

  list.run(DRAW_CLAIMS.replay, (): Finding => {
    checkVenues(evidence, battles, fighting, skipped);
    if (isNeedless) return { detail: "There is nothing to replay." };
    if (!terms || !game || !inputs || checked.word === null)
      throw new Blocked("There is no replay without the rules, the moves and the word.");
    const ground = { terms, game, word: checked.word, moves: inputs.moves, request: at(inputs.logs.requests, 0).log };
    const chunks = chunksIn(logs, subject, terms);
    const stray = chunks.find(({ venue }) => !fighting.includes(venue) || !draws.some((draw) => draw.venue === venue));
    if (stray) throw new Mismatch(`There is a chunk of venue ${stray.venue}, which is not among those that fought.`);
    for (const [index, draw] of draws.entries())
      if (fighting.includes(draw.venue))
        within({ venue: draw.venue }, () => {
          const own = chunks.filter(({ venue }) => venue === draw.venue);
          replayVenue(ground, draw, at(spans, index), own);
        });
    replay = new BattleReplay(game, terms.chunkSeats, chunks);
    return {
      detail:
        "The tapes have the drawn players and their moves, and the rules lead to the state hashes in the contract.",
    };
  });

  return {
    ...subject,
    notices: [...(code ? noticesOf(evidence, battles, skipped, code.immutable) : []), ...(ofTerms ?? [])],
    verdict: judge(list.checks).verdict,
    ...checked,
    final: isFinal(lastBlockOf(battles), evidence.finalizedBlock),
    checks: list.checks,
    venues: draws.map(({ venue }, index) => venueReport(venue, at(spans, index), skipped.includes(venue), replay)),
    replay,
  };
}
