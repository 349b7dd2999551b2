// What only the page can say: where the check ran, and what its reader can do from here. It goes by codes, not sentences.
import type { Caution } from "../src/core/report.js";
import type { Request } from "./views/request.js";
import type { Outcome } from "./worker/outcome.js";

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

/** The titles of those that no report has. */
export const PAGES_CAUTIONS = {
  creation: "The creation of the contracts was not checked",
  linksNode: "The node came with the link",
  fileAlone: "The file was not checked against the chain",
};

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

/** Whether the page calls anything verified: the whole, or a part of what is still under way. */
export function verifiesAny({ verdict, waiting }: Outcome): boolean {
  return verdict === "verified" || (waiting?.verified.length ?? 0) > 0;
}

export function lacksCreation(outcome: Outcome): boolean {
  return outcome.uncheckedCreations.length > 0 && (verifiesAny(outcome) || outcome.code === "creation.unproved");
}

/** The titles of all that `Cautions` shows, the gravest first. */
export function cautionTitlesOf(outcome: Outcome, request: Request): string[] {
  return [
    ...cautionsOf(outcome, request).map(({ title }) => title),
    ...(lacksCreation(outcome) ? [PAGES_CAUTIONS.creation] : []),
    ...(request.nodeIsFromLink ? [PAGES_CAUTIONS.linksNode] : []),
    ...(outcome.source === "file" && outcome.chainId !== null ? [PAGES_CAUTIONS.fileAlone] : []),
  ];
}
