// Apart from protocols.ts, so that the page can load it alone.
import { onBook } from "../book/checks/plain.js";
import { eventProtocol } from "../book/checks/protocol.js";
import { queueOnBook } from "../queue/checks/on-book.js";
import { SWISS_ON_BOOK } from "../swiss/checks/check.js";
import { FORMATS } from "./formats.js";

/** An event in a RoundBook, of any format. */
export const anyEvent = eventProtocol(() => [...SWISS_ON_BOOK, queueOnBook, ...FORMATS.map(onBook)]);
