import { table } from "../../../command/table.js";
import { counted, withCommas } from "../../../core/counts.js";
import type { Comparison, Outcome, Scenario } from "../../rules/teams/simulate.js";

const BAR_LENGTH = 32;

export interface Measure {
  title: string;
  of: (outcome: Outcome) => number | null;
}

const SKILL: Measure = { title: "Skill spread", of: (outcome) => outcome.skillSpread };
const LATENCY: Measure = { title: "Latency spread, ms", of: (outcome) => outcome.latencySpread };
const LONGEST: Measure = { title: "Longest wait, s", of: ({ wait }) => wait.longest };

export const MEASURES: readonly Measure[] = [
  SKILL,
  LATENCY,
  { title: "Wait p50, s", of: ({ wait }) => wait.p50 },
  { title: "Wait p90, s", of: ({ wait }) => wait.p90 },
  { title: "Wait p99, s", of: ({ wait }) => wait.p99 },
  LONGEST,
];

export const SPREAD_EXPLAINED = "A spread is a team's highest less its lowest, averaged over teams. Lower is better.";

export function simulationLines(scenario: Scenario, { arrivals, outcomes }: Comparison): string[] {
  const rows = [
    ["", ...outcomes.map(({ policy }) => policy)],
    ["Teams", ...outcomes.map(({ teams }) => withCommas(teams))],
    ["Still waiting", ...outcomes.map(({ stillWaiting }) => withCommas(stillWaiting))],
    ...MEASURES.map(({ title, of }) => [title, ...outcomes.map((outcome) => figure(of(outcome)))]),
  ];
  const bars = [SKILL, LATENCY, LONGEST].flatMap((measure) =>
    barsOf(measure, outcomes).map(({ policy, label, share }, index) => [
      index === 0 ? measure.title : "",
      policy,
      `${"█".repeat(Math.ceil(BAR_LENGTH * share))} ${label}`,
    ]),
  );
  return [
    describeScenario(scenario, arrivals),
    "",
    ...table(rows),
    "",
    ...table(bars),
    "",
    ...(scenario.parties || scenario.timeout ? [...table(partyRows(outcomes)), ""] : []),
    SPREAD_EXPLAINED,
    "Those still waiting at the end count with their wait so far.",
  ];
}

function partyRows(outcomes: readonly Outcome[]): string[][] {
  return [
    ["", "Party of", "Players", "Timed out", "Wait p50, s", "Wait p95, s", "Longest wait, s"],
    ...outcomes.flatMap(({ policy, byPartySize }) =>
      byPartySize.map(({ size, players, timedOut, wait }, index) => [
        index === 0 ? policy : "",
        ...[size, players, timedOut].map((count) => withCommas(count)),
        ...[wait.p50, wait.p95, wait.longest].map(figure),
      ]),
    ),
  ];
}

export function describeScenario(scenario: Scenario, arrivals: number): string {
  const { size, rate, seconds, seed, sides = 1, parties, timeout } = scenario;
  return [
    `${counted(arrivals, "arrival")} in ${counted(seconds, "second")} at ${rate} a second`,
    sides === 1 ? `teams of ${size}` : `${sides} sides of ${size / sides}`,
    ...(parties ? [`${Number((100 * parties).toFixed(2))}% in parties`] : []),
    ...(timeout ? [`time-out ${timeout} s`] : []),
    `seed ${seed}`,
  ].join(", ");
}

/** `share` is of the longest bar. */
export function barsOf(
  { of }: Measure,
  outcomes: readonly Outcome[],
): { policy: string; label: string; share: number }[] {
  const most = Math.max(...outcomes.map((outcome) => of(outcome) ?? 0));
  return outcomes.map((outcome) => ({
    policy: outcome.policy,
    label: figure(of(outcome)),
    share: most === 0 ? 0 : (of(outcome) ?? 0) / most,
  }));
}

export function figure(value: number | null): string {
  return value === null ? "-" : value.toFixed(1);
}
