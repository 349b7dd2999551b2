export type Verdict = "verified" | "mismatch" | "incomplete";

/** One link in the chain from the roster to the matches. */
export interface Check {
  name: string;
  status: "passed" | "failed" | "not checked";
  detail: string;
}

/** Something is proved wrong. */
export class Mismatch extends Error {}

/** Something is not there, which a lagging or pruned node can cause as well as a cheat. So it accuses nobody. */
export class Missing extends Error {}

/** Runs checks in turn and keeps their outcomes. */
export class Checklist {
  readonly checks: Check[] = [];

  /** `check` returns what it established and a value for later checks, or throws Mismatch or Missing. */
  run<Value>(name: string, check: () => { detail: string; value?: Value }): Value | undefined {
    try {
      const { detail, value } = check();
      this.checks.push({ name, status: "passed", detail });
      return value;
    } catch (error) {
      if (!(error instanceof Mismatch || error instanceof Missing)) throw error;
      this.checks.push({ name, status: error instanceof Mismatch ? "failed" : "not checked", detail: error.message });
      return undefined;
    }
  }
}

/** The verdict, and the finding that decides it: the first difference, else the first gap. */
export function judge(checks: readonly Check[]): { verdict: Verdict; reason: string | null } {
  const failed = checks.find(({ status }) => status === "failed");
  if (failed) return { verdict: "mismatch", reason: failed.detail };
  const gap = checks.find(({ status }) => status === "not checked");
  return gap ? { verdict: "incomplete", reason: gap.detail } : { verdict: "verified", reason: null };
}
