import type { Health } from "../health.js";
import type { KeeperEvent, Log } from "../log.js";
import { bodyOf, type Origin } from "./body.js";
import { type Notice, Notices } from "./notices.js";
import { Outbox } from "./outbox.js";

/** Tells a URL of a keeper's lasting problems and finished days. */
export class Webhook {
  private readonly outbox: Outbox;
  private origin: Origin;

  constructor(
    url: string,
    private readonly keeper: { stadium: string | null; pollMs: number; patienceMs: number; log: Log },
  ) {
    this.outbox = new Outbox(url, keeper.pollMs, keeper.log);
    this.origin = { chainId: null, stadium: keeper.stadium, account: null };
  }

  /** Takes each line of the keeper's log. */
  hear(line: KeeperEvent): void {
    if (line.event === "started") this.origin = { chainId: line.chainId, stadium: line.stadium, account: line.account };
    if (line.event === "finished") this.tell({ event: "finished", day: line.day, timedOut: line.timedOut });
  }

  /** Watches by a timer of its own while `work` runs, since that may be held up by the very problem. */
  async watch(health: () => Health, work: () => Promise<void>): Promise<void> {
    const notices = new Notices(this.keeper.patienceMs);
    const timer = setInterval(() => {
      for (const notice of notices.due(health(), Date.now())) this.tell(notice);
    }, this.keeper.pollMs);
    try {
      await work();
    } finally {
      clearInterval(timer);
      await this.outbox.close();
    }
  }

  private tell(notice: Notice): void {
    this.outbox.add(bodyOf(notice, this.origin));
  }
}
