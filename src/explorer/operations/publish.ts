import type { OnProgress } from "../../core/progress.js";
import type { ContractSource } from "../files/source.js";

export interface Outcome {
  /** `already` if the explorer had a source for the address. */
  status: "published" | "already" | "failed";
  /** The contract's page. */
  url?: string;
  /** Why it failed. */
  reason?: string;
}

/** A service that shows sources. Only a Hardhat task has any. */
export interface Explorer {
  name: string;
  /** `force` submits even what it shows already. A refusal is an outcome, and is not thrown. */
  publish(source: ContractSource, force: boolean): Promise<Outcome>;
}

export interface Publication extends Outcome {
  explorer: string;
  name: string;
  address: string;
}

/** One at a time, since explorers limit their rates. A failure stops nothing else. */
export async function publishAll(
  explorers: readonly Explorer[],
  sources: readonly ContractSource[],
  { force = false, onProgress }: { force?: boolean; onProgress: OnProgress },
): Promise<Publication[]> {
  const publications: Publication[] = [];
  for (const explorer of explorers)
    for (const [done, source] of sources.entries()) {
      onProgress({ stage: `Publishing on ${explorer.name}`, done, total: sources.length });
      const { name, address } = source;
      publications.push({ explorer: explorer.name, name, address, ...(await explorer.publish(source, force)) });
    }
  return publications;
}
