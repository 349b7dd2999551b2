// What `deploy` costs, from receipts.
import * as z from "zod/mini";
import { readBanks } from "../../src/battles/files/banks.js";
import { deploy } from "../../src/battles/operations/with-draw.js";
import { askFor, quantity } from "../../src/chain/rpc.js";
import type { Account } from "../../src/chain/send.js";
import { withCommas } from "../../src/core/counts.js";
import { sum } from "../../src/core/list.js";
import { deployLocalOracle } from "../../src/randomness/chainlink/operations/local.js";
import { withoutEstimates } from "../support/no-estimates.js";
import { markdownTable } from "./gas-report.js";
import { onFreshChain } from "./measure.js";

type Options = Parameters<typeof deploy>[1];

const receiptShape = z.object({ gasUsed: quantity });

/** The gas of each transaction. */
async function gasToDeploy(account: Account, options: Options): Promise<number[]> {
  const hashes: string[] = [];
  await deploy({ ...account, onBroadcast: ({ hash }) => hashes.push(hash) }, options);
  const receipts = hashes.map((hash) => askFor(receiptShape, account.rpc, "eth_getTransactionReceipt", hash));
  return (await Promise.all(receipts)).map(({ gasUsed }) => gasUsed);
}

/** On a public chain the coordinator is there already, so it is not counted. */
async function measureDeployments(account: Account): Promise<Record<string, number[]>> {
  const { coordinator, keyHash } = await deployLocalOracle(account);
  const [oracle, battles] = [{ coordinator, keyHash }, { banks: await readBanks() }];
  return {
    "With Chainlink": await gasToDeploy(account, { oracle }),
    "With drand, and a new adapter": await gasToDeploy(account, { source: "drand" }),
    "With Chainlink, and battles": await gasToDeploy(account, { oracle, battles }),
  };
}

export async function deploymentsTable(): Promise<string> {
  const measure = (account: Account): Promise<Record<string, number[]>> =>
    measureDeployments(withoutEstimates(account));
  const osaka = await onFreshChain("deployments", measure);
  const amsterdam = await onFreshChain("deployments, Amsterdam", measure, "amsterdam");
  const cells = (gas: number[] = []): string[] => [withCommas(sum(gas)), withCommas(Math.max(...gas))];
  return markdownTable(
    ["Gas to deploy", "Osaka", "Largest transaction", "Amsterdam", "Largest transaction"],
    Object.keys(osaka).map((name) => [name, ...cells(osaka[name]), ...cells(amsterdam[name])]),
  );
}
