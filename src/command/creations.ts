// The transactions that created a deployment's contracts, from `deploy` to `verify`.
import { readdir } from "node:fs/promises";
import path from "node:path";
import type { CreationHint } from "../chain/creation/find.js";
import { getChainId } from "../chain/rpc.js";
import type { Account, Created } from "../chain/send.js";
import { DrawproofError } from "../core/errors.js";
import { type Context, recordsFolder, sender } from "./context.js";
import { parse } from "./parse.js";
import { readRecordAs, recordSchema } from "./record.js";

const MAX_HASHES = 16;

/**
 * The account, which asks before it deploys on a public network, and two lists that fill as it works: the contracts
 * that it deploys, and the warnings that nobody was shown beforehand.
 */
export async function deployer(context: Context): Promise<[Account, Created[], string[]]> {
  const [created, warnings]: [Created[], string[]] = [[], []];
  const account = await sender(context);
  account.onCreated = (contract) => created.push(contract);
  account.approve = async (proposal) => {
    const { approve } = await import("./approve.js");
    if (!(await approve(context, account.address, proposal))) warnings.push(...proposal.warnings);
  };
  return [account, created, warnings];
}

/** A record that cannot be read, or a node that is down, costs only the hints. */
function ignoreExplained(error: unknown): undefined {
  if (!(error instanceof DrawproofError)) throw error;
}

async function recordedCreations(context: Context): Promise<Created[]> {
  const folder = recordsFolder(context);
  const names = await readdir(folder).catch(() => []);
  const chainId = names.length === 0 ? undefined : await getChainId(context.rpc).catch(ignoreExplained);
  const records = names
    .filter((name) => name.endsWith(`-${String(chainId)}.json`))
    .map((name) => readRecordAs(recordSchema, path.join(folder, name)).catch(ignoreExplained));
  return (await Promise.all(records)).flatMap((record) => record?.creations ?? []);
}

export function parseCreations({ args }: Pick<Context, "args">): CreationHint[] {
  const expected = `up to ${MAX_HASHES} transactions' hashes, each 0x and 64 hex digits, with commas between`;
  const hashes = parse(args, "creation", expected, (text) => {
    const parts = text.split(/[\s,]+/).filter((part) => part !== "");
    const isValid =
      parts.length > 0 && parts.length <= MAX_HASHES && parts.every((part) => /^0x[0-9a-f]{64}$/i.test(part));
    return isValid ? parts : undefined;
  });
  return (hashes ?? []).map((transactionHash) => ({ transactionHash }));
}

/** Those of `--creation`, and of what was deployed on the node's chain from this folder. */
export async function creationHints(context: Context): Promise<CreationHint[]> {
  return [...parseCreations(context), ...(await recordedCreations(context))];
}
