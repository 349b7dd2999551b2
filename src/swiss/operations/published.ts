// What a RoundBook has of an event, as its organiser needs it to go on.
import { type Document, textOfDocument } from "../../book/checks/entries.js";
import type { EventWriter } from "../../book/operations/writer.js";
import { InputError } from "../../core/errors.js";
import { withRound } from "../rules/pair.js";
import { readPairing } from "../rules/record.js";
import type { Tournament } from "../rules/tournament.js";
import type { SwissRules } from "../rules/versions.js";

export interface Published {
  record: Tournament;
  isInput: boolean;
}

function unreadable(): InputError {
  return new InputError("What was last published for this event is no Swiss record. See `swiss verify`.");
}

function read(rules: SwissRules, before: Tournament | undefined, document: Document): Published {
  const record = rules.decodeEntry(before, textOfDocument(document));
  if (record === undefined) throw unreadable();
  return { record, isInput: document.kind === "input" };
}

/** The latest input or amendment. Earlier rounds are taken as they were posted, since each update names the hash of what it follows. */
export async function lastPublished(writer: EventWriter, rules: SwissRules): Promise<Published | undefined> {
  if (rules.entriesStandAlone) {
    const document = await writer.lastRecord();
    return document && read(rules, undefined, document);
  }
  let [last, posted, rounds]: [Published | undefined, Document | undefined, number] = [undefined, undefined, 0];
  for (const document of await writer.documents()) {
    if (document.kind === "result") {
      posted = document;
      continue;
    }
    let before = last?.record;
    if (last?.isInput) {
      const pairing = posted
        ? readPairing(textOfDocument(posted))
        : rules.pair(last.record, (await writer.book.contract.wordOf(writer.opened.id, rounds)).value);
      if (pairing === undefined) throw unreadable();
      before = withRound(last.record, pairing);
    }
    last = read(rules, before, document);
    if (last.isInput) [posted, rounds] = [undefined, rounds + 1];
  }
  return last;
}
