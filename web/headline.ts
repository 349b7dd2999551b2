// A verdict in a line, and what it means. It goes by codes and fields, not sentences.
import { counted, listed } from "../src/core/counts.js";
import type { Request } from "./views/request.js";
import { verifiesAny } from "./wording.js";
import type { Outcome } from "./worker/outcome.js";
import type { Waiting } from "./worker/waiting.js";

const CANNOT_TELL = "Cannot tell yet";

function isOverruled({ cautions }: Outcome): boolean {
  return cautions.some(({ code }) => code === "set-by-organiser");
}

/** The main thing that "verified" still rests on, to follow that word. */
function provisoOf(outcome: Outcome, { nodeIsFromLink, watched }: Request): string {
  const { kind, source, oracle, uncheckedCreations, seenBefore } = outcome;
  if (kind === "commitment" && oracle === "local") return " as a rehearsal, which proves nothing";
  if (isOverruled(outcome)) return ", but the organiser overruled a pairing";
  if (seenBefore !== null && watched?.isInTime) return ", and you saw it in time by this device's clock";
  if (seenBefore !== null)
    return `, if you saw the fingerprint before ${watched?.time ?? new Date(seenBefore).toLocaleString()}`;
  if (watched) return `, if it was posted before ${watched.time}`;
  if (source === "file") return ", as far as a file can show";
  if (nodeIsFromLink) return ", if the link's node is honest";
  if (oracle !== "chainlink" && oracle !== "drand") return ", but not with Chainlink";
  return uncheckedCreations.length > 0 ? ", but for how the contracts were created" : "";
}

/** What is verified, and what is to come. Venues are only counted, since their names are the studio's own text. */
function halvesOf({ for: part, verified, open }: Waiting): [done: string, toCome: string] {
  const [first, last] = [verified[0] ?? "", verified.at(-1) ?? ""];
  const isOne = verified.length === 1;
  switch (part) {
    case "battles":
      return ["Your draw is verified", "Battles are under way"];
    case "draw":
      return [
        `${verified.length} of ${verified.length + open.length} draws ${isOne ? "is" : "are"} verified`,
        first ? `The ${open.length === 1 ? "other is" : "others are"} under way` : "The draw is under way",
      ];
    case "round":
      return [
        isOne ? `Round ${first} is verified` : `Rounds ${first} to ${last} are verified`,
        `Round ${open[0] ?? ""} is being drawn`,
      ];
    case "anchor":
      return [`Verified up to chunk ${last}`, "The rest waits for an anchor"];
    case "chunk":
      return ["", ""];
  }
}

/** The verdict, and what follows it in the same line: the place of a mismatch, or what is to come. */
export function headlineOf(outcome: Outcome, request: Request): [verdict: string, more?: string] {
  const { verdict, source, difference, waiting } = outcome;
  if (verdict === "mismatch") {
    const place = difference?.place.join(", ");
    const start = `${source.startsWith("file") ? "This file" : "This"} does not add up`;
    return place ? [`${start}:`, place] : [start];
  }
  const [done, toCome] = waiting ? halvesOf(waiting) : ["Verified", ""];
  const start = verifiesAny(outcome) ? done + provisoOf(outcome, request) : CANNOT_TELL;
  return toCome ? [`${start}.`, toCome] : [start];
}

function meaningOfMismatch({ source, code }: Outcome): string {
  if (code === "chain.mismatch") return "The file is not what the chain holds.";
  if (code === "entries.altered")
    return source === "chain"
      ? "The node's logs are not those that the contract vouches for."
      : "The file was changed after its record was published.";
  return source.startsWith("file")
    ? "The file is forged, or what it records was not done by the rules."
    : "What was published is not what the rules give.";
}

function meaningOfDay({ draws, hasBattles, waiting }: Outcome): string {
  if (waiting?.for === "draw")
    return `Your browser got the same matches for ${listed(waiting.verified, ", ", 3)}. Not drawn yet: ${listed(waiting.open, ", ", 3)}.`;
  if (draws.every(({ players }) => players.length < 2))
    return "Fewer than two players were locked in, so there was nothing to shuffle.";
  const repaired = draws.some(({ apart }) => apart) ? " kept their groups apart," : "";
  return `Your browser shuffled the locked players again with the proven random word,${repaired} and got the same matches${hasBattles && !waiting ? " and battles" : ""}.`;
}

export function meaningOf(outcome: Outcome): string {
  const { verdict, kind, conclusion, swiss, waiting, anchoredThrough } = outcome;
  if (verdict === "mismatch") return meaningOfMismatch(outcome);
  if (!verifiesAny(outcome))
    return waiting
      ? "Nothing is wrong so far. It only needs more time."
      : "Something is missing, or has not happened yet. That accuses nobody.";
  if (kind === "day") return meaningOfDay(outcome);
  if (kind === "tape")
    return `Your browser replayed the queue's tape, and got the same matches.${waiting ? ` Those after chunk ${anchoredThrough ?? ""} could still be changed.` : ""}`;
  if (swiss && !isOverruled(outcome))
    return `Your browser paired ${waiting ? counted(waiting.verified.length, "round") : "every round"} again from the published input and the random word, and got the same pairings.`;
  return waiting
    ? "Your browser has checked each of those rounds against its published input and its word."
    : `Your browser has checked that ${conclusion}`;
}
