import type { Diagnosis } from "../doctor.js";
import type { StadiumStatus } from "../status.js";
import type { Duties, Problem } from "./duties.js";

/** How a keeper is doing, as `/health` tells it. */
export interface Health {
  /** False once a problem has outlasted the keeper's patience. */
  healthy: boolean;
  stadium: StadiumStatus | null;
  /** What holds up the present day. */
  problems: Problem[];
  /** What can wait for working hours: earlier days that are not done with, and the doctor's findings. */
  earlierDays: bigint[];
  doctor: Diagnosis[];
}

/** What the keeper saw last. `backlog` has the days that lack their evidence file. */
export interface Seen extends Pick<Health, "stadium" | "doctor"> {
  backlog: bigint[];
}

export const PATIENCE_MS = 1_800_000;

/** A duty to one day has that day at the end of its name. */
function dayOf(duty: string): bigint | undefined {
  const [digits] = /\d+$/.exec(duty) ?? [];
  return digits === undefined ? undefined : BigInt(digits);
}

export function healthOf({ stadium, backlog, doctor }: Seen, duties: Duties, patienceMs: number): Health {
  const isEarlier = (day: bigint | undefined): day is bigint => day !== undefined && day !== stadium?.lastLockedDay;
  const days = new Set([...backlog, ...duties.problems.map(({ duty }) => dayOf(duty))]);
  const earlierDays = [...days].filter(isEarlier).sort((a, b) => Number(b - a));
  const problems = duties.problems.filter(({ duty }) => !isEarlier(dayOf(duty)) || duties.isGrave(duty));
  const healthy = problems.every(({ since }) => since.getTime() > Date.now() - patienceMs);
  return { healthy, stadium, problems, earlierDays, doctor };
}
