// The part of a plain format's command that needs a node.
import { getChainId } from "../../chain/rpc.js";
import type { Context } from "../../command/context.js";
import { saveEvidence } from "../../command/evidence.js";
import { parse, parseAddress, parseDuration } from "../../command/parse.js";
import { parseQuery } from "../../command/verifier.js";
import { InputError } from "../../core/errors.js";
import { formatEvidenceOf } from "../../core/evidence/file.js";
import type { Format } from "../../core/format.js";
import { parseRescue } from "../../randomness/chainlink/commands/options.js";
import type { Terms } from "../../randomness/source.js";
import { onBook } from "../checks/plain.js";
import { eventProtocol } from "../checks/protocol.js";
import type { Book, EventState } from "../contract.js";
import { drawOnChain, eventOfDraw, eventsOfFormat, type PlainDraw } from "../operations/plain.js";
import { plainOnBook } from "./flags.js";
import { checkCommand } from "./parse.js";
import { bookRecordIfAny, openSender, recordedBook, requireBook } from "./set-up.js";

export interface Drawn {
  format: Format;
  input: unknown;
  word: bigint;
  result: unknown;
  /** Where the word came from. */
  provenance: string;
  json: object;
  note?: string;
}

async function chooseBook(context: Context): Promise<{ book: Book; terms: Terms }> {
  const address = parseAddress(context.args, "address");
  if (address === undefined) return recordedBook(context, plainOnBook.deployWith);
  const [book, record] = [await requireBook(context, address), await bookRecordIfAny(context)];
  const known = record && [...record.earlier, record].findLast((each) => each.book === book.address);
  if (known) return { book, terms: known.terms };
  throw new InputError(`This folder has no terms for that RoundBook. Run \`book deploy --address ${address}\` first.`);
}

/** A draw that was committed under another version of its format ends under that one. */
function asBegun(
  events: readonly EventState[],
  draw: PlainDraw,
  text: string | undefined,
  formats: readonly Format[],
): PlainDraw {
  for (const format of formats) {
    if (format.name !== draw.format.name || format === draw.format) continue;
    try {
      const earlier = { ...draw, format, input: format.input.decode(text ?? draw.format.input.encode(draw.input)) };
      const event = eventOfDraw(events, earlier);
      if (event?.formatVersion === format.version && event.rounds > 0) return earlier;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return draw;
}

async function saveEvidenceOf(
  context: Context,
  format: Format,
  { address }: Book,
  event: number,
): Promise<string | undefined> {
  const { rpc, args } = context;
  if (args.evidence === undefined) return undefined;
  const protocol = eventProtocol(() => [onBook(format)]);
  const verified = await protocol.verify(rpc, { ...(await parseQuery(context, [])), address, event });
  const saved = await saveEvidence(args.evidence, verified, (evidence) => formatEvidenceOf(protocol, evidence));
  const { verdict, reason, scope } = verified.report;
  return `${saved ?? ""} ${verdict.toUpperCase()}: ${reason ?? `${scope}.`}`;
}

/** `text` is the file that the format itself read the input from, if it did. */
export async function drawCommitted(
  context: Context,
  wanted: PlainDraw,
  text: string | undefined,
  formats: readonly Format[],
): Promise<Drawn> {
  const { rpc, args } = context;
  const options = {
    title: parse(args, "title", "some text", (title) => (title === "" ? undefined : title)),
    waitSeconds: parseDuration(args, "wait"),
    rescue: args.proof === undefined ? undefined : await parseRescue(context, args.proof),
  };
  const [{ book, terms }, sender] = [await chooseBook(context), await openSender(context)];
  const draw = asBegun(
    await eventsOfFormat(sender, book, wanted.format.name),
    { ...wanted, ...options },
    text,
    formats,
  );
  const { event, word, result, resumed } = await drawOnChain(sender, book, terms, draw);
  const chainId = await getChainId(rpc);
  const notes = [
    resumed ? `This input had been committed before, so this is the result of event ${event}.` : undefined,
    await saveEvidenceOf(context, draw.format, book, event),
  ].filter((note) => note !== undefined);
  return {
    ...{ ...draw, word, result },
    provenance: `It is event ${event}, and its word ${word} came from chain ${chainId}. Check it: ${checkCommand(book.address, event)}`,
    json: { proven: true, chainId, book: book.address, event, resumed },
    note: notes.length === 0 ? undefined : notes.join(" "),
  };
}
