// What every command does that commits a draw to a round of drand.
import { existsSync } from "node:fs";
import type { Args } from "../../command/flags.js";
import { parseCount, parseDuration, parseTime, refuse } from "../../command/parse.js";
import type { Output } from "../../command/run.js";
import { InputError } from "../../core/errors.js";
import { formatEvidenceOf } from "../../core/evidence/file.js";
import { formatTime } from "../../core/time.js";
import { checkWritable, writeWhole } from "../../files/write.js";
import { clockSays, now } from "../../randomness/drand/clock.js";
import { parseNetwork } from "../../randomness/drand/commands/options.js";
import { labelOf, MAX_ROUND, timeOfRound } from "../../randomness/drand/rules/networks.js";
import type { CommitOptions } from "../commit.js";
import { digestOf } from "../rules/commitment.js";
import { commitmentEnvelope, type CommitmentEvidence } from "../schema.js";

/** Whoever is only told to add a zone would add the example's Z, and be hours out. */
function refuseLocalTime(typed = ""): void {
  const time = typed.trim().replace(" ", "T");
  if (!/^\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d)?$/.test(time) || Number.isNaN(Date.parse(time))) return;
  const [, offset = "Z"] =
    /GMT([+-].*)/.exec(new Date(time).toLocaleString("en", { timeZoneName: "longOffset" })) ?? [];
  throw new InputError(`--at needs a time with its zone. In this machine's zone, write ${time}${offset}.`);
}

/** `from` is the Unix time that a duration counts from. A command with a `usualDelay` needs neither flag. */
export function parseCommitOptions(args: Args, usualDelay?: number, from = now()): CommitOptions {
  const [network, round] = [parseNetwork(args), parseCount(args, "round", 1, MAX_ROUND)];
  if (round !== undefined) {
    refuse(args, ["at"], "--round says when to draw.");
    return { network, round };
  }
  refuseLocalTime(args.at);
  // A short number is no Unix time, and may be seconds or minutes.
  if (args.at !== undefined && !/[smhd]\s*$|^\s*\d{4}-|^\s*\d{9,}\s*$/.test(args.at))
    throw new InputError(
      "--at must be a time with its zone such as 2030-01-31T18:00Z, a duration such as 30s or 10m, or Unix seconds.",
    );
  const delay = args.at === undefined ? usualDelay : /[smhd]\s*$/.test(args.at) ? parseDuration(args, "at") : undefined;
  const at = delay === undefined ? parseTime(args, "at") : from + delay;
  if (at === undefined)
    throw new InputError("Say when to draw: --at TIME, such as 2030-01-31T18:00Z or 10m, or --round R.");
  return { network, at };
}

/** A commitment that players may have seen is never replaced. */
export async function checkFreshPath(path: string): Promise<void> {
  if (existsSync(path))
    throw new InputError(`Nothing was committed: ${path} exists. Move it, or give --commit another path.`);
  await checkWritable(path);
}

export function writeCommitment(path: string, file: CommitmentEvidence): Promise<void> {
  return writeWhole(path, formatEvidenceOf(commitmentEnvelope, file));
}

export function announcementOf({ fingerprint, network, round }: CommitmentEvidence): string[] {
  const due = timeOfRound(round);
  const here = new Date(1_000 * due).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "long" });
  return [
    `Fingerprint: ${fingerprint}`,
    `Show it to the players before ${formatTime(due)}, when ${labelOf(network)} publishes round ${round}.`,
    `Here that is ${here}. ${clockSays()}: if that is slow, there is less time than it seems.`,
  ];
}

export function asTyped(path: string): string {
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

/** `next` is the command that finishes it. */
export function committedOutput(
  path: string,
  file: CommitmentEvidence,
  next = `drawproof finish ${asTyped(path)}`,
): Output {
  const { fingerprint, network, round } = file;
  const time = formatTime(timeOfRound(round));
  return {
    json: () => ({ commitment: digestOf(file), fingerprint, round, time, drand: network, file: path }),
    lines: () => [`Wrote ${path}.`, ...announcementOf(file), `Next, from then on: ${next}`],
  };
}
