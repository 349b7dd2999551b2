// What is looked into before money is spent.
import { InputError } from "../core/errors.js";
import { formatAmount } from "./money.js";

export interface Diagnosed<Name extends string = string> {
  name: Name;
  /** After a failure nothing is sent. */
  status: "ok" | "warning" | "failed";
  detail: string;
}

export type Finding = [Diagnosed["status"], string];

/** Funds for fewer days than this get a warning, so that they can be topped up in working hours. */
const DAYS_OF_NOTICE = 7n;

export function named<Name extends string>(findings: Record<Name, Finding>): Diagnosed<Name>[] {
  return Object.entries<Finding>(findings).map(([name, [status, detail]]) => ({ name: name as Name, status, detail }));
}

/** `reserve` has to be there for a day to go through, and `daily` is what a day uses up. */
export function checkFunds(has: bigint, reserve: bigint, daily: bigint, currency: string, remedy: string): Finding {
  const shown = (amount: bigint): string => formatAmount(amount, currency);
  const state = `It has ${shown(has)}, and must hold ${shown(reserve)} for a day to go through`;
  if (has < reserve) return ["failed", `${state}. ${remedy} ${shown(reserve - has)} at least.`];
  if (daily === 0n) return ["ok", `${state}.`];
  const days = (has - reserve) / daily + 1n;
  const lasts = days > 1_000n ? "over 1,000 days" : `about ${days} ${days === 1n ? "day" : "days"}`;
  const spending = `A day spends ${shown(daily)} at today's gas price, so it lasts ${lasts}`;
  return [days < DAYS_OF_NOTICE ? "warning" : "ok", `${state}. ${spending}.`];
}

export function refuseIfFailed(findings: readonly Diagnosed[], outcome: string): void {
  const failures = findings.filter(({ status }) => status === "failed");
  if (failures.length > 0)
    throw new InputError([outcome, ...failures.map(({ name, detail }) => `The ${name}: ${detail}`)].join(" "));
}
