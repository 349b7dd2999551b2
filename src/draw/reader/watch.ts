// Telling of each day as it is drawn. It counts days in the contracts' state, so no outage and no missing log can skip one.
import { type DayState, isLocked, readDay } from "./day.js";
import type { Head, StadiumNode } from "./node.js";
import { chooseDay, type Snapshot } from "./stadium.js";
import { view } from "./views.js";

/** How many days back a reorg is looked for. */
const DAYS_REMEMBERED = 16n;

/** The most new days that one look takes, since a node keeps a block's state only for a while. */
const DAYS_A_LOOK = 8n;

interface Told {
  state: DayState;
  /** Differs if the day's matches do. */
  mark: string;
}

async function markOf(now: Snapshot, { day, venues }: DayState): Promise<string> {
  const parts: (bigint | string)[] = [];
  for (const { venue, stage } of venues) {
    parts.push("|");
    if (stage !== "drawn") continue;
    const fieldOf = async (to: string, name: string, index: number): Promise<bigint> =>
      (await view(now, to, `${name}(uint256,uint8)`, [day, venue])).field(index);
    parts.push(await fieldOf(now.matchmaker, "wordOf", 1), await fieldOf(now.stadium, "commitmentOf", 0));
    if (now.isSecondBuild) parts.push(await fieldOf(now.matchmaker, "apartOf", 7));
  }
  return parts.join();
}

/** Drawn, or left undrawn by a time-out, which must not hold later days back. */
function isOver({ stage, reopened }: DayState): boolean {
  return stage === "drawn" || reopened;
}

export class DayWatch {
  private readonly told = new Map<bigint, Told>();
  private next: bigint | undefined;
  /** The highest block that has been looked at. While the chain has it, what was told stands. */
  private anchor: Head | undefined;
  /** Whether all of that block's news has been told. */
  private isUpToDate = false;

  constructor(
    private readonly node: StadiumNode,
    private readonly from: bigint | undefined,
  ) {}

  /** A node that is behind shows an earlier state, which is no news. Only a reorg can give it another draw. */
  private async changesOfTold(now: Snapshot, isBehind: boolean, mayDiffer: boolean): Promise<Told[]> {
    const changes: Told[] = [];
    for (const [day, before] of this.told) {
      if (!mayDiffer && before.state.stage === "drawn") continue;
      const state = await readDay(now, day);
      if (isBehind && state.stage !== "drawn") continue;
      const mark = await markOf(now, state);
      if (mark !== before.mark || (isOver(state) && !isOver(before.state))) changes.push({ state, mark });
    }
    return changes;
  }

  private async newDays(now: Snapshot): Promise<Told[]> {
    const first = (this.next ??=
      this.from !== undefined && this.from < now.firstDay ? now.firstDay : chooseDay(now, this.from));
    const days: Told[] = [];
    for (let day = first; day < first + DAYS_A_LOOK && isLocked(now, day); day++) {
      const state = await readDay(now, day);
      if (!isOver(state)) break;
      days.push({ state, mark: await markOf(now, state) });
    }
    return days;
  }

  private note(told: Told): void {
    const { day } = told.state;
    this.told.set(day, told);
    if (day === this.next) this.next++;
    if (this.told.get(day - DAYS_REMEMBERED)?.state.stage === "drawn") this.told.delete(day - DAYS_REMEMBERED);
  }

  /** Tells what has changed. A day counts as told once `tell` has returned. Gives whether more days are waiting. */
  async look(tell: (state: DayState) => Promise<void>): Promise<boolean> {
    const [{ anchor }, head] = [this, await this.node.head()];
    if (head.hash === anchor?.hash && this.isUpToDate) return false;
    const isBehind = anchor !== undefined && head.number < anchor.number;
    const found = await this.node.readAt(head, async (now) => {
      const mayDiffer =
        isBehind ||
        !this.isUpToDate ||
        (anchor !== undefined && (await this.node.block(anchor.number)).hash !== anchor.hash);
      return { changes: await this.changesOfTold(now, isBehind, mayDiffer), days: await this.newDays(now) };
    });
    if (found === undefined) return false;
    if (!isBehind) this.anchor = head;
    this.isUpToDate = false;
    for (const told of [...found.changes, ...found.days]) {
      await tell(told.state);
      this.note(told);
    }
    const hasMore = BigInt(found.days.length) === DAYS_A_LOOK;
    this.isUpToDate = !isBehind && !hasMore;
    return hasMore;
  }
}
