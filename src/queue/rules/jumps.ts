// A clock that is set, as against time that passes.

/** Less than this may be a slow write, and is taken as time that has passed. */
const LEAST_JUMP_MS = 2_000;

/** How far a clock has jumped that went on by `shown` while a steady timer went on by `elapsed`. In milliseconds. */
export function jumpOf(shown: number, elapsed: number): number {
  const jump = Math.round(shown - elapsed);
  return Math.abs(jump) > LEAST_JUMP_MS ? jump : 0;
}

export function describeJump(jump: number): string {
  return `${jump < 0 ? "went back" : "skipped"} ${(Math.abs(jump) / 1_000).toFixed(1)} s`;
}
