import { startAnvil } from "../../src/chain/anvil.js";
import { type Account, firstAccount } from "../../src/chain/send.js";
import type { Hardfork } from "../support/ethereumjs/machine.js";
import { startEthereumJs } from "../support/ethereumjs/node.js";
import { withoutEstimates } from "../support/no-estimates.js";
import { type Case, CASES, type Day, nameOf, plainOf } from "./cases.js";
import { deployFirstBuild } from "./first-build.js";
import { measureDay, measureGameDay } from "./ours.js";
import { measurePeer } from "./peers.js";
import { measureReads } from "./reads.js";
import type { Snapshot } from "./snapshot.js";

export type Baseline = "first build" | "Solady" | "storage array";

/** What is measured on one chain. */
export interface Run {
  name: string;
  hardfork: Hardfork;
  /** Whether `npm run gas:check` repeats it. */
  checked: boolean;
  measure(account: Account): Promise<Record<string, number>>;
}

export const GAME_DAY = "a game's day";

export function nameOfRun(day: Day, hardfork: Hardfork = "osaka", baseline?: Baseline): string {
  const name = baseline === undefined ? nameOf(day) : `${baseline}, ${nameOf(plainOf(day))}`;
  return hardfork === "osaka" ? name : `${name}, Amsterdam`;
}

function runsOf(of: Case, hardfork: Hardfork): Run[] {
  const isOsaka = hardfork === "osaka";
  const baseline = (name: Baseline, isWanted: boolean, measure: Run["measure"]): Run[] =>
    isWanted ? [{ name: nameOfRun(of, hardfork, name), hardfork, checked: false, measure }] : [];
  const hasPeers = of.peers?.includes(hardfork) ?? false;
  return [
    {
      name: nameOfRun(of, hardfork),
      hardfork,
      checked: isOsaka && !of.slow,
      async measure(account) {
        const { deployment, cost } = await measureDay(account, of);
        return { ...cost, ...(of.reads && isOsaka ? await measureReads(account, deployment) : {}) };
      },
    },
    ...baseline("first build", hasPeers && of.target !== undefined, async (account) => {
      return (await measureDay(account, plainOf(of), deployFirstBuild)).cost;
    }),
    ...baseline("Solady", hasPeers, (account) => measurePeer(withoutEstimates(account), "LazyShufflerDraw", of)),
    ...baseline("storage array", hasPeers && isOsaka, (account) =>
      measurePeer(withoutEstimates(account), "StorageArrayDraw", of),
    ),
  ];
}

const ALL_RUNS: Run[] = [
  ...CASES.flatMap((of) => of.under.flatMap((hardfork) => runsOf(of, hardfork))),
  { name: GAME_DAY, hardfork: "osaka", checked: true, measure: measureGameDay },
];

/** Both orders of a day have the same baselines. */
export const RUNS = [...new Map(ALL_RUNS.map((run) => [run.name, run])).values()];

/** A chain for each measurement, so that none depends on what ran before it. */
export async function onFreshChain<Result>(
  label: string,
  measure: (account: Account) => Promise<Result>,
  hardfork: Hardfork = "osaka",
): Promise<Result> {
  console.error(`Measuring ${label}`);
  const chain = await (hardfork === "osaka" ? startAnvil(["--prune-history", "64"]) : startEthereumJs(hardfork));
  try {
    return await measure(await firstAccount(chain.rpc));
  } finally {
    chain.stop();
  }
}

export async function figuresOf(run: Run): Promise<Snapshot> {
  const figures = await onFreshChain(run.name, (account) => run.measure(account), run.hardfork);
  return Object.fromEntries(Object.entries(figures).map(([figure, gas]) => [`${run.name}: ${figure}`, gas]));
}
