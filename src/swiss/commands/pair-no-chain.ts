// Pairing with drand and no chain: commit, show the fingerprint, wait for the beacon.
import { existsSync } from "node:fs";
import { dirname, parse, relative, resolve } from "node:path";
import type { Context } from "../../command/context.js";
import { refuse } from "../../command/parse.js";
import { type Output, printNote } from "../../command/run.js";
import {
  announcementOf,
  asTyped,
  checkFreshPath,
  committedOutput,
  parseCommitOptions,
  writeCommitment,
} from "../../commitment/commands/commit.js";
import { noteOnClock, parseAwaitOptions } from "../../commitment/commands/finish.js";
import { commitDraw } from "../../commitment/commit.js";
import { withResult } from "../../commitment/finish.js";
import { digestOf, wordOf } from "../../commitment/rules/commitment.js";
import type { CommitmentEvidence } from "../../commitment/schema.js";
import { InputError, UnavailableError } from "../../core/errors.js";
import { MAX_EVIDENCE_BYTES } from "../../core/evidence/file.js";
import { isSameJson } from "../../core/json.js";
import { readText } from "../../files/text.js";
import { awaitBeacon, type AwaitOptions } from "../../randomness/drand/await.js";
import { clockSays, faultOfClock, now, slowClockBy } from "../../randomness/drand/clock.js";
import { parseNetwork } from "../../randomness/drand/commands/options.js";
import { fetchLatestRound, relaysFor } from "../../randomness/drand/relays.js";
import { labelOf, timeOfRound } from "../../randomness/drand/rules/networks.js";
import { type EventFile, type PendingRound, withPairing } from "../files/event-file.js";
import { commitmentOfRound } from "../operations/no-chain.js";
import { encodePairing } from "../rules/record.js";
import { bookmarkOf, rewound } from "../rules/rewind.js";
import { roundFormat } from "../rules/round-format.js";
import { breachOfFirstRecord } from "../rules/succession.js";
import { swissRules } from "../rules/versions.js";
import { checkReady } from "./ready.js";
import { changeEvent, type Source } from "./source.js";

/** Time enough to read a fingerprint out, or to photograph it. */
const USUAL_DELAY_SECONDS = 30;

/** Once its beacon is out, another commitment would be a second roll. */
function checkMayRecommit({ round, beacon }: PendingRound, latest = 1): void {
  if (timeOfRound(beacon.round) <= now() || beacon.round <= latest)
    throw new InputError(
      `Round ${round} is committed to a beacon that is public, and binds. ${slowClockBy(latest) ?? `${clockSays()}.`} Pair it without --recommit.`,
    );
}

/** `asks` is given if the relays are about to be asked anyway. They can then prove this machine's clock wrong. */
async function commitRound({ args }: Context, file: EventFile, asks?: AwaitOptions): Promise<CommitmentEvidence> {
  checkReady(file.tournament, args);
  // What cannot be taken back must never be what the verifier would call a mismatch.
  const breach = breachOfFirstRecord(file.tournament);
  if (breach !== undefined)
    throw new InputError(
      `Nothing was committed, since the event's file contradicts itself: ${breach}. Take a copy that was not edited.`,
    );
  const network = parseNetwork(args) ?? (file.pending ?? file.pairings.at(-1))?.beacon?.network ?? "quicknet";
  const relays = asks ? relaysFor(network, asks) : [];
  if (asks && relays.length === 0)
    throw new InputError(
      "Nothing was committed: there is no relay to ask. Give --relay URL, or commit first with --commit FILE.",
    );
  const latest = asks && (await fetchLatestRound(network, relays));
  if (asks && latest === undefined)
    throw new UnavailableError(
      `Nothing was committed: no relay gives a valid beacon of ${labelOf(network)}. Check the connection, --relay and --drand; or commit all the same, with --commit FILE.`,
    );
  if (file.pending) checkMayRecommit(file.pending, latest);
  const fault = latest === undefined ? undefined : faultOfClock(latest);
  const when = parseCommitOptions(args, USUAL_DELAY_SECONDS, Math.max(now(), timeOfRound(latest ?? 1)));
  const { tournament } = file;
  const commitment = commitDraw(roundFormat(file.rules), tournament, {
    ...when,
    network,
    title: tournament.terms.title,
  });
  if (commitment.round <= (latest ?? 0))
    throw new InputError(
      `Nothing was committed. drand's round ${commitment.round} is public already. ${fault ?? ""}`.trim(),
    );
  if (fault !== undefined) printNote(fault);
  return commitment;
}

