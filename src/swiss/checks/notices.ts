import type { Notice } from "../../book/checks/report.js";
import { lateAfterBlocks, type LoggedWord, type OracleAddress } from "../../randomness/checks.js";
import { describeAmendment, describeMatch, openMatches } from "../rules/amend.js";
import { FELL_BACK, type SwissPairing } from "../rules/pair.js";
import { type Amendment, nameOf, type Tournament } from "../rules/tournament.js";

const MATCHES_NAMED = 5;

function kindOfAmendment(amendment: Amendment): Notice["kind"] {
  if (amendment.kind === "result") return amendment.to === "cancelled" ? "cancellation" : "correction";
  return ({ join: "late entry", withdrawal: "withdrawal", return: "return", host: "change of host" } as const)[
    amendment.kind
  ];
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
  for (const amendment of record.amendments.slice(before?.amendments.length ?? 0))
    yield { kind: kindOfAmendment(amendment), round, when, detail: describeAmendment(record, amendment) };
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
  if (system !== input.terms.system) yield { kind: "other system", round, when, detail: FELL_BACK };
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
