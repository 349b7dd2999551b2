import { checkFunds } from "../../../chain/diagnosis.js";
import { readMarket } from "../../../chain/fees.js";
import { currencyOf, getBalance } from "../../../chain/money.js";
import type { Account } from "../../../chain/send.js";
import type { Sent } from "../../../chain/sender.js";
import { diagnose, type Diagnosis } from "../doctor.js";
import type { DayGame } from "../game.js";
import type { Session } from "../session.js";
import type { Log } from "./log.js";

/** The doctor, as the keeper consults it: it finds what would fail at the next lock while there is time to mend it. */
export class CheckUp {
  findings: Diagnosis[] = [];
  private dueAt = 0;
  private spending = { gas: 0, hasSettled: false };
  /** The gas of the last day, if it had a settlement. No model knows what that costs, and it may be most of a day's. */
  private gasOfADay: number | undefined;

  constructor(
    private readonly everyMs: number,
    private readonly log: Log,
  ) {}

  get isDue(): boolean {
    return Date.now() >= this.dueAt;
  }

  count({ purpose, gasUsed }: Sent): void {
    this.spending.gas += gasUsed;
    this.spending.hasSettled ||= purpose === "settle";
  }

  /** The doctor has just let a day be locked, so any failure that it found before has been mended. */
  forgetFailures(): void {
    this.findings = this.findings.filter(({ status }) => status !== "failed");
  }

  endDay(): void {
    if (this.spending.hasSettled) this.gasOfADay = this.spending.gas;
    [this.spending, this.dueAt] = [{ gas: 0, hasSettled: false }, 0];
  }

  async run({ deployment, account, askedBudget }: Session, game: DayGame | undefined): Promise<void> {
    const findings = (await diagnose(deployment, account, askedBudget, game)).filter(({ status }) => status !== "ok");
    if (!findings.some(({ name }) => name === "signer")) findings.push(...(await this.checkSpending(account)));
    for (const { name, status, detail } of findings) {
      if (this.findings.some((known) => known.name === name && known.status === status)) continue;
      this.log({ level: status === "failed" ? "error" : "warn", event: "doctor", check: name, detail });
    }
    this.findings = findings;
    this.dueAt = Date.now() + this.everyMs;
  }

  /** Only ever a warning: a day that the keeper can draw, anybody can settle. */
  private async checkSpending({ rpc, address }: Account): Promise<Diagnosis[]> {
    if (this.gasOfADay === undefined) return [];
    const daily = BigInt(this.gasOfADay) * (await readMarket(rpc)).price;
    const [balance, currency] = [await getBalance(rpc, address), await currencyOf(rpc)];
    const [status, detail] = checkFunds(balance, daily, daily, currency, `Send ${address}`);
    if (status === "ok") return [];
    return [{ name: "signer", status: "warning", detail: `${detail} That goes by the last day, with its settlement.` }];
  }
}
