export function formatTime(unixSeconds: number | bigint | string): string {
  const date = new Date(Number(unixSeconds) * 1000);
  // A contract's 48 bits reach further than a Date.
  return Number.isNaN(date.getTime()) ? `Unix time ${unixSeconds}` : date.toISOString().replace(".000Z", "Z");
}

const SECONDS_IN = { d: 86_400, h: 3_600, m: 60 };

/** As a flag takes it, in the largest unit that is exact. */
export function formatDuration(seconds: number): string {
  const [unit, size] = Object.entries(SECONDS_IN).find(([, each]) => seconds % each === 0) ?? ["s", 1];
  return `${seconds / size}${unit}`;
}
