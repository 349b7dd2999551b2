import { ZeroAddress } from "ethers";
import { isRevert, wasRefused } from "../../../chain/reverts.js";
import { InputError } from "../../../core/errors.js";
import { type Deployment, deploymentNamedBy } from "../../contracts.js";
import { readNames } from "../../lists.js";
import { AS_THE_OPERATOR } from "../../reverts.js";
import { keyOf } from "../../rules/ids.js";
import { finishImport, IMPORT_STAYS_OPEN, packLargeIds } from "../enroll.js";
import type { Session } from "../session.js";
import { carryGroups, type GroupsMove } from "./groups.js";
import { screen } from "./obstacles.js";
import { carryOver, firstOfEach } from "./send.js";
import { compare, type Difference, pendingOf, readSnapshot, type Snapshot } from "./survey.js";
import { matchVenues } from "./venues.js";

/** How far `migrate` goes, and where the venues go. */
export interface MigrateOptions {
  /** The successor's venue for each old one, in order. Left out, they are matched by name, and else by number. */
  into?: readonly (string | number)[];
  /** Afterwards end the successor's import, if the migration is complete. */
  finishImport?: boolean;
  /** End it although the gate has refused some. Only their owners can enrol them then. */
  skipRefused?: boolean;
  /** Only compare, and send nothing. */
  dryRun?: boolean;
}

/** What `migrate` did, in numbers of players, and how the two rosters compare afterwards. */
export interface Migration {
  /** The old Stadium, the block at which it was last read, and the day that was open on it. */
  from: { stadium: string; block: number; day: bigint; players: number };
  /** The successor's venue for each old one. Null for an empty venue that has none. */
  into: (number | null)[];
  added: number;
  moved: number;
  removed: number;
  /** The old Stadium's players who stand in the matching venue. */
  matching: number;
  differences: Difference[];
  /** Null unless the old Stadium keeps a roster's groups apart. */
  groups: GroupsMove | null;
  /** Whether nobody is pending or refused, and no group is left to carry. */
  complete: boolean;
  /** Whether the successor's import is still open. */
  importing: boolean;
}

/** Each pass after the first takes up what changed during the one before. */
const MAX_PASSES = 5;

/** With those that send only a part, in search of how many a gate takes. */
const MAX_TRIES = 200;

/** Somebody acted on the successor between our reading and our sending. */
const OVERTAKEN = ["AlreadyEnrolled", "NotEnrolled"];

async function checkSuccession(old: Deployment, { deployment, account }: Session): Promise<void> {
  if (old.addresses.stadium === deployment.addresses.stadium)
    throw new InputError(
      "The old Stadium and its successor are the same. Deploy the successor, or give it as --address.",
    );
  const [had, has] = (await Promise.all([old.stadium.token(), deployment.stadium.token()])).map((token) =>
    token === ZeroAddress ? "no token" : `the token ${token}`,
  );
  if (had !== has)
    throw new InputError(`The old Stadium has ${had}, and the successor has ${has}. Deploy a successor with ${had}.`);
  if (account.address !== (await deployment.stadium.owner()))
    throw new InputError(`${account.address} is not the successor's operator. ${AS_THE_OPERATOR}`);
}

function notOpen(which: string, { addresses }: Deployment): never {
  throw new InputError(
    `${which} is not open, and its day may still remove players. Finish that day with \`draw advance\` and ` +
      `\`draw reopen\`, each with --address ${addresses.stadium}.`,
  );
}

async function withNames(old: Snapshot, differences: Difference[]): Promise<Difference[]> {
  const ids = differences.map(({ id }) => id);
  const names = new Map([...(await readNames(old.deployment, ids))].map(([id, name]) => [keyOf(id), name]));
  return differences.map((difference) => ({ ...difference, name: names.get(keyOf(difference.id)) }));
}

function countArrived(
  tried: ReadonlyMap<string, Difference>,
  { standing }: Snapshot,
): Pick<Migration, "added" | "moved" | "removed"> {
  const done = [...tried].filter(([key, { wanted }]) => (standing.get(key) ?? null) === wanted).map(([, each]) => each);
  const added = done.filter(({ venue }) => venue === null).length;
  const removed = done.filter(({ wanted }) => wanted === null).length;
  return { added, moved: done.length - added - removed, removed };
}

/**
 * Copies the open roster of the Stadium at `from`, with its names and groups, to the session's. The old Stadium is only
 * read. Only the difference is sent, so running it again resumes it, and takes up what has changed on the old one.
 */
export async function migrate(session: Session, from: string, options: MigrateOptions = {}): Promise<Migration> {
  const { deployment } = session;
  const { stadium } = deployment;
  const [{ dryRun = false }, { draft }] = [options, session.account];
  const source = await deploymentNamedBy(deployment.rpc, from);
  await checkSuccession(source, session);
  const [since, operator, token] = [Number(await stadium.deployedIn()), await stadium.owner(), await stadium.token()];
  const tried = new Map<string, Difference>();
  let old: Snapshot | undefined;
  let [passes, assigned, most] = [0, 0, Infinity];

  for (let tries = 0; ; tries++) {
    // If the old Stadium is locked on the way, the roster that was read last still holds.
    old = (await readSnapshot(source, since)) ?? old ?? notOpen("The old Stadium", source);
    const successor = (await readSnapshot(deployment, since)) ?? notOpen("The successor", deployment);
    const inUse = new Set(old.standing.values());
    const venues = matchVenues(source.venueNames, deployment.venueNames, (venue) => inUse.has(venue), options.into);
    const differences = await withNames(old, compare(old, successor, venues, operator));
    const mayAct = token === ZeroAddress || successor.importing;
    await screen(session, differences, successor, mayAct);
    // Groups go first, so that a lock in between finds nobody enrolled without theirs.
    const groups = await carryGroups(session, old, since, dryRun);
    assigned += groups?.assigned ?? 0;

    const pending = pendingOf(differences);
    const isDue = pending.length > 0 && mayAct && !dryRun;
    if (isDue && draft) {
      // The chain stays as it is, so a further pass would write the same calls again.
      await carryOver(session, pending, successor);
      if (options.finishImport && successor.importing) draft.notes.push(IMPORT_STAYS_OPEN);
    } else if (isDue && passes < MAX_PASSES && tries < MAX_TRIES) {
      const part = firstOfEach(pending, most);
      for (const player of part) tried.set(keyOf(player.id), player);
      try {
        await carryOver(session, part, successor);
        if (part.length === pending.length) passes++;
        most *= 2;
      } catch (error) {
        // A gate that caps a venue admits each of them, and not all together.
        if (isRevert(error, OVERTAKEN)) passes++;
        else if (wasRefused(error) && Math.min(most, part.length) > 1) most = Math.min(most, part.length) >> 1;
        else if (!isRevert(error, ["EntryRefused"])) throw error;
      }
      continue;
    }

    const isSent = pending.length === 0 && (groups?.pending ?? 0) === 0;
    const complete = isSent && !differences.some(({ reason }) => reason === "refused");
    if (!dryRun) await packLargeIds(session);
    // It cannot be undone, and a gate that is out of order refuses everybody.
    if (!dryRun && options.finishImport && (options.skipRefused ? isSent : complete)) await finishImport(session);
    return {
      from: { stadium: source.addresses.stadium, block: old.block, day: old.day, players: old.standing.size },
      into: venues,
      ...countArrived(tried, successor),
      matching: old.standing.size - differences.filter(({ oldVenue }) => oldVenue !== null).length,
      differences,
      groups: groups && { ...groups, assigned },
      complete,
      importing: (await stadium.status()).importing,
    };
  }
}
