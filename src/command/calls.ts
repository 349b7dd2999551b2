// The calls that an operation wrote down, as plain calldata or as files for Safe's Transaction Builder.
import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import path from "node:path";
import { Interface, type InterfaceAbi, type ParamType } from "ethers";
import type { DraftingAccount } from "../chain/draft.js";
import { currencyOf, formatAmount } from "../chain/money.js";
import { nameOfChain } from "../chain/networks.js";
import { field, getChainId } from "../chain/rpc.js";
import { safeBatches } from "../chain/safe-batch.js";
import { counted } from "../core/counts.js";
import { InputError } from "../core/errors.js";
import { jsonIfAny } from "../core/json.js";
import { MAX_FILE_BYTES } from "../files/limits.js";
import { readText } from "../files/text.js";
import { writeWhole } from "../files/write.js";
import { type Context, parseGasBudget } from "./context.js";
import type { Output } from "./run.js";
import { table } from "./table.js";

/** Lists are long, and may hold users' text. So they are counted, and only one of numbers shows its ends. */
function describeValue(type: ParamType, value: unknown): string {
  if (type.isArray()) {
    const items = value as unknown[];
    const ends = typeof items[0] === "bigint" ? `: ${[...new Set([items[0], items.at(-1)])].join(" … ")}` : "";
    return `[${counted(items.length, "item")}${ends}]`;
  }
  return type.isTuple() ? describeValues(type.components, value as unknown[]) : String(value);
}

function describeValues(types: readonly ParamType[], values: readonly unknown[]): string {
  return `(${types.map((type, index) => `${type.name}: ${describeValue(type, values[index])}`).join(", ")})`;
}

function describeCall(abis: readonly Interface[], data: string): string {
  const call = abis.map((abi) => abi.parseTransaction({ data })).find((parsed) => parsed !== null);
  return call ? `${call.name}${describeValues(call.fragment.inputs, call.args)}` : data.slice(0, 10);
}

/** So that a slip of the hand cannot replace a roster or a record. */
export async function checkMayWriteBatch(file: string): Promise<void> {
  if (!file.toLowerCase().endsWith(".json"))
    throw new InputError("The file of --safe-batch must end in .json, or the Transaction Builder does not take it.");
  if (!existsSync(file)) return;
  const meta = field(jsonIfAny(await readText(file, MAX_FILE_BYTES)), "meta");
  if (field(meta, "createdFromSafeAddress") === undefined)
    throw new InputError(`${file} is there already, and is no Safe's batch. Choose another name.`);
}

/** Several are named by their place and their number, so that one of an earlier run cannot pass for one of these. */
async function writeBatches(context: Context, account: DraftingAccount, file: string): Promise<string[]> {
  const { dir, base, name, ext } = path.parse(file);
  const batches = await safeBatches(account, { name, gasBudget: parseGasBudget(context.args) });
  const files = batches.map((_, index) =>
    batches.length === 1 ? file : path.join(dir, `${name}.${index + 1}-of-${batches.length}${ext}`),
  );
  for (const each of files) await checkMayWriteBatch(each);
  const stale = (await readdir(dir || ".").catch(() => [])).filter(
    (each) => each.replace(/\.\d+-of-\d+(?=\.\w+$)/, "") === base && !files.some((own) => path.basename(own) === each),
  );
  if (stale.length > 0) account.draft.notes.push(`Do not import what an earlier run left: ${stale.join(", ")}.`);
  for (const [index, each] of files.entries()) await writeWhole(each, `${JSON.stringify(batches[index], null, 2)}\n`);
  return files;
}

function whatToDo(files: readonly string[]): string[] {
  if (files.length === 0) return [];
  if (files.length === 1)
    return [`Next: import ${files.join()} into the Safe's Transaction Builder, sign it and execute it.`];
  return ["Next: import each into the Safe's Transaction Builder, and execute them in order:", ...files];
}

/** `abis` are those of the contracts that may have been called. */
export async function callsOutput(
  context: Context,
  account: DraftingAccount,
  abis: readonly InterfaceAbi[],
): Promise<Output> {
  const { rpc, args } = context;
  const { address: from, draft } = account;
  const [chainId, currency] = [await getChainId(rpc), await currencyOf(rpc)];
  const interfaces = abis.map((abi) => new Interface(abi));
  const calls = draft.calls.map((call) => ({ ...call, description: describeCall(interfaces, call.data) }));
  const files = args.safeBatch === undefined ? [] : await writeBatches(context, account, args.safeBatch);
  const listed = calls.flatMap(({ description, to, value, data }, index) => [
    `${index + 1}. ${description}`,
    ...table([
      ["", "To", to],
      ...(value > 0n || args.calldata
        ? [["", "Value", `${value} wei${value > 0n ? ` (${formatAmount(value, currency)})` : ""}`]]
        : []),
      ...(args.calldata ? [["", "Data", data]] : []),
    ]),
  ]);
  return {
    json: () => ({ chainId, from, calls, batches: files, notes: draft.notes }),
    lines: () =>
      calls.length === 0
        ? ["Nothing has to be sent, so no call was written.", ...draft.notes]
        : [
            `${counted(calls.length, "call")} for ${from} to make on ${nameOfChain(chainId)}. None was sent.`,
            ...["", ...listed, ""],
            ...draft.notes,
            ...whatToDo(files),
          ],
  };
}
