// Genuine code is not enough. Other creation code can leave any storage under it, and any logs at its address.
import { BeyondScope, type Checklist, type Claim, type Finding, Missing } from "../../core/checks.js";
import type { Problem } from "../../core/errors.js";
import { at } from "../../core/list.js";
import type { Caution, Findings } from "../../core/report.js";
import type { Contract, Creation } from "./contract.js";

declare module "../../core/report.js" {
  interface Report {
    /** How each contract of known code came to its address. */
    creations: CreationReport[];
  }
}

/** How one contract came to its address. */
export interface CreationReport {
  contract: string;
  address: string;
  /** `other` if it was found, and cannot be shown to be drawproof's creation code. */
  status: "genuine" | "other" | "not checked";
  /** Null if it is not known. A contract whose address proves its creation has no hash, and a block only if its code names one. */
  blockNumber: number | null;
  transactionHash: string | null;
}

const CREATION: Claim = { name: "creation", claim: "Nothing was planted when it was created" };

const OTHER_CREATION: Problem = {
  code: "other-creation",
  advice: "Do not rely on this result. Ask whoever deployed the contracts how they did.",
};

const NOT_SHOWN: Problem = {
  code: "not-shown",
  advice: "Give the hashes of the creating transactions, which the deployer has, or use an archive node.",
};

const UNPROVED: Problem = {
  code: "unproved",
  advice: "Give the hashes of the creating transactions, which the deployer has, or use an archive node.",
  hint: "With --rpc, give --creation the creating transaction's hash, which the deployer has, or use an archive node.",
};

const UNCHECKED: Caution = {
  code: "creation-not-checked",
  title: "CREATION NOT CHECKED",
  detail: "a deployer can plant storage or logs under genuine code, and so choose a result.",
};

const HOW_TO_CHECK =
  "with --rpc, give --creation the creating transaction's hash, from the deployment's record or a new evidence file, or use an archive node";

function namesOf(reports: readonly CreationReport[]): string {
  return new Intl.ListFormat("en-GB").format(reports.map(({ contract }) => `the ${contract}`));
}

/** What a scope has to say, if anything. */
export function uncheckedCreations(reports: readonly CreationReport[]): string | undefined {
  const unchecked = reports.filter(({ status }) => status === "not checked");
  return unchecked.length === 0 ? undefined : `CREATION NOT CHECKED of ${namesOf(unchecked)}: ${HOW_TO_CHECK}`;
}

/** What is wrong with it, to follow the contract's name. */
function faultOf({ genuine, deployedIn, firstLogIn = Infinity }: Contract, creation?: Creation): string | undefined {
  const createdIn = creation?.blockNumber ?? deployedIn ?? 0;
  if (firstLogIn < createdIn) return `has a log in block ${firstLogIn}, before its creation in block ${createdIn}`;
  if (creation === undefined) return undefined;
  if (creation.transactionHash === null)
    return `was not created by a transaction that shows its creation code: block ${createdIn} has none`;
  if (creation.codeHash !== `0x${genuine.hash}`)
    return `was created by other creation code than drawproof's, in transaction ${creation.transactionHash}`;
  if (createdIn !== (deployedIn ?? createdIn))
    return `was created in block ${createdIn}, and its code says ${deployedIn ?? ""}`;
  return undefined;
}

function describeProofs(reports: readonly CreationReport[]): string {
  const byAddress = reports.filter(({ transactionHash }) => transactionHash === null);
  const others = reports.filter(({ transactionHash }) => transactionHash !== null);
  const blocks = [...new Set(others.map(({ blockNumber }) => blockNumber ?? 0))].sort((a, b) => a - b);
  const when = blocks.length === 1 ? `block ${blocks[0] ?? ""}` : `blocks ${blocks[0] ?? ""} to ${blocks.at(-1) ?? ""}`;
  const shows = byAddress.length === 1 ? "its address shows" : "their addresses show";
  return [
    ...(byAddress.length > 0 ? [`Drawproof's own creation code made ${namesOf(byAddress)}, as ${shows}.`] : []),
    ...(others.length > 0
      ? [`Drawproof's own creation code made ${namesOf(others)}, in ${when}, before any log.`]
      : []),
  ].join(" ");
}

/** An honest studio's own factory looks the same as a cheat's, so no creation is a mismatch by itself. */
function summarise(contracts: readonly Contract[], reports: readonly CreationReport[], fault?: string): Finding {
  if (fault !== undefined)
    throw new Missing(`${fault}. Whoever deployed it could have planted storage or logs.`, OTHER_CREATION);
  // Of all its contracts, or a cheat would plant the code of an older build beside a proved one.
  const needsProof = contracts.some((contract) => contract.needsProof);
  const unproved = reports.filter(
    ({ status }, index) => needsProof && status === "not checked" && !at(contracts, index).isStateless,
  );
  if (unproved.length > 0)
    throw new Missing(
      `Neither the address nor this source shows the creation of ${namesOf(unproved)}, in which storage or logs could have been planted.`,
      UNPROVED,
    );
  const unchecked = reports.filter(({ status }) => status === "not checked");
  if (unchecked.length > 0)
    throw new BeyondScope(
      `This source does not show the creation of ${namesOf(unchecked)}, in which storage or logs could have been planted.`,
      NOT_SHOWN,
    );
  return { detail: describeProofs(reports) };
}

/** `creations` are left out by evidence of versions 1 to 4. */
export function checkCreations(
  list: Checklist,
  contracts: readonly Contract[],
  creations: readonly Creation[] = [],
): Findings & { creations: CreationReport[] } {
  const faults: string[] = [];
  const reports = contracts.map((contract): CreationReport => {
    const { name, address, isProvedByAddress, deployedIn } = contract;
    const creation = isProvedByAddress ? undefined : creations.find((each) => each.address === address);
    const fault = faultOf(contract, creation);
    if (fault !== undefined) faults.push(`The ${name} at ${address} ${fault}`);
    const status = fault !== undefined ? "other" : creation || isProvedByAddress ? "genuine" : "not checked";
    const { blockNumber = (isProvedByAddress ? deployedIn : undefined) ?? null, transactionHash = null } =
      creation ?? {};
    return { contract: name, address, status, blockNumber, transactionHash };
  });
  if (reports.length > 0) list.run(CREATION, () => summarise(contracts, reports, faults[0]));
  const unchecked = uncheckedCreations(reports);
  return {
    creations: reports,
    groundwork: [CREATION.name],
    ...(unchecked && { scope: [unchecked], cautions: [UNCHECKED] }),
  };
}
