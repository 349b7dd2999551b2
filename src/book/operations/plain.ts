// A plain format's draw: an event of one round. The chain says where it stands, so it can be interrupted and run again.
import { utf8ToBytes } from "@noble/hashes/utils.js";
import type { Sender } from "../../chain/sender.js";
import { rehearse } from "../../commitment/rehearse.js";
import { InputError, UnknownVersionError } from "../../core/errors.js";
import type { Format } from "../../core/format.js";
import { hashBytes } from "../../core/words.js";
import { quoted } from "../../files/terminal.js";
import { oracle } from "../../randomness/oracle.js";
import type { Rescue, Terms } from "../../randomness/source.js";
import { textOfDocument } from "../checks/entries.js";
import { type Book, type EventState, formatTag, MAX_DOCUMENT_BYTES, readEventState, textOf } from "../contract.js";
import { countEvents, EventWriter, registerEvent } from "./writer.js";

/** Leaves room for the fingerprint in the 128 bytes that a RoundBook takes. */
const MAX_TITLE_BYTES = 100;

/** One draw of a plain format. */
export interface PlainDraw<Input = unknown, Result = unknown> {
  format: Format<Input, Result>;
  input: Input;
  /** A finished draw's input is drawn anew only under another title, and players then see both events. */
  title?: string;
  /** How long to wait for the oracle. */
  waitSeconds?: number;
  /** For a word that the oracle showed and was not paid for. */
  rescue?: Rescue;
}

/** A draw whose result is posted. */
export interface PostedDraw<Result = unknown> {
  event: number;
  word: bigint;
  result: Result;
  /** Whether its input had been committed before. */
  resumed: boolean;
}

function fingerprintOf({ format, input }: PlainDraw): string {
  return `(input ${hashBytes(utf8ToBytes(format.input.encode(input))).slice(2, 18)})`;
}

/** The fingerprint lets a later run find the event from the book's state alone, whatever has become of the local files. */
function titleOf(draw: PlainDraw): string {
  return `${draw.title ?? ""} ${fingerprintOf(draw)}`.trimStart();
}

/** The account's events of every version of a format, oldest first. */
export async function eventsOfFormat(sender: Sender, book: Book, name: string): Promise<EventState[]> {
  const events = [];
  for (const id of await book.contract.eventsOf(sender.account.address, 0, await countEvents(sender, book)))
    events.push(await readEventState(book, Number(id)));
  return events.filter(({ format }) => format === formatTag(name));
}

/** The event in which this draw was begun, if it was. */
export function eventOfDraw(events: readonly EventState[], draw: PlainDraw): EventState | undefined {
  const [title, fingerprint] = [titleOf(draw), fingerprintOf(draw)];
  const ofInput = events.filter((event) => textOf(event.title).endsWith(fingerprint));
  const named = ofInput.filter((event) => textOf(event.title) === title);
  const committed = ofInput.filter(({ rounds }) => rounds > 0);
  return (
    named.find(({ rounds }) => rounds > 0) ??
    // A word that has been asked for is never walked away from.
    committed.find(({ posted }) => !posted) ??
    (draw.title === undefined ? committed.at(-1) : undefined) ??
    named.find(({ formatVersion }) => formatVersion === draw.format.version)
  );
}

async function findOrRegister(sender: Sender, book: Book, terms: Terms, draw: PlainDraw): Promise<number> {
  const { name, version } = draw.format;
  const events = await eventsOfFormat(sender, book, name);
  const begun = eventOfDraw(events, draw);
  if (begun) return begun.id;
  const namesake = events.find(
    ({ title, rounds }) => rounds > 0 && textOf(title).replace(/ \(input \w+\)$/, "") === draw.title,
  );
  if (namesake)
    throw new InputError(
      `Event ${namesake.id} is called ${quoted(draw.title ?? "")}, and has another input. Give that input, or another title.`,
    );
  await oracle.checkAnswerable(book.rpc, terms, "Nothing was committed", "book");
  const eventsBefore = await countEvents(sender, book);
  const id = await registerEvent(sender, book, { format: name, version, title: titleOf(draw), eventsBefore });
  // Two runs side by side must both go on with the first event, where the book refuses the second commitment.
  return eventOfDraw(await eventsOfFormat(sender, book, name), draw)?.id ?? id;
}

/**
 * Registers an event, commits the input, waits for the word and posts the result. With an input that the account has
 * committed in this book before, it completes that event or gives its result again, and asks for no second word.
 */
export async function drawOnChain<Input, Result>(
  sender: Sender,
  book: Book,
  terms: Terms,
  draw: PlainDraw<Input, Result>,
): Promise<PostedDraw<Result>> {
  const { format, waitSeconds, rescue } = draw;
  if (utf8ToBytes(draw.title ?? "").length > MAX_TITLE_BYTES)
    throw new InputError(`The title is too long. Use ${MAX_TITLE_BYTES} bytes at most.`);
  const text = rehearse(format, draw.input, "Nothing was sent", MAX_DOCUMENT_BYTES);
  const event = await findOrRegister(sender, book, terms, draw);
  const writer = await EventWriter.open(sender, book, event, terms, "book");
  const { formatVersion, rounds, posted } = writer.opened;
  if (formatVersion !== format.version) throw otherVersion(writer.opened, format);
  if (rounds === 0) await writer.commit(utf8ToBytes(text));
  else {
    const committed = await writer.lastRecord();
    if (rounds > 1 || committed?.kind !== "input" || textOfDocument(committed) !== text)
      throw new InputError(
        `Event ${event} has entries that are not this draw's. See \`drawproof verify --event ${event}\`.`,
      );
    if (rescue) await writer.rescue(rescue);
  }
  const word = await writer.awaitWord(waitSeconds);
  const result = format.compute(format.input.decode(text), word);
  if (!posted) await writer.post(utf8ToBytes(format.result.encode(result)));
  return { event, word, result, resumed: rounds > 0 };
}

function otherVersion({ id, formatVersion }: EventState, { name, version }: Format): InputError {
  const sentence = `This input is committed in event ${id}, under version ${formatVersion} of the format "${name}".`;
  return formatVersion > version ? new UnknownVersionError(sentence) : new InputError(`${sentence} Use that version.`);
}
