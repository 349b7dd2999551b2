import { collectDefaultMetrics, Counter, Gauge, Registry } from "prom-client";
import type { Health } from "../operations/keeper/keeper.js";
import type { KeeperEvent } from "../operations/keeper/log.js";

const GAUGES: Record<string, [string, (health: Health) => number | boolean]> = {
  healthy: ["0 once a problem has outlasted the keeper's patience", ({ healthy }) => healthy],
  problems: ["Duties that are failing or held up now", ({ problems }) => problems.length],
  day: ["The day that is locked or, while open, the next", ({ stadium }) => Number(stadium?.currentDay ?? NaN)],
  locked: ["1 while the Stadium is not open", ({ stadium }) => (stadium === null ? NaN : stadium.phase !== "open")],
  due_timestamp_seconds: ["When that day falls due", ({ stadium }) => stadium?.dueAt ?? NaN],
  earlier_days: ["Earlier days that are not drawn, settled and verified", ({ earlierDays }) => earlierDays.length],
  doctor_warnings: [
    "Checks that warn, as of low funds",
    ({ doctor }) => doctor.filter(({ status }) => status === "warning").length,
  ],
  doctor_failures: [
    "Checks that would stop the next lock",
    ({ doctor }) => doctor.filter(({ status }) => status === "failed").length,
  ],
};

/** Prometheus metrics, made from the keeper's log and its health. */
export class Metrics {
  readonly registry = new Registry();
  private readonly events = this.counter("events_total", "Lines in the log, by event", "event");
  private readonly gas = this.counter("gas_used_total", "Gas used by mined transactions, by purpose", "purpose");

  constructor(health: () => Health) {
    collectDefaultMetrics({ register: this.registry });
    // Prometheus sees no increase in a series that starts at 1.
    for (const event of ["mismatch", "undelivered"]) this.events.labels(event).inc(0);
    for (const [name, [help, read]] of Object.entries(GAUGES)) {
      new Gauge({
        name: `drawproof_${name}`,
        help,
        registers: [this.registry],
        collect() {
          this.set(Number(read(health())));
        },
      });
    }
  }

  count(event: KeeperEvent): void {
    this.events.labels(event.event).inc();
    if (event.event === "mined") this.gas.labels(event.purpose).inc(event.gasUsed);
  }

  private counter(name: string, help: string, label: string): Counter {
    return new Counter({ name: `drawproof_${name}`, help, labelNames: [label], registers: [this.registry] });
  }
}
