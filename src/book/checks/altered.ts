// A digest shows that an event's logs were altered, and not where. A replay of them often does.
import { Checklist, checkOf, decidingCheck, endingOf, Mismatch, sitedCheck } from "../../core/checks.js";
import type { CheckOptions } from "../../core/protocol.js";
import { BOOK_CLAIMS, type BookFormat, type Replayed } from "./check.js";
import { ALTERED, checkEntries } from "./entries.js";
import type { BookEvidence } from "./schema.js";

declare module "../../core/protocol.js" {
  interface CheckOptions {
    /** Reports an event also as its altered logs tell it. Only for showing it as untrustworthy: build nothing on it. */
    showsAltered?: boolean;
  }
}

/** If `list` has found the logs altered, says there where. No check of such logs counts as passed. */
export function replayAltered(
  evidence: BookEvidence,
  format: BookFormat,
  options: CheckOptions,
  list: Checklist,
): Replayed | undefined {
  const index = list.checks.findIndex(({ code }) => endingOf(code) === ALTERED.code);
  if (index === -1 || format.refusal || evidence.event.rounds === 0) return undefined;
  const aside = new Checklist();
  const documents = aside.run(BOOK_CLAIMS.entries, () => checkEntries(evidence, true));
  if (documents === undefined) return undefined;
  const { roundReports = [], ...event } = format.replay(evidence, documents, options, aside).event;
  const checks = [...roundReports.flatMap((round) => round.checks), ...aside.checks];
  const fault = sitedCheck(checks) ?? decidingCheck(checks);
  if (fault?.status === "failed") {
    const sentence = `${fault.sentence} That is by logs which do not hash to the event's digest, and so were altered.`;
    const round = fault.site?.round === undefined ? "" : `Round ${fault.site.round}: `;
    list.checks[index] = checkOf(BOOK_CLAIMS.entries, new Mismatch(round + sentence, ALTERED).at(fault.site));
  }
  return options.showsAltered ? { event: { ...event, notices: [] } } : undefined;
}
