// Settles a day through the game's ISettlement. All progress is on the chain, so it can be interrupted and run again.
import { FailedTransactionError } from "../../../chain/submit.js";
import { ifAnswered } from "../../../chain/reader.js";
import { wasRefused } from "../../../chain/reverts.js";
import type { Call } from "../../../chain/send.js";
import { counted } from "../../../core/counts.js";
import { DrawproofError, UnavailableError } from "../../../core/errors.js";
import { venueLabel } from "../../venues.js";
import type { Session } from "../session.js";
import type { NamedGame } from "./game.js";
import { stepsThatFit } from "./step.js";

/** As ISettlement has it. Without a bound, a game could count down for ever at the keeper's expense. */
const MOST_STEPS_A_PLAYER = 4n;

/** A reorganisation looks like one, so the first is no reason to give up. */
const MOST_FRUITLESS = 3;

/** What has been paid for in one venue on one day. */
interface Ledger {
  /** The most steps that may be left after the last transaction. Undefined once that has been checked. */
  expected?: bigint;
  fruitless: number;
}

/** Takes a game's steps, and stops paying where they lead nowhere. */
export class Settler {
  private readonly ledgers = new Map<bigint, Ledger[]>();

  constructor(readonly game: NamedGame) {}

  /**
   * Takes the steps that are due while `mayGoOn` allows, and says whether all venues are drawn. One venue's failure
   * holds up no other.
   */
  async settle(session: Session, day: bigint, mayGoOn = (): boolean => true): Promise<boolean> {
    const { matchmaker, venueNames } = session.deployment;
    const ledgers = this.ledgers.get(day) ?? venueNames.map(() => ({ fruitless: 0 }));
    this.ledgers.set(day, ledgers);
    const failures: DrawproofError[] = [];
    let isDrawn = true;
    for (const [venue, ledger] of ledgers.entries()) {
      const { complete, size } = await matchmaker.progressOf(day, venue);
      isDrawn &&= complete;
      if (!complete) continue;
      await this.settleVenue(session, { day, venue, players: size }, ledger, mayGoOn).catch((error: unknown) => {
        if (!(error instanceof DrawproofError)) throw error;
        error.message = `The game has not settled venue ${venueLabel(venueNames, venue)} of day ${day}. ${error.message}`;
        failures.push(error);
      });
    }
    if (failures[0]) throw failures[0];
    return isDrawn;
  }

  /** Drops what is known of the days before this one. */
  forgetBefore(day: bigint): void {
    for (const known of this.ledgers.keys()) if (known < day) this.ledgers.delete(known);
  }

  private async settleVenue(
    session: Session,
    { day, venue, players }: { day: bigint; venue: number; players: bigint },
    ledger: Ledger,
    mayGoOn: () => boolean,
  ): Promise<void> {
    const { contract } = this.game;
    const callFor = (count: number): Promise<Call> => contract.settle.populateTransaction(day, venue, count);
    let left = await this.stepsLeft(day, venue);
    for (let total = Number(left), most = total; ; left = await this.stepsLeft(day, venue)) {
      if (total > 0) session.onProgress({ stage: `Settling venue ${venue}`, done: total - Number(left), total });
      if (left === 0n || !mayGoOn()) return;
      checkWorthPaying(ledger, left, players);
      try {
        const first = await stepsThatFit(session, Math.min(most, Number(left)), callFor);
        const count = await session.sendLargest("settle", first, 1, (tooMany) => Math.floor(0.75 * tooMany), callFor);
        [ledger.expected, most] = [left - BigInt(count), 2 * count];
      } catch (error) {
        if (error instanceof FailedTransactionError) ledger.expected = left - 1n;
        // Unless somebody else got there first.
        if ((await this.stepsLeft(day, venue)) >= left) throw error;
      }
    }
  }

  private async stepsLeft(day: bigint, venue: number): Promise<bigint> {
    const left = this.game.contract.stepsLeft(day, venue);
    return left.catch(async (error: unknown) => {
      // A reason is passed on, as is a failure of the node's.
      if (wasRefused(error)) throw error;
      await ifAnswered(left);
      throw new UnavailableError("Its `stepsLeft` gives no answer. Does the game know its Stadium?");
    });
  }
}

function checkWorthPaying(ledger: Ledger, left: bigint, players: bigint): void {
  const limit = MOST_STEPS_A_PLAYER * (players + 1n);
  if (left > limit)
    throw new UnavailableError(
      `It claims ${left} steps, where ISettlement allows ${limit} for ${counted(Number(players), "player")}. Nothing more is sent for it.`,
    );
  const { expected } = ledger;
  ledger.expected = undefined;
  const fellShort = expected !== undefined && left > expected;
  if (fellShort) ledger.fruitless++;
  if (ledger.fruitless >= MOST_FRUITLESS)
    throw new UnavailableError(
      `${MOST_FRUITLESS} transactions failed or took fewer steps than they paid for, so no more are sent. ` +
        "Mend the game, and restart the keeper.",
    );
  if (fellShort)
    throw new UnavailableError(`Its \`stepsLeft\` is ${left} after a transaction that should have left ${expected}.`);
}