/** The event's file is written first, so that an interruption cannot lead to a second commitment. */
async function notePending(context: Context, path: string, file: EventFile, asks?: AwaitOptions): Promise<EventFile> {
  const { dir, name } = parse(path);
  const bookmark = bookmarkOf(file.tournament);
  const earlier = file.pairings.filter(({ round }) => round === bookmark.round).length;
  const out =
    context.args.commit ??
    resolve(dir, `${name}.round-${bookmark.round}${earlier > 0 ? `.try-${earlier + 1}` : ""}.json`);
  if (resolve(context.args.out ?? "") === resolve(out))
    throw new InputError(`Nothing was committed: ${out} is for the round's commitment. Give --out another path.`);
  const noted = relative(dirname(path), out);
  if (!file.pending || !(await mayWrite(out, noted, pendingCommitment(file, file.pending)))) await checkFreshPath(out);
  const commitment = await commitRound(context, file, asks);
  const { network, round, fingerprint } = commitment;
  const [, changed] = await changeEvent(path, (latest) => {
    if (!isSameJson(latest, file))
      throw new InputError("Nothing was committed: the event has changed meanwhile. Run this again.");
    if (file.pending) checkMayRecommit(file.pending);
    return { ...latest, pending: { ...bookmark, beacon: { network, round, fingerprint }, file: noted } };
  });
  await writeCommitment(out, commitment);
  if (file.pending) printNote(`The fingerprint ${file.pending.beacon.fingerprint} is void: tell the players so.`);
  return changed;
}

function pendingCommitment(file: EventFile, pending: PendingRound): CommitmentEvidence {
  const commitment = commitmentOfRound(file, pending, pending.beacon);
  if (commitment.fingerprint === pending.beacon.fingerprint) return commitment;
  throw new InputError(
    `The event's file no longer gives what round ${pending.round} was committed with. Undo what was edited by hand, or take a copy.`,
  );
}

/** The event's file may be somebody else's, so the path that it names must be a new file beside it, or this commitment. */
async function mayWrite(path: string, noted: string, { checksum }: CommitmentEvidence): Promise<boolean> {
  if (!existsSync(path)) return /^\w[^\\/]*\.json$/.test(noted);
  return (await readText(path, MAX_EVIDENCE_BYTES).catch(() => "")).includes(checksum);
}

/** Either what `--commit` prints, or the event with its new round. */
export async function pairWithBeacon(
  context: Context,
  path: string,
  source: Source,
): Promise<{ committed: Output } | { paired: EventFile; note?: string }> {
  const { args } = context;
  refuse(args, ["rpc"], "This event is not on a chain; `swiss register` puts it there.");
  const onlyCommits = args.commit !== undefined;
  if (onlyCommits) refuse(args, ["beacon", "wait", "out"], "--commit only commits.");
  if (source.kind !== "event") {
    if (args.commit === undefined)
      throw new InputError(
        "A roster or a TRF file cannot keep a commitment. Give --commit FILE, or use `swiss create`.",
      );
    await checkFreshPath(args.commit);
    const commitment = await commitRound(context, source.file);
    await writeCommitment(args.commit, commitment);
    return { committed: committedOutput(args.commit, commitment) };
  }

  const options = onlyCommits ? {} : await parseAwaitOptions(context);
  let { file } = source;
  if (file.pending === undefined || args.recommit)
    file = await notePending(context, path, file, onlyCommits ? undefined : options);
  else
    refuse(
      args,
      ["commit", "at", "round"],
      `Round ${file.pending.round} is committed, as ${file.pending.beacon.fingerprint}. Until its time, --recommit replaces that.`,
    );
  const pending = file.pending as PendingRound;
  const [commitment, out] = [pendingCommitment(file, pending), resolve(dirname(path), pending.file)];
  if (onlyCommits)
    return { committed: committedOutput(args.commit ?? "", commitment, `drawproof swiss pair ${asTyped(path)}`) };

  if (!options.beacon && timeOfRound(commitment.round) > now())
    for (const line of [...announcementOf(commitment), `The players' file of this round is ${out}.`]) printNote(line);
  const { round, signature } = await awaitBeacon(commitment.network, commitment.round, options);
  const word = wordOf(digestOf(commitment), round, signature);
  const pairing = swissRules(file.rules).pair(rewound(file.tournament, pending), word);
  const { beacon, file: noted, ...bookmark } = pending;
  const [, paired] = await changeEvent(path, (latest) => {
    if (latest.tournament.rounds.length >= pending.round) return latest;
    if (latest.pending?.beacon.fingerprint !== beacon.fingerprint)
      throw new InputError(`Round ${pending.round} was committed anew meanwhile. Run this again.`);
    return withPairing({ ...latest, pending: undefined }, { pairing, word, bookmark }, true, { ...beacon, signature });
  });
  if (await mayWrite(out, noted, commitment))
    await writeCommitment(out, withResult(commitment, signature, encodePairing(pairing)));
  return { paired, note: noteOnClock(commitment, options.beacon === undefined) };
}
