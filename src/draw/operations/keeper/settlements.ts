import { battlesDone, findGame } from "../settlement/game.js";
import { Settler } from "../settlement/settler.js";
import type { Session } from "../session.js";
import { LOOK_BACK_DAYS } from "./archive.js";
import { type Duties, EARLIER_DAY, Waiting } from "./duties.js";

/** A keeper that has just started looks at a hundred days, and must not keep the present one waiting. */
const EARLIER_DAYS_A_ROUND = 10;

export function settlementOf(day: bigint): string {
  return `settlement ${day}`;
}

/** The keeper's duty to a game with ISettlement. It is apart from the archive, so a broken game costs no evidence. */
export class Settlements {
  private settler: Settler | undefined;
  /** Earlier days that need no more looking at. The latest is always looked at, since the chain may reorganise. */
  private readonly settled = new Set<bigint>();

  constructor(
    private readonly duties: Duties,
    private readonly firstDay: bigint,
  ) {}

  /** The days up to `lastLocked` that may be unsettled, the oldest first: a game may need them in order. */
  days(lastLocked: bigint | null): bigint[] {
    if (lastLocked === null) return [];
    const oldest = lastLocked - LOOK_BACK_DAYS + 1n;
    this.settler?.forgetBefore(oldest);
    for (const day of this.settled) if (day < oldest || day >= lastLocked) this.settled.delete(day);
    const days: bigint[] = [];
    for (let day = oldest > this.firstDay ? oldest : this.firstDay; day <= lastLocked; day++)
      if (!this.settled.has(day)) days.push(day);
    return days;
  }

  /** True also of a game that is not the keeper's to settle. */
  async isDone(day: bigint): Promise<boolean> {
    const { settler } = this;
    if (settler === undefined) return true;
    return !this.duties.problems.some(({ duty }) => duty === settlementOf(day)) && battlesDone(settler.game, day);
  }

  /** A game that takes its time is no problem here: the reopening says when it has taken too long. */
  async settleLatest(session: Session, day: bigint): Promise<void> {
    await this.duties.attempt(settlementOf(day), async () => {
      // Asked again each time, since a game behind a proxy may gain the interface.
      const game = this.settler?.game ?? (await findGame(session.deployment));
      if (game?.settles) await (this.settler ??= new Settler(game)).settle(session, day);
    });
  }

  async settleEarlier(session: Session, lastLocked: bigint): Promise<void> {
    const { settler, duties } = this;
    if (settler === undefined) return;
    const due = this.days(lastLocked).filter((day) => day !== lastLocked && !duties.isResting(settlementOf(day)));
    // One transaction a round, since a large day takes hundreds, and the present one must not wait for them.
    const before = session.sent.length;
    const hasSent = (): boolean => session.sent.length > before;
    for (const day of due.slice(0, EARLIER_DAYS_A_ROUND)) {
      const settle = async (): Promise<void> => {
        const isDrawn = await settler.settle(session, day, () => !hasSent());
        if (hasSent()) return;
        if (!isDrawn) throw new Waiting("Its draws are not complete.");
        if (!(await battlesDone(settler.game, day))) throw new Waiting("The game has no step left, and is not done.");
        this.settled.add(day);
      };
      await duties.attempt(settlementOf(day), settle, EARLIER_DAY);
      if (hasSent()) return;
    }
  }
}
