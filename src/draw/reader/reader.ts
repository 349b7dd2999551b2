import { httpRpc } from "../../chain/http.js";
import { type Provider, toRpc } from "../../chain/provider.js";
import { type RetryOptions, withRetries } from "../../chain/retry.js";
import { InputError } from "../../core/errors.js";
import { playerText } from "../../core/players.js";
import { checksummed, isWallet, refuseWrongChecksum } from "../../core/wallets.js";
import { idsOfPlayer } from "../player-ids.js";
import { selectVenues } from "../venues.js";
import { type DayState, readDay } from "./day.js";
import { readMatches, type VenueMatches } from "./matches.js";
import { StadiumNode, withTimeout } from "./node.js";
import { type OwnerMatches, readOwnerMatches } from "./owner.js";
import { type PlayerMatch, readPlayerMatch } from "./player.js";
import { chooseDay, parseWhole, type Snapshot } from "./stadium.js";
import { DayWatch } from "./watch.js";

/** Which Stadium to read, and how. */
export interface ReaderOptions extends Omit<RetryOptions, "onProgress"> {
  /** The Stadium's, or that of its Matchmaker or its Arena. */
  address: string;
  /** The Stadium's chain. The default is the one on which it is first found. A provider on another is refused. */
  chainId?: number;
  /** How many blocks behind the latest to read. The default is 0. */
  confirmations?: number;
  /** How long one request may take. The default is 30 seconds. */
  timeoutMs?: number;
}

/** Which day and venue a question is about. */
export interface Scope {
  /** The default is today: the last day that was locked or, before any lock, the first. */
  day?: bigint | number | undefined;
  /** A venue's number or name. The default is all of them. */
  venue?: number | string | undefined;
}

/** Whose tokens count as an owner's. */
export interface OwnerScope extends Scope {
  /** `now`, the default, gives a token that was sold after the lock to its buyer, and `lock` to its seller. */
  heldAt?: "now" | "lock";
  /** One more contract to ask `ownerOf`, such as a vault that knows its stakers. */
  owners?: string;
}

/** Where `watchDays` starts, and how often it looks. */
export interface WatchOptions {
  /** The first day to tell of. The default is today. */
  from?: bigint | number;
  /** The pause between two looks. The default is 4 seconds. */
  pollMs?: number;
  /** Gets each failure of the node or of `onDay`. The watch goes on. The default is `console.error`. */
  onError?: (error: unknown) => void;
}

/** Reads a Stadium's days. It believes its node and the contracts, and verifies nothing. A failure is thrown. */
export interface Reader {
  /** How far a day and each of its venues have come. The default is today. */
  day(day?: bigint | number): Promise<DayState>;
  /** One venue's matches. The venue may be left out if there is only one. */
  matches(scope?: Scope): Promise<VenueMatches>;
  /** One player's match, by id or by name. Digits in a string are an id if the day has that id, and else a name. */
  matchOf(player: bigint | number | string, scope?: Scope): Promise<PlayerMatch>;
  /** The matches of every token that a wallet holds or has staked. */
  matchesOf(owner: string, scope?: OwnerScope): Promise<OwnerMatches>;
  /**
   * Calls `onDay` for each day in order, once it is drawn or has timed out, and again if a late draw or a reorg changes
   * its matches. It waits for `onDay`, and repeats a call that throws. Returns the function that stops it.
   */
  watchDays(onDay: (day: DayState) => unknown, options?: WatchOptions): () => void;
}

/** Timers take no more. */
const MAX_SETTING = 2 ** 31 - 1;

function checkSetting(value: number, name: string, least: number): number {
  if (Number.isInteger(value) && value >= least && value <= MAX_SETTING) return value;
  throw new InputError(`${name} is a whole number from ${least} to ${MAX_SETTING}.`);
}

function parseAddress(address: string, name: string): string {
  if (!isWallet(address) || BigInt(address) === 0n)
    throw new InputError(`${name} must be an address: 0x and 40 hex digits, not all zero.`);
  refuseWrongChecksum(address);
  return checksummed(address);
}

