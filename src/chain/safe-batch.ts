// The file that Safe's Transaction Builder imports.
import { id } from "ethers";
import { readBudget } from "./budget.js";
import { budgetInWallet, type DraftingAccount, inBatches } from "./draft.js";
import { getChainId } from "./rpc.js";

/** One transaction of a Safe. Save it as JSON, and drop it into the Transaction Builder. */
export interface SafeBatch {
  version: "1.0";
  chainId: string;
  /** In Unix milliseconds. */
  createdAt: number;
  meta: { name: string; description: string; createdFromSafeAddress: string; checksum?: string };
  /** `value` is wei, in decimal. */
  transactions: { to: string; value: string; data: string }[];
}

/** The Builder's own form of a value: an object is the list of its keys in order, and then each value with a comma. */
function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const fields = Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1));
  return `{${JSON.stringify(fields.map(([key]) => key))}${fields.map(([, each]) => `${canonical(each)},`).join("")}}`;
}

/** Without it the Builder warns that the file was changed. It leaves out the name, which its user may edit. */
export function withChecksum(batch: SafeBatch): SafeBatch {
  const checksum = id(canonical({ ...batch, meta: { ...batch.meta, name: null } }));
  return { ...batch, meta: { ...batch.meta, checksum } };
}

/** An account's drafted calls as batches, each of which fits one transaction. They are to be executed in order. */
export async function safeBatches(
  { rpc, address, draft }: DraftingAccount,
  { name = "drawproof", gasBudget }: { name?: string; gasBudget?: number } = {},
): Promise<SafeBatch[]> {
  const batches = inBatches(draft.calls, budgetInWallet(await readBudget(rpc, gasBudget)));
  const chainId = String(await getChainId(rpc));
  return batches.map((calls, index) => {
    const description = `Batch ${index + 1} of ${batches.length}, written by drawproof.`;
    return withChecksum({
      version: "1.0",
      chainId,
      createdAt: Date.now(),
      meta: {
        name: batches.length === 1 ? name : `${name}, ${index + 1} of ${batches.length}`,
        description,
        createdFromSafeAddress: address,
      },
      transactions: calls.map(({ to, value, data }) => ({ to, value: String(value), data })),
    });
  });
}
