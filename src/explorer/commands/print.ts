import { table } from "../../command/table.js";
import { counted } from "../../core/counts.js";
import type { Publication } from "../operations/publish.js";
import type { DeploymentSources } from "../operations/sources.js";

const STATUSES = { published: "published", already: "was there already", failed: "FAILED" };

export function sourceLines({ contracts, others }: DeploymentSources, out: string | undefined): string[] {
  const notes = [
    ...contracts.flatMap(({ name, address, problem, match, release }) => [
      ...(problem ? [`The constructor arguments of the ${name} at ${address} are unknown. ${problem}`] : []),
      ...(match === "partial"
        ? [`The ${name} at ${address} has other metadata than build ${release}, so it will be a partial match.`]
        : []),
    ]),
    ...others.map(({ address, role }) => `Not drawproof's code, so left out: ${role}, at ${address}.`),
  ];
  const written = `${out ?? ""} has a folder for each. Give an explorer its input.json and arguments.txt; contract.json has the rest.`;
  return [
    ...table([
      ["Contract", "Address", "Build", "Compiler"],
      ...contracts.map(({ name, address, release, compilerVersion }) => [name, address, release, compilerVersion]),
    ]),
    ...(notes.length > 0 ? ["", ...notes] : []),
    ...(out === undefined ? [] : ["", written]),
  ];
}

/** A wrong key fails every contract in the same words, which are given once. */
export function publicationLines(publications: readonly Publication[]): string[] {
  const failed = publications.filter(({ status }) => status === "failed");
  const reasons = new Set(failed.map(({ explorer, reason = "" }) => `${explorer}: ${reason}`));
  const again = `${counted(failed.length, "submission")} failed. Running this again skips what is published.`;
  return [
    "",
    ...table(publications.map(({ explorer, name, status, url = "" }) => [explorer, name, STATUSES[status], url])),
    ...(failed.length > 0 ? ["", ...reasons, again] : []),
  ];
}
