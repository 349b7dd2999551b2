/** One line of the service's log. docs/service.md lists the events. */
export type ServiceEvent = { level: "info" | "warn" | "error" } & (
  | { event: "listening"; url: string; queue: string; store: string; anchored: boolean }
  | { event: "unanchored" | "warning" | "reloaded" | "upgraded" | "outdated"; detail: string }
  | { event: "clock"; of: "store" | "replica"; jump: number; detail: string }
  | { event: "settings"; changed: string[] }
  | { event: "registered"; chainId: number; book: string; bookEvent: number }
  | { event: "anchored"; round: number; chunk: number; hash: string }
  | { event: "word"; round: number }
  | { event: "failed"; duty: Duty; detail: string }
  | { event: "recovered"; duty: Duty }
  | { event: "stopped" }
);

export type Duty =
  "store" | "tick" | "tape" | "schedule" | "policy" | "policy file" | "anchor" | "anchor status" | "request";

export type ServiceLog = (event: ServiceEvent) => void;
