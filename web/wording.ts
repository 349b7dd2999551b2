// What only the page can say: where the check ran, and what its reader can do from here. It goes by codes, not sentences.
import type { Problem } from "../src/core/errors.js";
import type { Caution } from "../src/core/report.js";
import type { Request } from "./views/request.js";
import type { Outcome } from "./worker/outcome.js";

/** By a problem's code, in place of its advice for anybody. */
const ADVICE: Partial<Record<string, string>> = {
  unreachable: "Check the URL. It must accept requests from web pages, and use https if this page does.",
  "foreign-contract": "For a Swiss tournament, give the event's number too.",
};

/** By a caution's code, for a reader who has not met the word "oracle". */
const CAUTIONS: Partial<Record<string, Partial<Caution>>> = {
  "local-oracle": {
    title: "A test oracle, not Chainlink",
    detail:
      "Its key is public, so anybody could have foreseen the random word. This shows the mechanism, and not a fair draw.",
  },
  "unknown-oracle": {
    title: "An unknown oracle, not Chainlink",
    detail: "Whoever runs it can foresee the random word, and so could have chosen the result.",
  },
  "unknown-clock": {
    title: "A chain that this page does not know",
    detail:
      "Whoever runs it can set its clock back, to a random word that is public already, and so choose the result.",
  },
  "no-fingerprint": {
    title: "No fingerprint was given",
    detail:
      "An organiser can write such a file after the random word is out, for any result. Only the fingerprint that you were shown beforehand rules that out.",
  },
  "groups-not-by-token": { title: "The groups are not the owners of the Stadium's token" },
  "groups-source-changed": { title: "The source of the groups changed" },
  "many-ungrouped": { title: "Many players were not kept apart" },
};

export function adviceOn({ code, advice }: Problem): string {
  return ADVICE[code] ?? advice;
}

function cautionOf(caution: Caution, { kind }: Outcome, { watched }: Request): Caution {
  if (kind === "commitment" && caution.code === "local-oracle")
    return { ...caution, ...CAUTIONS[caution.code], title: "The local beacon, not drand" };
  if (watched && caution.code === "no-fingerprint")
    return {
      code: caution.code,
      title: "Check that it was posted in time",
      detail: `Anybody can make a draw for a time that has passed, with any result. This one counts only if its link or its fingerprint was posted before ${watched.time}, and not edited since. The fingerprint on this page proves nothing by itself.`,
    };
  return { ...caution, ...CAUTIONS[caution.code] };
}

/** These cautions have a place of their own: a form, and the card in which a player is looked for. */
const SHOWN_APART: readonly string[] = ["creation-not-checked", "player-not-found"];

export function cautionsOf(outcome: Outcome, request: Request): Caution[] {
  return outcome.cautions
    .filter(({ code }) => !SHOWN_APART.includes(code))
    .map((caution) => cautionOf(caution, outcome, request));
}

export function lacksCreation({ uncheckedCreations, verdict, code }: Outcome): boolean {
  return uncheckedCreations.length > 0 && (verdict === "verified" || code === "creation.unproved");
}

function isOverruled({ cautions }: Outcome): boolean {
  return cautions.some(({ code }) => code === "set-by-organiser");
}

export function headlineOf(outcome: Outcome, { nodeIsFromLink, watched }: Request): string {
  const { verdict, kind, source, oracle, uncheckedCreations, seenBefore } = outcome;
  if (verdict === "incomplete") return "Cannot tell yet";
  if (verdict === "mismatch") return source.startsWith("file") ? "This file does not add up" : "This does not add up";
  if (kind === "commitment" && oracle === "local") return "Verified as a rehearsal, which proves nothing";
  if (isOverruled(outcome)) return "Verified, but the organiser overruled a pairing";
  if (seenBefore !== null && watched?.isInTime) return "Verified, and you saw it in time by this device's clock";
  if (seenBefore !== null)
    return `Verified, if you saw the fingerprint before ${watched?.time ?? new Date(seenBefore).toLocaleString()}`;
  if (watched) return `Verified, if it was posted before ${watched.time}`;
  if (source === "file") return "Verified, as far as a file can show";
  if (nodeIsFromLink) return "Verified, if the link's node is honest";
  if (oracle !== "chainlink" && oracle !== "drand") return "Verified, but not with Chainlink";
  return uncheckedCreations.length > 0 ? "Verified, but for how the contracts were created" : "Verified";
}

export function meaningOf(outcome: Outcome): string {
  const { verdict, kind, conclusion, hasBattles, source, draws, swiss } = outcome;
  if (verdict === "incomplete") return "Something is missing, or has not happened yet. That accuses nobody.";
  if (verdict === "mismatch")
    return source.startsWith("file")
      ? "The file is forged, or what it records was not done by the rules."
      : "What was published is not what the rules give.";
  if (kind === "tape") return "Your browser replayed the queue's tape, and got the same matches.";
  if (swiss && !isOverruled(outcome))
    return "Your browser paired every round again from its published input and its random word, and got the same pairings.";
  if (kind !== "day") return `Your browser has checked that ${conclusion}`;
  if (draws.every(({ players }) => players.length < 2))
    return "Fewer than two players were locked in, so there was nothing to shuffle.";
  const repaired = draws.some(({ apart }) => apart) ? " kept their groups apart," : "";
  return `Your browser shuffled the locked players again with the proven random word,${repaired} and got the same matches${hasBattles ? " and the same battles" : ""}.`;
}

/** The report's advice. Where it knows no particular cause, the next step depends on what the page was given. */
export function adviceFor({ code, advice, source, kind }: Outcome, nodeIsFromLink: boolean): string | undefined {
  if (code === null || advice === null) return undefined;
  const problem = code.slice(code.indexOf(".") + 1);
  if (kind === "commitment" && ["missing", "mismatch"].includes(problem))
    return "Get the file from the organiser once more. If it does not add up again, show it to them.";
  if (problem === "missing")
    return source === "file"
      ? "Get another copy of the file, or check with a node."
      : "Try another node, or ask the studio for an evidence file.";
  if (problem !== "mismatch") return adviceOn({ code: problem, advice });
  if (source.startsWith("file"))
    return "Check the same day or event on a node, without the file. That shows which of the two is at fault.";
  return nodeIsFromLink
    ? "Check again with a node of your own before you accuse anybody."
    : "Check once more with another node. Then save the evidence, and show it to the studio.";
}
