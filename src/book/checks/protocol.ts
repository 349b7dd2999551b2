// An event in a RoundBook, of whatever format.
import { CODE } from "../../chain/evidence/code.js";
import type { SeenOnChain } from "../../chain/evidence/origin.js";
import { fromNode } from "../../chain/evidence/reading.js";
import type { RetryOptions } from "../../chain/retry.js";
import { REPLAY } from "../../core/checks.js";
import { sealed } from "../../core/evidence/envelope.js";
import { findVersion } from "../../core/format.js";
import { type CheckOptions, type Protocol, reportOn } from "../../core/protocol.js";
import { withUnread } from "../../core/report.js";
import { UNREAD_WORD_CLAIMS } from "../../randomness/checks.js";
import { compareBook } from "./against-state.js";
import { replayAltered } from "./altered.js";
import { BOOK_CLAIMS, type BookFormat, checkBook, findingsOfBook } from "./check.js";
import { collectBook } from "./collect.js";
import { summaryOf } from "./report.js";
import { type BookEvidence, eventEnvelope, type EventEvidence } from "./schema.js";
import { COMMITMENT } from "./words.js";

declare module "../../core/protocol.js" {
  interface Query {
    event?: number;
  }
}

/** An event to verify. */
export interface EventQuery extends CheckOptions, RetryOptions {
  /** The RoundBook. */
  address: string;
  event: number;
}

/** What every format of an event checks. */
const UNREAD_CLAIMS = [CODE, BOOK_CLAIMS.entries, BOOK_CLAIMS.format, COMMITMENT, ...UNREAD_WORD_CLAIMS, REPLAY];

export function subjectOfBook({ book, event }: BookEvidence): ReturnType<Protocol["subjectOf"]> {
  return { contract: "RoundBook", addresses: [book], subject: `event ${event.id}` };
}

/** `formats` is asked each time, since more can be registered. */
export function eventProtocol(
  formats: () => readonly BookFormat[],
): Protocol<EventEvidence, SeenOnChain<BookEvidence>> {
  const protocol: ReturnType<typeof eventProtocol> = {
    ...eventEnvelope,
    subjectOf: subjectOfBook,
    detect: ({ event }) => event !== undefined,
    compare: (node, file, options) => compareBook(node, file, options),

    async verify(node, query) {
      const verified = await fromNode(node, query, async (rpc, block) => {
        const { evidence: body, blockLogs } = await collectBook(rpc, block, query as EventQuery);
        const evidence = sealed(eventEnvelope, body);
        return { report: reportOn(protocol, evidence, "chain", query), evidence, blockLogs };
      });
      return { ...verified, report: withUnread(verified.report, protocol.kind, "The event", UNREAD_CLAIMS) };
    },

    check(evidence, examination) {
      const { options, list } = examination;
      const { format: name, formatVersion: version } = summaryOf(evidence.event);
      const documents = checkBook(evidence, formats(), list);
      const format = findVersion(formats(), { name, version });
      const replayed = documents
        ? format?.replay(evidence, documents, options, list)
        : format && replayAltered(evidence, format, options, list);
      const { place, event, findings } = findingsOfBook(evidence, replayed?.event ?? {}, "round", examination);
      const { id, title, organiser } = event;
      const heading = `Event ${id}, ${JSON.stringify(title)}, of the organiser ${organiser}`;
      const { cannotProve = [], ...ofFormat } = replayed?.findings ?? {};
      const whole = {
        title: title || `Event ${id}`,
        conclusion: "every round follows from its published input and its word.",
        sections: [{ title: heading, shortTitle: "The event", checks: list.checks }],
      };
      const otherBooks = "that the organiser ran no other event from another account or in another book";
      return { place, findings: [whole, ofFormat, ...findings, { cannotProve: [...cannotProve, otherBooks] }] };
    },
  };
  return protocol;
}
