import { ExplainedError, type Problem } from "./errors.js";

/** `mismatch` if something is proved wrong, else `incomplete` if something is missing, else `verified`. */
export type Verdict = "verified" | "mismatch" | "incomplete";

/** What a check sets out to show. */
export interface Claim {
  name: string;
  /** In a player's words. */
  claim: string;
  /** For a name that varies. */
  code?: string;
}

/** Where a difference is. Each number is as its format's tables have it. */
export interface Site {
  venue?: number;
  round?: number;
  chunk?: number;
  tick?: number;
  match?: number;
  /** Who meets in that match, as it was told. */
  pair?: string;
}

/** One step of a verification, and how it came out. */
export interface Check {
  name: string;
  status: "passed" | "failed" | "not checked";
  /** False for what this source cannot show. The verdict does not cover it. */
  inScope: boolean;
  /** The sentence, and then what a user of the command can type. */
  detail: string;
  claim: string;
  /** The check and its outcome, as `proof.holds` or `proof.under-way`. It is stable across releases. */
  code: string;
  sentence: string;
  /** Null if it passed, or if there is nothing to be done about this check itself. */
  advice: string | null;
  /** Only if it failed, and the place can be named. */
  site?: Site;
}

/** What a check established, and a value for the checks after it. */
export interface Finding<Value = undefined> {
  detail: string;
  value?: Value;
}

/** Something is proved wrong. */
export class Mismatch extends ExplainedError {
  site: Site | undefined;

  /** What is known of its site already stands. */
  at(site: Site | undefined): this {
    if (site) this.site = { ...site, ...this.site };
    return this;
  }
}

/** Runs `check`, and gives this site to a difference that it finds. */
export function within<Value>(site: Site, check: () => Value): Value {
  try {
    return check();
  } catch (error) {
    throw error instanceof Mismatch ? error.at(site) : error;
  }
}

/** Something is not there, which a lagging or pruned node can cause as well as a cheat. So it accuses nobody. */
export class Missing extends ExplainedError {}

/** It needs what another check did not yield. That one has the cause, and the advice. */
export class Blocked extends Missing {}

/** No node or file of this kind could show it. */
export class BeyondScope extends ExplainedError {}

/** Every format ends with it. */
export const REPLAY: Claim = { name: "replay", claim: "A replay gives the same result" };

export const UNDER_WAY: Problem = { code: "under-way", advice: "Come back later: it is still under way." };

export const MISSING_LOGS: Problem = {
  code: "missing-logs",
  advice: "Try another node, or ask for an evidence file.",
  hint: "Try another node, or an evidence file.",
};

const BLOCKED = "blocked";
const WRONG: Problem = { code: "mismatch", advice: "Check once more from another source before you accuse anybody." };
const GAP: Problem = { code: "missing", advice: "Try another node, or another copy of the evidence." };

export function claims<Name extends string>(texts: Record<Name, string>): Record<Name, Claim> {
  const entries = Object.entries<string>(texts).map(([name, claim]) => [name, { name, claim }]);
  return Object.fromEntries(entries) as Record<Name, Claim>;
}

export function checkOf({ name, claim, code = name }: Claim, outcome: Finding<unknown> | ExplainedError): Check {
  const codeOf = (ending: string): string => `${code.replaceAll(" ", "-")}.${ending}`;
  if (!(outcome instanceof Error)) {
    const { detail } = outcome;
    return {
      name,
      status: "passed",
      inScope: true,
      detail,
      claim,
      code: codeOf("holds"),
      sentence: detail,
      advice: null,
    };
  }
  const [isWrong, inScope] = [outcome instanceof Mismatch, !(outcome instanceof BeyondScope)];
  const isBlocked = outcome instanceof Blocked;
  const problem = outcome.problem ?? (isWrong ? WRONG : inScope && !isBlocked ? GAP : undefined);
  const ending = problem?.code ?? (isBlocked ? BLOCKED : "out-of-scope");
  return {
    ...{ name, status: isWrong ? "failed" : "not checked", inScope, detail: outcome.message, claim },
    ...{ code: codeOf(ending), sentence: outcome.sentence, advice: problem?.advice ?? null },
    ...(outcome instanceof Mismatch && outcome.site && { site: outcome.site }),
  };
}

/** The part of a check's code that tells how it came out, as `under-way`. */
export function endingOf(code: string): string {
  return code.slice(code.indexOf(".") + 1);
}

/** The same checks, with this site for those that failed. */
export function sited(checks: readonly Check[], site: Site): Check[] {
  return checks.map((check) => (check.status === "failed" ? { ...check, site: { ...site, ...check.site } } : check));
}

/** The same check, with other words. */
export function reworded(check: Check, change: (text: string) => string): Check {
  return { ...check, detail: change(check.detail), sentence: change(check.sentence) };
}

/** Runs checks in turn and keeps their outcomes. */
export class Checklist {
  readonly checks: Check[] = [];

  /** `check` returns its finding, or throws Mismatch, Missing or BeyondScope. */
  run<Value>(claim: Claim, check: () => Finding<Value>): Value | undefined {
    try {
      const finding = check();
      this.checks.push(checkOf(claim, finding));
      return finding.value;
    } catch (error) {
      if (!(error instanceof Mismatch || error instanceof Missing || error instanceof BeyondScope)) throw error;
      this.checks.push(checkOf(claim, error));
      return undefined;
    }
  }

  leaveOut(claim: Claim, why: string): void {
    this.checks.push(checkOf(claim, new BeyondScope(why)));
  }
}

/** The first difference, else the first gap. One that time will fill comes last, or it would hide one that stays. */
export function decidingCheck(checks: readonly Check[]): Check | undefined {
  const gaps = checks.filter(({ status, inScope }) => status === "not checked" && inScope);
  const causes = gaps.filter(({ code }) => endingOf(code) !== BLOCKED);
  return (
    checks.find(({ status }) => status === "failed") ??
    causes.find(({ code }) => endingOf(code) !== UNDER_WAY.code) ??
    causes[0] ??
    gaps[0]
  );
}

/** The first difference that has a site. A later round can expose an earlier one, which then comes first. */
export function sitedCheck(checks: readonly Check[]): Check | undefined {
  return checks.filter(({ site }) => site).sort((a, b) => (a.site?.round ?? 0) - (b.site?.round ?? 0))[0];
}

export function judge(checks: readonly Check[]): { verdict: Verdict; reason: string | null } {
  const check = decidingCheck(checks);
  if (check === undefined) return { verdict: "verified", reason: null };
  return { verdict: check.status === "failed" ? "mismatch" : "incomplete", reason: check.detail };
}

/** Holds two sources to one value. Each is a value and the name of where it stands. */
export function expectSame(subject: string, ...sources: [[unknown, string], [unknown, string]]): void {
  const [[one, byOne], [other, byOther]] = sources;
  if (String(one) === String(other)) return;
  throw new Mismatch(`${subject} is ${String(one)} by ${byOne} and ${String(other)} by ${byOther}.`);
}
