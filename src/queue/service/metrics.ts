import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import { healthOf } from "./health.js";
import type { Service } from "./service.js";

/** A gauge that reads null is left out. */
const GAUGES: Record<string, [string, (service: Service) => number | null]> = {
  size: ["Tickets that are waiting", ({ replica }) => replica.machine.pool.size],
  backfills: [
    "Running matches that wait for players",
    ({ replica: { machine } }) => machine.openMatches.fillable(machine.head.settings).length,
  ],
  tick_delay_seconds: ["For how long a tick has been due and has not ended", ({ ticker }) => ticker.delay / 1_000],
  chunks: ["Chunks of tape that are sealed", ({ replica }) => replica.journal.chunk - 1],
  anchors: ["Anchors whose word is on the tape; 0 while it is unanchored", ({ replica }) => replica.machine.head.round],
  anchored: ["1 while some replica is anchoring the tape", (service) => Number(healthOf(service).anchored)],
  anchor_age_seconds: ["The time since the latest anchor was written", ({ anchorStatus }) => anchorStatus.age],
  problems: ["Duties that are failing now", ({ duties }) => duties.problems.size],
};

/** Every replica applies every operation, so each reports the whole queue: do not add them up. */
export function metricsOf(service: Service): Registry {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  for (const [name, [help, read]] of Object.entries(GAUGES)) {
    new Gauge({
      ...{ name: `drawproof_queue_${name}`, help, registers },
      collect() {
        const value = read(service);
        if (value === null) this.remove();
        else this.set(value);
      },
    });
  }
  const operations = new Counter({
    name: "drawproof_queue_operations_total",
    help: "Operations on the tape, by kind",
    labelNames: ["op"],
    registers,
  });
  const outcomes = new Counter({
    name: "drawproof_queue_outcomes_total",
    help: "Matches, time-outs, unfilled backfills and failed scripts",
    labelNames: ["type"],
    registers,
  });
  const waits = new Histogram({
    name: "drawproof_queue_wait_seconds",
    help: "How long matched tickets had waited",
    buckets: [1, 2, 5, 10, 20, 30, 60, 300],
    registers,
  });

  service.replica.on("applied", ({ op }, { result }) => {
    operations.inc({ op });
    if (result === undefined) return;
    outcomes.inc({ type: "match" }, result.matches.length);
    outcomes.inc({ type: "timeout" }, result.timedOut.length);
    outcomes.inc({ type: "unfilled" }, result.unfilled?.length ?? 0);
    outcomes.inc({ type: "policy error" }, Number(result.policyError !== null));
    const { clock } = service.replica.machine.head;
    for (const { tickets } of result.matches) for (const { since } of tickets) waits.observe((clock - since) / 1_000);
  });
  return registry;
}
