import type { Policy, PolicyEngine } from "./policy.js";

/** Tries a script on a few made-up players, so that a fault is found before it holds up a real queue. */
export function tryPolicy(engine: PolicyEngine, policy: Policy, size: number): void {
  const seed = `0x${"0".repeat(64)}`;
  for (const count of [size, 3 * size + 1]) {
    const users = Array.from({ length: count }, (_, index) => ({
      name: `trial ${index + 1}`,
      skill: 1_000 + ((index * 373) % 1_000),
      latency: 10 + ((index * 47) % 190),
      time: count - index,
    }));
    engine.run(policy, users, size, seed);
  }
}
