import type { Context } from "../../command/context.js";
import type { Args } from "../../command/flags.js";
import { parse, parseCount, parseDuration, parseUint } from "../../command/parse.js";
import type { Output } from "../../command/run.js";
import { withCommas } from "../../core/counts.js";
import { InputError } from "../../core/errors.js";
import { writeWhole } from "../../files/write.js";
import { readPolicy, SHIPPED_POLICIES } from "../files/policy.js";
import { changed, conflictIn, DEFAULT_QUEUE_SETTINGS } from "../rules/settings.js";
import { loadPolicyEngine } from "../rules/teams/engine.js";
import { BALANCED, type Contender, DEFAULT_SCENARIO, type Scenario, simulate } from "../rules/teams/simulate.js";
import { MAX_MATCH_SIZE } from "../rules/ticket.js";
import { simulationChart } from "./print/simulation-chart.js";
import { simulationLines } from "./print/simulation.js";
import { parseDecimal, parsePartySettings, parseSeconds } from "./settings.js";

const MOST_POLICIES = 8;
const LEAST_RATE = 0.01;
const MOST_RATE = 1_000;
const MOST_SECONDS = 3_600;
const MOST_ARRIVALS = 1_000_000;

export async function simulateAction({ args, onProgress }: Pick<Context, "args" | "onProgress">): Promise<Output> {
  const scenario = parseScenario(args);
  const out = parse(args, "out", "a file that ends in .svg", (path) => (/\.svg$/i.test(path) ? path : undefined));
  const policies = await readPolicies(args);
  const comparison = simulate(await loadPolicyEngine(), policies, scenario, onProgress);
  if (out !== undefined) await writeWhole(out, simulationChart(scenario, comparison));
  return {
    json: () => ({ ...scenario, seed: String(scenario.seed), ...comparison }),
    lines: () => simulationLines(scenario, comparison),
    note: out && `Wrote the chart to ${out}.`,
  };
}

function parseScenario(args: Args): Scenario {
  const rate = parse(args, "rate", `a number from ${LEAST_RATE} to ${MOST_RATE}`, (text) =>
    /^\d*\.?\d+$/.test(text) && Number(text) >= LEAST_RATE && Number(text) <= MOST_RATE ? Number(text) : undefined,
  );
  const { maxPartySpread, bestWeight, partySizeGap } = changed(DEFAULT_QUEUE_SETTINGS, parsePartySettings(args));
  const scenario = {
    size: parseCount(args, "size", 2, MAX_MATCH_SIZE) ?? DEFAULT_SCENARIO.size,
    rate: rate ?? DEFAULT_SCENARIO.rate,
    seconds: parseDuration(args, "duration") ?? DEFAULT_SCENARIO.seconds,
    seed: parseUint(args, "seed") ?? DEFAULT_SCENARIO.seed,
    sides: parseCount(args, "sides", 1, MAX_MATCH_SIZE) ?? DEFAULT_SCENARIO.sides,
    parties: parseDecimal(args, "parties", 1) ?? DEFAULT_SCENARIO.parties,
    timeout: parseSeconds(args, "timeout") ?? DEFAULT_SCENARIO.timeout,
    partySettings: { maxPartySpread, bestWeight, partySizeGap },
  };
  const { size, sides, parties, partySettings } = scenario;
  const conflict = conflictIn({ ...DEFAULT_QUEUE_SETTINGS, size, sides, ...partySettings });
  if (conflict !== undefined) throw new InputError(conflict);
  if (parties > 0 && size === sides) throw new InputError("--parties needs sides of 2 or more. Raise --size.");
  if (scenario.seconds < 1 || scenario.seconds > MOST_SECONDS)
    throw new InputError("--duration must be from 1s to 1h.");
  if (scenario.rate * scenario.seconds > MOST_ARRIVALS) {
    throw new InputError(`That is more than ${withCommas(MOST_ARRIVALS)} arrivals. Lower --rate or --duration.`);
  }
  return scenario;
}

async function readPolicies(args: Args): Promise<Contender[]> {
  const given = parse(args, "policy", `up to ${MOST_POLICIES} names or Lua files, with commas between`, (text) => {
    const parts = [...new Set(text.split(",").map((part) => part.trim()))];
    return parts.length <= MOST_POLICIES && !parts.includes("") ? parts : undefined;
  });
  const policies: Contender[] = [];
  // Each is named as it was typed, which tells old/policy.lua from new/policy.lua.
  for (const name of given ?? SHIPPED_POLICIES)
    policies.push(name === BALANCED ? name : { ...(await readPolicy(name)), name });
  return policies;
}
