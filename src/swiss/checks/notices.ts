import type { Notice } from "../../book/checks/report.js";
import { listed } from "../../core/counts.js";
import { at } from "../../core/list.js";
import type { Findings } from "../../core/report.js";
import { lateAfterBlocks, type LoggedWord, type OracleAddress } from "../../randomness/checks.js";
import { describeMatch, openMatches } from "../rules/amend.js";
import { describeAmendments } from "../rules/describe.js";
import { roundsSetByOrganiser, SET_BY_THE_ORGANISER } from "../rules/interventions.js";
import { type SwissPairing, whyPairedAs } from "../rules/pair.js";
import { type Amendment, nameOf, type Tournament } from "../rules/tournament.js";

const MATCHES_NAMED = 5;

const KINDS: Record<Amendment["kind"], Notice["kind"]> = {
  ...{ result: "correction", join: "late entry", withdrawal: "withdrawal", return: "return", host: "change of host" },
  ...{ bye: "granted bye", apart: "kept apart", id: "mended name", name: "mended name", rating: "mended rating" },
  ...{ rounds: "number of rounds", "take-back": "round taken back", pair: "pair set by hand" },
};

function kindOfAmendment(amendment: Amendment): Notice["kind"] {
  return amendment.kind === "result" && amendment.to === "cancelled" ? "cancellation" : KINDS[amendment.kind];
}

/** What must stand beside the verdict on an event in which the organiser has overruled a word. */
export function findingsOfInterventions(tournament: Tournament): Findings {
  const rounds = roundsSetByOrganiser(tournament);
  if (rounds.length === 0) return {};
  const which = rounds.length === 1 ? `round ${rounds.join()} was` : `rounds ${rounds.join(", ")} were`;
  return {
    conclusion: `every pairing follows from its input and its word, but ${which} then ${SET_BY_THE_ORGANISER}.`,
    scope: [`${which} ${SET_BY_THE_ORGANISER}, and not by the word alone`],
    cautions: [
      {
        code: "set-by-organiser",
        title: `${which.toUpperCase()} ${SET_BY_THE_ORGANISER}`,
        detail:
          "A pairing was taken back, or a pair set by hand, after its word was known. That can be needed, and can be cheating. What the word gave is among the changes that are worth asking about, and the event's record has all of it.",
      },
    ],
  };
}

/** What a record adds to the one before it. */
export function* noticesOfRecord(
  before: Tournament | undefined,
  record: Tournament,
  committedTo = "put on the chain",
): Generator<Notice> {
  const round = record.rounds.length;
  const when = round === 0 ? "before round 1" : `after round ${round}`;
  if (before === undefined) {
    if (round > 0) {
      const rounds = round === 1 ? "Round 1 was" : `Rounds 1 to ${round} were`;
      yield {
        kind: "imported rounds",
        round,
        when,
        detail: `${rounds} paired before the event was ${committedTo}. Nothing proves that.`,
      };
    }
    const amended = new Set(record.amendments.flatMap((each) => (each.kind === "withdrawal" ? [each.player] : [])));
    for (const [index, player] of record.players.entries())
      if (player.withdrawn && !amended.has(index))
        yield { kind: "withdrawal", round, when, detail: `${nameOf(player)} is withdrawn from the start.` };
  }
  const known = before?.amendments.length ?? 0;
  for (const [index, detail] of describeAmendments(record, known).entries())
    yield { kind: kindOfAmendment(at(record.amendments, known + index)), round, when, detail };
}

/** What a pairing's input and system leave to ask about. */
export function* noticesOfPairing(input: Tournament, { system }: Pick<SwissPairing, "system">): Generator<Notice> {
  const round = input.rounds.length + 1;
  const when = `round ${round}`;
  const open = openMatches(input);
  if (open.length > 0) {
    const named = open.slice(0, MATCHES_NAMED).map((each) => describeMatch(input, each.round, each.match));
    const more = open.length > named.length ? `, and ${open.length - named.length} more` : "";
    yield {
      kind: "open matches",
      round,
      when,
      detail: `It was paired without the result of ${named.join(", ")}${more}.`,
    };
  }
  // Like a cancellation, it gives no points and lets the two be paired again, yet it needs no amendment.
  const voided = input.terms.system === "weighted" ? (input.rounds.at(-1)?.matches ?? []) : [];
  const forfeited = voided.flatMap(({ result }, index) =>
    result === "both forfeit" ? describeMatch(input, round - 1, index + 1) : [],
  );
  if (forfeited.length > 0) {
    const all = forfeited.length === voided.length ? " That is the whole round, which was thereby drawn again." : "";
    yield {
      kind: "double forfeit",
      round,
      when,
      detail: `Both players forfeited in ${listed(forfeited, ", ", MATCHES_NAMED)}.${all}`,
    };
  }
  if (system !== input.terms.system) yield { kind: "other system", round, when, detail: whyPairedAs(system) };
}

export function* noticesOfRound(
  input: Tournament,
  pairing: SwissPairing,
  word: LoggedWord,
  posted: boolean,
  oracle: OracleAddress,
): Generator<Notice> {
  yield* noticesOfPairing(input, pairing);
  const round = input.rounds.length + 1;
  const when = `round ${round}`;
  const wait = word.answeredIn - word.requestedIn;
  if (wait > lateAfterBlocks(oracle))
    yield { kind: "late word", round, when, detail: `The word came ${wait} blocks after its request.` };
  if (!posted) yield { kind: "not posted", round, when, detail: "The pairing was not posted. It binds all the same." };
}