function parsePlayer(player: bigint | number | string): bigint[] {
  if (typeof player !== "string") return [parseWhole(player, "A player's id")];
  refuseWrongChecksum(playerText(player));
  return [...new Set(idsOfPlayer(player))];
}

function onlyVenue({ venueNames }: Snapshot, wanted: Scope["venue"]): number {
  const [venue = 0, another] = selectVenues(venueNames, wanted);
  if (another !== undefined) throw new InputError("Each venue has its own matches. Say which with `venue`.");
  return venue;
}

/** Looks until it is stopped, and then calls nothing more. */
function keepWatching(
  watch: DayWatch,
  tell: (state: DayState) => Promise<void>,
  { pollMs = 4_000, onError = console.error }: WatchOptions,
): () => void {
  checkSetting(pollMs, "pollMs", 1);
  const stopping = new AbortController();
  const { signal } = stopping;
  let timer = setTimeout(look, 0);

  function look(): void {
    const again = (pause: number): void => {
      if (!signal.aborted) timer = setTimeout(look, pause);
    };
    const tellUnlessStopped = (state: DayState): Promise<void> => (signal.aborted ? Promise.resolve() : tell(state));
    watch.look(tellUnlessStopped).then(
      (hasMore) => {
        again(hasMore ? 0 : pollMs);
      },
      (error: unknown) => {
        again(pollMs);
        if (!signal.aborted) onError(error);
      },
    );
  }

  return () => {
    stopping.abort();
    clearTimeout(timer);
  };
}

/** A reader over a provider, or a node's URL. It sends nothing until it is asked, and never a transaction. */
export function createReader(provider: Provider | string, options: ReaderOptions): Reader {
  const { chainId, confirmations = 0, timeoutMs = 30_000 } = options;
  checkSetting(timeoutMs, "timeoutMs", 1);
  const rpc = typeof provider === "string" ? httpRpc(provider, { timeoutMs }) : withTimeout(toRpc(provider), timeoutMs);
  const node = new StadiumNode(withRetries(rpc, options), {
    address: parseAddress(options.address, "The Stadium"),
    chainId,
    confirmations: checkSetting(confirmations, "confirmations", 0),
  });
  // While a day is being told, a node that lags must not answer its listener with the state from before the draw.
  const telling = new Set<DayState>();
  const read = <Result>(scope: Scope, ask: (now: Snapshot, day: bigint) => Promise<Result>): Promise<Result> =>
    node.read(Math.max(0, ...[...telling].map(({ block }) => block)), (now) => ask(now, chooseDay(now, scope.day)));

  return {
    day: (day) => read({ day }, readDay),
    matches: (scope = {}) => read(scope, (now, day) => readMatches(now, day, onlyVenue(now, scope.venue))),
    async matchOf(player, scope = {}) {
      const ids = parsePlayer(player);
      return read(scope, (now, day) => readPlayerMatch(now, day, ids, selectVenues(now.venueNames, scope.venue)));
    },
    async matchesOf(owner, scope = {}) {
      const { heldAt = "now", owners } = scope;
      if (!["now", "lock"].includes(heldAt)) throw new InputError('heldAt is "now" or "lock".');
      const search = {
        owner: parseAddress(owner, "The owner"),
        heldAt,
        owners: owners && parseAddress(owners, "`owners`"),
      };
      return read(scope, (now, day) =>
        readOwnerMatches(now, { ...search, day }, selectVenues(now.venueNames, scope.venue)),
      );
    },
    watchDays(onDay, watching = {}) {
      const from = watching.from === undefined ? undefined : parseWhole(watching.from, "A day");
      const tell = async (state: DayState): Promise<void> => {
        telling.add(state);
        try {
          await onDay(state);
        } finally {
          telling.delete(state);
        }
      };
      return keepWatching(new DayWatch(node, from), tell, watching);
    },
  };
}
