import { counted } from "../../src/core/counts.js";

export function nowInSeconds(): number {
  return Date.now() / 1_000;
}

/** In the reader's zone, and with its name. */
export function localTime(unixSeconds: number): string {
  return new Date(1_000 * unixSeconds).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "long" });
}

/** As a clock shows it: 4:05, 1:04:05, or 2 days 1:04:05. */
export function clockFace(seconds: number): string {
  const all = Math.max(Math.ceil(seconds), 0);
  const [days, face] = [Math.floor(all / 86_400), new Date(1_000 * (all % 86_400)).toISOString().slice(11, 19)];
  return days > 0 ? `${counted(days, "day")} ${face}` : face.replace(/^00:0?|^0/, "");
}
