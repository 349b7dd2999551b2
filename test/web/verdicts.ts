// Reports, as the page words them; and the samples, as a forger would change them.
import { readFileSync } from "node:fs";
import { entriesIn } from "../../src/book/checks/entries.js";
import { firstDigest, nextDigest } from "../../src/book/contract.js";
import { checkEvidence, readEvidence } from "../../src/index.js";
import { checksumOf } from "../../src/registry/protocols.js";
import { headlineOf, meaningOf } from "../../web/headline.js";
import { swissOf } from "../../web/worker/events.js";
import { outcomeOf } from "../../web/worker/outcome.js";

export function onPage(report, request = {}) {
  const outcome = { ...outcomeOf(report, String, []), ...(report.kind === "event" && swissOf(report)) };
  return { ...outcome, headline: headlineOf(outcome, request).join(" "), meaning: meaningOf(outcome) };
}

export const sample = (name) => readEvidence(readFileSync(`test/samples/evidence-${name}.json`, "utf8"));

/** The sample after `change`, with its checksum made right. */
export function forgery(name, change) {
  const evidence = sample(name);
  change(evidence);
  return { ...evidence, checksum: checksumOf(evidence) };
}

export const fileOnPage = (evidence, options = {}) =>
  onPage(checkEvidence(evidence, "file", { showsAltered: true, ...options }));

/** Changes the first of an event's entries that has the text `from`. `to` must be as long. */
export function rewrite({ logs }, from, to) {
  const [before, after] = [from, to].map((text) => Buffer.from(text).toString("hex"));
  const log = logs.find(({ data }) => data.includes(before));
  log.data = log.data.replace(before, after);
}

export function repairDigest(evidence) {
  const { chainId, book, event, logs } = evidence;
  evidence.digest = entriesIn(logs, book, event.id).reduce(
    (digest, { kind, parts, data }) => nextDigest(digest, kind, parts, data),
    firstDigest(chainId, book, event),
  );
}
