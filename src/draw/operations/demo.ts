import type { Rpc } from "../../chain/rpc.js";
import { estimateGas, firstAccount } from "../../chain/send.js";
import type { SessionOptions } from "../../chain/sender.js";
import { sum } from "../../core/list.js";
import type { Roster } from "../../files/roster.js";
import type { DayProtocol, Verification } from "../checks/protocol.js";
import { advanceDay, lockAndRequest, requestWord } from "./day.js";
import { deploy, type DrawOptions } from "./deploy.js";
import { enroll } from "./enroll.js";
import { outwaitShortWindow } from "./lock.js";
import { Session } from "./session.js";

export interface DemoOptions extends SessionOptions, Pick<DrawOptions, "rule" | "level" | "order" | "source"> {
  /** Keep the roster's groups apart. */
  keepsApart?: boolean;
}

export interface Demo extends Verification {
  gas: DayGas;
  /** The gas used by each of the draw's transactions. */
  transactions: number[];
}

/** From receipts. `request` includes freezing the roster, which usually shares its transaction. */
export interface DayGas {
  lock: number;
  request: number;
  draw: number;
}

/** A lock that shared the request's transaction is counted as `lockAlone`, and the rest of that receipt as the request. */
export function dayGas(session: Session, lockAlone = 0): DayGas {
  const locks = session.gasUsed("lock");
  const shared = locks.length === 0 ? lockAlone : 0;
  return {
    lock: sum(locks) + shared,
    request: sum(session.gasUsed("freeze", "request")) - shared,
    draw: sum(session.gasUsed("draw")),
  };
}

export function rosterOfIds(ids: readonly (bigint | number)[]): Roster {
  return { kind: "ids", entries: ids.map((id, index) => ({ player: String(id), line: index + 1 })) };
}

export function numberedRoster(players: number): Roster {
  return rosterOfIds(Array.from({ length: players }, (_, index) => index + 1));
}

export function demoSettings({ rule, level, order, source, keepsApart }: DemoOptions): DrawOptions {
  return { rule, level, order, source, apart: keepsApart ? "group" : "none" };
}

export async function enrollInOneVenue(session: Session, roster: Roster, { keepsApart }: DemoOptions): Promise<void> {
  const entries = roster.entries.map((entry) => ({ ...entry, venue: undefined }));
  await enroll(session, { ...roster, entries }, { assignGroups: keepsApart === true });
}

/** One day in one venue on a local chain, from deployment to verdict. A roster's venues are ignored. */
export async function runDemo(
  rpc: Rpc,
  protocol: DayProtocol,
  roster: Roster,
  options: DemoOptions = {},
): Promise<Demo> {
  const { onProgress } = options;
  const account = await firstAccount(rpc);
  const deployment = await deploy(account, demoSettings(options));
  const session = await Session.open(deployment, account, options);

  await enrollInOneVenue(session, roster, options);
  await outwaitShortWindow(deployment);
  const lockAlone = await estimateGas(account, await deployment.stadium.lock.populateTransaction(), session.gasBudget);
  const day = await lockAndRequest(session);
  // Asked for even where fewer than two players could do without, so that every demo has a word to show.
  await requestWord(session, day, 0);
  await advanceDay(session, { day });

  return {
    ...(await protocol.verify(rpc, { address: deployment.addresses.stadium, day, forFile: true, onProgress })),
    gas: dayGas(session, lockAlone),
    transactions: session.gasUsed("draw"),
  };
}
