import { type Budget, readBudget } from "../../chain/budget.js";
import type { Account } from "../../chain/send.js";
import { Sender, type SessionOptions } from "../../chain/sender.js";
import type { Deployment } from "../contracts.js";

declare module "../../chain/sender.js" {
  interface Purposes {
    draw: "enroll" | "pack" | "lock" | "freeze" | "draw" | "settle" | "reopen";
  }
}

/** An account at work on a Stadium and its Matchmaker. */
export class Session extends Sender {
  private constructor(
    readonly deployment: Deployment,
    account: Account,
    budget: Budget,
    options: SessionOptions,
  ) {
    super(account, budget, options);
  }

  static async open(deployment: Deployment, account: Account, options: SessionOptions = {}): Promise<Session> {
    return new Session(deployment, account, await readBudget(account.rpc, options.gasBudget), options);
  }
}
