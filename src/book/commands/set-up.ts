// A RoundBook and its oracle, for whichever format uses them.
import { proposing } from "../../chain/proposal.js";
import { getChainId, hasCode } from "../../chain/rpc.js";
import { Sender } from "../../chain/sender.js";
import { type Context, parseGasBudget, sender } from "../../command/context.js";
import { deployer } from "../../command/creations.js";
import { parseAmount } from "../../command/amount.js";
import { parseAddress } from "../../command/parse.js";
import { recordsElsewhere, writeRecord } from "../../command/record.js";
import type { Output } from "../../command/run.js";
import { table } from "../../command/table.js";
import { InputError } from "../../core/errors.js";
import { checkWritable } from "../../files/write.js";
import { describeOracle, fundIfAsked, fundOutput } from "../../randomness/commands/describe.js";
import { parseSourceOptions } from "../../randomness/commands/options.js";
import { parseBeaconOptions } from "../../randomness/drand/commands/options.js";
import { isAdapterOf } from "../../randomness/oracle.js";
import type { Terms } from "../../randomness/source.js";
import { attachBook, type Book } from "../contract.js";
import { deployBook } from "../operations/deploy.js";
import type { BookUser } from "./flags.js";
import { type BookRecord, bookRecordPath, readBookRecord } from "./record.js";

export async function bookRecordIfAny(context: Context): Promise<BookRecord | undefined> {
  return readBookRecord(await bookRecordPath(context), await getChainId(context.rpc));
}

export async function openSender(context: Context): Promise<Sender> {
  const { args, onProgress } = context;
  const options = { gasBudget: parseGasBudget(args), onProgress, ...(await parseBeaconOptions(args)) };
  return Sender.of(await sender(context), options);
}

export async function requireBook({ rpc }: Context, address: string): Promise<Book> {
  if (await hasCode(rpc, address)) return attachBook(rpc, address);
  throw new InputError(
    `The RoundBook ${address} is not on this chain. Check the network; a local node forgets it when it is restarted.`,
  );
}

/** The book that was set up last on this chain from this folder. */
export async function recordedBook(context: Context, deployWith: string): Promise<{ book: Book; terms: Terms }> {
  const record = await bookRecordIfAny(context);
  if (record === undefined)
    throw new InputError(
      `No RoundBook was set up on this chain from this folder. Run ${deployWith} first.${await recordsElsewhere(context, "book")}`,
    );
  return { book: await requireBook(context, record.book), terms: record.terms };
}

export async function deployBookAction(context: Context, { group, next }: BookUser): Promise<Output> {
  const { rpc, args } = context;
  const [options, funds] = [
    { ...parseSourceOptions(args), address: parseAddress(args, "address") },
    parseAmount(args, "fund", "ether"),
  ];
  const [file, [account, created, warnings]] = [await bookRecordPath(context), await deployer(context)];
  const before = await bookRecordIfAny(context);
  await checkWritable(file);
  const replaced = before && (await hasCode(rpc, before.book)) ? before.book : null;
  const warning = `This folder had set up the RoundBook ${replaced ?? ""} here already. New events use the newest set-up; the earlier one, and any funds that it holds, stay under "earlier" in ${file}.`;
  const { book, terms } = await deployBook(proposing(account, [], replaced === null ? [] : [warning]), options);
  const earlier = before ? [...before.earlier, { book: before.book, terms: before.terms }] : [];
  const creations = created.filter(({ address }) => address === book.address || isAdapterOf(terms, address));
  await writeRecord(file, {
    chainId: await getChainId(rpc),
    book: book.address,
    terms,
    earlier,
    creations: [...(before?.creations ?? []), ...creations],
  });
  await fundIfAsked(account, terms, funds);
  const oracle = await describeOracle(rpc, terms, { forAWord: true });
  return {
    note: warnings.join(" ") || undefined,
    json: () => ({ book: book.address, ...oracle.json, creations, replaced }),
    lines: () => [
      ...table([["RoundBook", book.address], ...oracle.rows]),
      `Next: ${oracle.needsFunds ? `${group} fund AMOUNT, and ` : ""}${next}`,
    ],
  };
}

export async function fundBookAction(context: Context, amount: string | undefined, user: BookUser): Promise<Output> {
  return fundOutput(context, amount, async () => (await recordedBook(context, user.deployWith)).terms);
}
