// The steps of an event that need a node.
import { checkCommand, parseEvent } from "../../book/commands/parse.js";
import { bookRecordIfAny, openSender, recordedBook, requireBook } from "../../book/commands/set-up.js";
import { termsOfLastRound } from "../../book/operations/terms.js";
import { countEvents, EventWriter, registerEvent } from "../../book/operations/writer.js";
import { getChainId } from "../../chain/rpc.js";
import { Sender } from "../../chain/sender.js";
import type { Context } from "../../command/context.js";
import { parseAddress, parseDuration, required } from "../../command/parse.js";
import type { Output } from "../../command/run.js";
import { counted, withCommas } from "../../core/counts.js";
import { InputError, UnavailableError } from "../../core/errors.js";
import { quoted } from "../../files/terminal.js";
import { writeWhole } from "../../files/write.js";
import { parseRescue } from "../../randomness/chainlink/commands/options.js";
import { swissProtocol } from "../checks/protocol.js";
import { type EventFile, eventFileOf, formatEventFile } from "../files/event-file.js";
import { type PairedRound, pairOnChain, publishOnChain } from "../operations/on-chain.js";
import { SWISS_FORMAT } from "../rules/record.js";
import { refuseToReplace } from "./create.js";
import { swissOnBook } from "./flags.js";
import { changeEvent, readEvent } from "./source.js";

type Placement = NonNullable<EventFile["chain"]>;

async function checkChain({ rpc }: Context, { chainId }: Placement): Promise<void> {
  const found = await getChainId(rpc);
  if (found !== chainId) throw new InputError(`The event is on chain ${chainId}, and the node is on chain ${found}.`);
}

export async function placementOf(context: Context, { chain }: EventFile): Promise<Placement & { event: number }> {
  if (chain?.event == null) throw new InputError("This event is not on a chain. `swiss register` puts it there.");
  await checkChain(context, chain);
  return { ...chain, event: chain.event };
}

async function openWriter(context: Context, file: EventFile): Promise<EventWriter> {
  const place = await placementOf(context, file);
  const record = await bookRecordIfAny(context);
  // `swiss deploy --address` changes the terms of the rounds to come.
  const terms = record?.book.toLowerCase() === place.book.toLowerCase() ? record.terms : place.terms;
  return EventWriter.open(await openSender(context), await requireBook(context, place.book), place.event, terms);
}

function gasOf({ sent }: Sender): number {
  return sent.reduce((sum, { gasUsed }) => sum + gasUsed, 0);
}

export async function registerAction(context: Context, path = ""): Promise<Output> {
  let file = await readEvent(path);
  if (file.pending)
    throw new InputError(`Round ${file.pending.round} is committed to drand, and binds. Run \`swiss pair\` first.`);
  const from = await openSender(context);
  if (file.chain === null) {
    const { book, terms } = await recordedBook(context, swissOnBook.deployWith);
    const place = {
      chainId: await getChainId(context.rpc),
      book: book.address,
      event: null,
      eventsBefore: await countEvents(from, book),
      terms,
    };
    // Noted first, so that an interruption cannot lead to a second registration.
    [, file] = await changeEvent(path, (latest) => ({ ...latest, chain: latest.chain ?? place }));
  }
  const place = file.chain as Placement;
  await checkChain(context, place);
  const registration = {
    format: SWISS_FORMAT,
    version: file.rules,
    title: file.tournament.terms.title,
    eventsBefore: place.eventsBefore,
  };
  const event = place.event ?? (await registerEvent(from, await requireBook(context, place.book), registration));
  await changeEvent(path, (latest) => ({ ...latest, chain: { ...place, event } }));
  const { length } = file.tournament.rounds;
  return {
    json: () => ({ chainId: place.chainId, book: place.book, event, gas: gasOf(from) }),
    lines: () => [
      `It is event ${event} of the RoundBook ${place.book}, on chain ${place.chainId}.`,
      ...(length > 0 && place.event === null
        ? [`The verdict will say that nothing proves its first ${counted(length, "round")}.`]
        : []),
      `Tell the players now. They check it with: ${checkCommand(place.book, event)}`,
      `Next: swiss pair ${path}`,
    ],
  };
}

export async function pairCommitted(
  context: Context,
  file: EventFile,
  beforeCommit: () => void,
): Promise<PairedRound & { gas: Record<"commit" | "post", number> }> {
  const waitSeconds = parseDuration(context.args, "wait");
  const writer = await openWriter(context, file);
  const round = await pairOnChain(writer, file.tournament, { waitSeconds, beforeCommit });
  const sum = (purpose: "publish" | "post"): number =>
    writer.sender.gasUsed(purpose).reduce((total, gas) => total + gas, 0);
  return { ...round, gas: { commit: sum("publish"), post: sum("post") } };
}

export async function publishAction(context: Context, path = ""): Promise<Output> {
  const file = await readEvent(path);
  const writer = await openWriter(context, file);
  const published = await publishOnChain(writer, file.tournament);
  const gas = gasOf(writer.sender);
  return {
    json: () => ({ published, gas }),
    lines: () => [
      published
        ? `Published the results and amendments, for ${withCommas(gas)} gas.`
        : "The chain has everything already.",
    ],
  };
}

export async function rescueAction(context: Context, path = ""): Promise<Output> {
  const options = await parseRescue(context, required("proof", context.args.proof));
  const writer = await openWriter(context, await readEvent(path));
  await writer.rescue(options);
  const delivered = writer.sender.sent.length > 0;
  return {
    json: () => ({ delivered }),
    lines: () => [delivered ? `The word is delivered. Next: swiss pair ${path}` : "No word is awaited."],
  };
}

export async function restoreAction(context: Context, path = ""): Promise<Output> {
  const { rpc, args, onProgress } = context;
  refuseToReplace(path);
  const event = required("event", parseEvent(args));
  const book = await requireBook(
    context,
    required("address", parseAddress(args, "address") ?? (await bookRecordIfAny(context))?.book),
  );
  const { report } = await swissProtocol.verify(rpc, { address: book.address, event, onProgress });
  if (report.event && report.event.format !== SWISS_FORMAT)
    throw new UnavailableError(`The event cannot be read. It is of the format ${quoted(report.event.format)}.`);
  if (!report.event?.swiss) throw new UnavailableError(`The event cannot be read. ${report.reason ?? ""}`);
  const { swiss, formatVersion: rules } = report.event;
  const { tournament } = swiss;
  const terms = (await termsOfLastRound(book, event)) ?? (await recordedBook(context, swissOnBook.deployWith)).terms;
  const pairings = swiss.pairings.map(({ system, ...noted }) => ({
    ...noted,
    proven: true,
    system,
  }));
  const chain = { chainId: await getChainId(rpc), book: book.address, event, eventsBefore: 0, terms };
  await writeWhole(path, formatEventFile(eventFileOf(tournament, { rules, chain, pairings })));
  return {
    json: () => ({ file: path, verdict: report.verdict, rounds: tournament.rounds.length }),
    lines: () => [
      `Wrote ${path}: ${counted(tournament.players.length, "player")} and ${counted(tournament.rounds.length, "round")}. It lacks what was never published: later results, and any deviations, volatilities and FIDE data that the roster had.`,
      `${report.verdict.toUpperCase()}: ${report.reason ?? report.scope}`,
    ],
  };
}
