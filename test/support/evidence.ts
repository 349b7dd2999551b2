import { readFileSync } from "node:fs";
import { hexWords } from "../../src/core/words.js";
import { checkEvidence, formatEvidence, parseEvidence } from "../../src/index.js";
import { topicOf } from "../../test/support/events.js";
import { checksumOf } from "../../src/registry/protocols.js";

export function sampleJson(name) {
  return readFileSync(new URL(`../samples/evidence-v1-${name}.json`, import.meta.url), "utf8");
}

/** A copy of the evidence after `change` has been at it, with the checksum made right, as a forger would. */
export function forged(honest, change) {
  const evidence = JSON.parse(JSON.stringify(honest));
  const [draw] = evidence.draws;
  const logsOf = (event) => draw.logs.filter(({ topics }) => topics[0] === topicOf(event));
  change({ evidence, draw, state: draw.state, settings: evidence.settings.at(-1), logsOf });
  return parseEvidence(formatEvidence({ ...evidence, checksum: checksumOf(evidence) }));
}

export function reportOnForged(honest, change, options = {}) {
  return checkEvidence(forged(honest, change), "file", options);
}

/** Overwrites one 32-byte field of a log's data. */
export function setField(log, field, value) {
  log.data = log.data.slice(0, 2 + 64 * field) + hexWords([value]) + log.data.slice(2 + 64 * (field + 1));
}

/** Each check of a report's first draw, with its status. */
export function statusesOf(report) {
  return Object.fromEntries(report.draws[0].checks.map(({ name, status }) => [name, status]));
}
