import { figure, MEASURES } from "../../src/queue/commands/print/simulation.js";
import { readPolicy, SHIPPED_POLICIES } from "../../src/queue/files/policy.js";
import { loadPolicyEngine } from "../../src/queue/rules/teams/engine.js";
import {
  BALANCED,
  type Contender,
  DEFAULT_SCENARIO,
  type Outcome,
  simulate,
  waitRatioOf,
} from "../../src/queue/rules/teams/simulate.js";
import type { PolicyEngine } from "../../src/queue/rules/teams/policy.js";
import { markdownTable } from "./gas-report.js";

const RATES = [DEFAULT_SCENARIO.rate / 10, DEFAULT_SCENARIO.rate, DEFAULT_SCENARIO.rate * 10];
const SIZES = [DEFAULT_SCENARIO.size, 5];

const PARTY_RATES = [5, 20, 100, 200];
const PARTY_ARRIVALS = 20_000;
const MOST_WAIT_RATIO = 1.5;

/** The policies compared in teams of the default size, the default held against its target, and the waits of parties. */
export async function policiesReport(): Promise<Record<string, string>> {
  const engine = await loadPolicyEngine();
  const policies = await Promise.all(SHIPPED_POLICIES.map(readPolicy));
  const runs = SIZES.flatMap((size) =>
    RATES.map((rate) => ({ size, rate, ...simulate(engine, policies, { ...DEFAULT_SCENARIO, size, rate }) })),
  );
  const figures = runs
    .filter(({ size }) => size === DEFAULT_SCENARIO.size)
    .flatMap(({ rate, outcomes }) =>
      outcomes.map((outcome) => [
        `\`${outcome.policy}\`, ${rate} a second`,
        ...MEASURES.map(({ of }) => figure(of(outcome))),
      ]),
    );
  const targets = runs.map(({ size, rate, outcomes }) => [`Teams of ${size}, ${rate} a second`, ...verdict(outcomes)]);
  const tables = [
    markdownTable([`Teams of ${DEFAULT_SCENARIO.size}`, ...MEASURES.map(({ title }) => title)], figures),
    markdownTable(["`default` over `formula`", "Skill spread", "Latency spread", "Longest wait", "Target"], targets),
  ];
  return { policies: tables.join("\n\n"), parties: partiesTable(engine, await readPolicy("default")) };
}

function partiesTable(engine: PolicyEngine, policy: Contender): string {
  const shapes: [string, Contender, number, number][] = [
    ["`balanced`, 2v2", BALANCED, 4, 2],
    ["`balanced`, 3v3", BALANCED, 6, 2],
    ["`balanced`, 5v5", BALANCED, 10, 2],
    ["`default`, teams of 5", policy, 5, 1],
    ["`default`, 5v5", policy, 10, 2],
  ];
  const rows = shapes.flatMap(([name, contender, size, sides]) =>
    PARTY_RATES.map((rate) => {
      const scenario = { size, sides, rate, seconds: Math.min(PARTY_ARRIVALS / rate, 3_600), seed: 0n, timeout: 30 };
      const play = (parties: number, version: number): Outcome =>
        simulate(engine, [contender], { ...scenario, parties, version }).outcomes[0] as Outcome;
      const [ours, first, solos] = [play(0.5, 2), play(0.5, 1), play(0, 2)];
      const waitsOf = ({ byPartySize }: Outcome): string => byPartySize.map(({ wait }) => figure(wait.p95)).join(", ");
      return [
        `${name}, ${rate} a second`,
        waitsOf(ours),
        waitsOf(solos),
        ...[ours, first].map((outcome) => waitRatioOf(outcome).toFixed(2)),
        `${ours.timedOut} (${first.timedOut})`,
        waitRatioOf(ours) <= MOST_WAIT_RATIO ? "met" : "missed",
      ];
    }),
  );
  return markdownTable(
    [
      "Half in parties",
      "Wait p95 by size, s",
      "With no parties",
      "Ratio",
      "Version 1",
      "Timed out (version 1)",
      "Target",
    ],
    rows,
  );
}

function verdict(outcomes: readonly Outcome[]): string[] {
  const ratio = (of: (outcome: Outcome) => number | null): number => {
    const [ours, theirs] = ["default", "formula"].map((name) => outcomes.find(({ policy }) => policy === name));
    return ours && theirs ? (of(ours) ?? NaN) / (of(theirs) ?? NaN) : NaN;
  };
  const skill = ratio((outcome) => outcome.skillSpread);
  const latency = ratio((outcome) => outcome.latencySpread);
  const wait = ratio((outcome) => outcome.wait.longest);
  return [...[skill, latency, wait].map((each) => each.toFixed(2)), latency <= 1 / 3 && wait < 1 ? "met" : "missed"];
}
