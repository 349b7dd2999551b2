// All of one owner's matches.
import { isPruned } from "../../chain/retry.js";
import { InputError } from "../../core/errors.js";
import { keyOf } from "../rules/ids.js";
import { type Dated, isLocked, readVenue } from "./day.js";
import { readFrozenOwners } from "./frozen-owners.js";
import { type Holder, readHolders } from "./holders.js";
import { place, type Placement, readSeats, seatsOf } from "./matches.js";
import { readLock, readRoster } from "./roster.js";
import type { Snapshot } from "./stadium.js";
import { addressFrom, ifPresent, type State, view } from "./views.js";

/**
 * One owner's day, with an entry for each of their players. Only `drawn` has the whole list. It is `pending` while the day
 * is not locked or one of those players is not drawn, and `partial` if the owners of the ids in `unknown` cannot be told.
 */
export type OwnerMatches = Dated &
  (
    { status: "drawn"; matches: Placement[] } | { status: "pending" | "partial"; known: Placement[]; unknown: bigint[] }
  );

export interface Search {
  day: bigint;
  /** With its checksum. */
  owner: string;
  heldAt: "now" | "lock";
  /** An IOwners that the caller names, such as a vault. */
  owners: string | undefined;
}

/** The IOwners that a day's settings name, unless it holds a roster's groups, which are nobody's. */
async function readSource(now: Snapshot, day: bigint): Promise<string | undefined> {
  if (!now.isSecondBuild) return undefined;
  const version = isLocked(now, day)
    ? (await readLock(now, day)).settingsVersion
    : (await view(now, now.matchmaker, "settingsVersion()")).field(0);
  const source = (await view(now, now.matchmaker, "drawSettings(uint32)", [version])).address(1);
  if (source === null) return undefined;
  if ((await ifPresent(addressFrom(now, source, "stadium()"))) !== now.stadium) return source;
  const groups = view(now, source, "groupNames(uint256,uint256)", [0, 0]).then((answer) => answer.list(0));
  return (await ifPresent(groups)) === undefined ? source : undefined;
}

/** `open` are those for whom no contract names an owner but the game. */
interface Sorted {
  owned: bigint[];
  open: bigint[];
}

function sort(ids: readonly bigint[], answers: readonly (readonly Holder[])[]): Sorted {
  const isSaid = (index: number, holder: Holder): boolean => answers.some((holders) => holders[index] === holder);
  return {
    owned: ids.filter((_, index) => isSaid(index, "wanted")),
    open: ids.filter((_, index) => !isSaid(index, "wanted") && !isSaid(index, "other")),
  };
}

async function thenAsk({ owned, open }: Sorted, ask: (ids: bigint[]) => Promise<Sorted>): Promise<Sorted> {
  const more = open.length === 0 ? { owned: [], open } : await ask(open);
  return { owned: [...owned, ...more.owned], open: more.open };
}

class OwnerSearch {
  private readonly contracts: string[];

  constructor(
    private readonly now: Snapshot,
    private readonly search: Search,
    private readonly source: string | undefined,
  ) {
    this.contracts = [...new Set([now.token, source, search.owners].flatMap((contract) => contract ?? []))];
    if (this.contracts.length === 0)
      throw new InputError("This Stadium has no token, and nothing else says who owns its players. Ask by player.");
  }

  /** `staked` are those of the open ones that the game holds. The others do not exist. */
  private async inState(state: State, ids: bigint[]): Promise<Sorted & { staked: bigint[] }> {
    const [{ game }, { owner }] = [this.now, this.search];
    const answers: Holder[][] = [];
    for (const contract of this.contracts) answers.push(await readHolders(state, contract, ids, owner, game));
    const { owned, open } = sort(ids, answers);
    const held = new Set(ids.filter((_, index) => answers.some((each) => each[index] === "game")).map(keyOf));
    const [staked, gone] = [open.filter((id) => held.has(keyOf(id))), open.filter((id) => !held.has(keyOf(id)))];
    if (game === null || this.contracts.includes(game)) return { owned, open, staked };
    // Only about what it holds: a game may be a collection of its own, with the same numbers.
    const stakers = sort(staked, [await readHolders(state, game, staked, owner, game)]);
    return { owned: [...owned, ...stakers.owned], open: [...gone, ...stakers.open], staked: stakers.open };
  }

  /** The logs of frozen owners outlast the state of the lock's block, which most nodes soon drop. */
  private async inLogs(venue: number, ids: bigint[]): Promise<Sorted> {
    const [{ now }, { day, owner }] = [this, this.search];
    if (this.source === undefined) return { owned: [], open: ids };
    const [frozen, roster] = [await readFrozenOwners(now, day, venue), await readRoster(now, day, venue)];
    const owners = new Map(roster.map((id, position) => [keyOf(id), frozen[position] ?? null]));
    const holders = ids.map((id) => {
      const found = owners.get(keyOf(id)) ?? null;
      return found === owner ? "wanted" : [null, now.game, this.search.owners].includes(found) ? "nobody" : "other";
    });
    return sort(ids, [holders]);
  }

  private async atLock(venue: number, ids: bigint[]): Promise<Sorted> {
    return thenAsk(await this.inLogs(venue, ids), async (open) => {
      const { block } = await readLock(this.now, this.search.day);
      try {
        // A token that was burnt before the lock is nobody's.
        const { owned, staked } = await this.inState(this.now.at(block), open);
        return { owned, open: staked };
      } catch (error) {
        if (isPruned(error)) return { owned: [], open };
        throw error;
      }
    });
  }

  async among(venue: number, ids: bigint[]): Promise<Sorted> {
    if (!isLocked(this.now, this.search.day)) return this.inState(this.now, ids);
    if (this.search.heldAt === "lock") return this.atLock(venue, ids);
    // A loser's token may be burnt by now, and its match must not vanish from its owner's list.
    return thenAsk(await this.inState(this.now, ids), (open) => this.atLock(venue, open));
  }
}

export async function readOwnerMatches(now: Snapshot, search: Search, venues: number[]): Promise<OwnerMatches> {
  const { day } = search;
  const owners = new OwnerSearch(now, search, await readSource(now, day));
  let [known, unknown]: [Placement[], bigint[]] = [[], []];
  for (const venue of venues) {
    const state = await readVenue(now, day, venue);
    const seats = await readSeats(now, day, state);
    const { owned, open } = await owners.among(
      venue,
      seats.map(({ id }) => id),
    );
    known = known.concat(await place(now, day, state, seatsOf(seats, owned)));
    unknown = unknown.concat(open);
  }
  const dated = { day, block: now.block };
  if (!isLocked(now, day) || known.some(({ status }) => status === "pending"))
    return { ...dated, status: "pending", known, unknown };
  return unknown.length > 0
    ? { ...dated, status: "partial", known, unknown }
    : { ...dated, status: "drawn", matches: known };
}
