// Makes sure that the node is the primary, and that what the service acts on would outlive a failover.
// In this file a replica is one of Redis's, not one of the service's.
import type { Redis } from "ioredis";
import { DoubtfulPrimaryError } from "./redis-connection.js";
import { READ_ONLY, reasonOf, UNREACHABLE } from "./redis-reasons.js";
import type { Waiting } from "./redis-url.js";

const WAIT_MS = 1_000;

/** A replica that has gone may have been promoted. This is time for the sentinels, or the name, to say so. */
const PATIENCE_MS = 5_000;

/** A replica reports every second. */
const LONGEST_SILENCE_S = 3;

/** What is known of one primary. Offsets are Redis's, in its stream of writes. */
interface Primary {
  offset: number;
  /** How many replicas a write waits for. */
  expected: number;
  /** A replica that was given up counts again from here. */
  rejoinOffset: number;
  shortfall?: { since: number; offset: number };
}

function newPrimary(): Primary {
  return { offset: 0, expected: 0, rejoinOffset: 0 };
}

function fieldOf(info: string, name: string): string {
  return new RegExp(`^${name}:(.*)`, "m").exec(info)?.[1] ?? "";
}

/** At the turn of a second Redis may report a lag of -1. */
export function offsetsOfLiveReplicas(info: string): number[] {
  return [...info.matchAll(/^slave\d+:.*state=online,offset=(\d+),lag=(-?\d+)/gm)]
    .filter(([, , lag]) => Number(lag) <= LONGEST_SILENCE_S)
    .map(([, offset]) => Number(offset));
}

/** Hosted servers forbid commands, or do not know them. */
async function isAllowed(command: Promise<unknown>): Promise<boolean> {
  try {
    await command;
    return true;
  } catch (error) {
    if (/^(NOPERM|ERR)\b/.test(reasonOf(error))) return false;
    throw error;
  }
}

export class Replication {
  /** By replication id, which a promotion changes. A name may lead to the old and the new one by turns. */
  private readonly primaries = new Map<string, Primary>();
  private primary = newPrimary();
  /** The replicas have the log up to here. */
  private confirmed = 0;

  private constructor(
    private readonly redis: Redis,
    /** A hash in which the field "barrier" is free. */
    private readonly key: string,
    private readonly waiting: Waiting,
    private readonly allows: { info: boolean; wait: boolean },
  ) {
    redis.on("close", () => (this.confirmed = 0));
  }

  static async of(redis: Redis, key: string, waiting: Waiting): Promise<Replication> {
    const allows = { info: await isAllowed(redis.info("replication")), wait: await isAllowed(redis.wait(0, 1)) };
    if (waiting.minReplicas > 0 && !allows.wait) throw new Error("it forbids WAIT, which minReplicas needs");
    return new Replication(redis, key, waiting, allows);
  }

  get warnings(): string[] {
    const { allows, waiting } = this;
    if (!waiting.isOn) return [];
    if (!allows.wait) return ["Redis forbids WAIT, so a failover may lose acknowledged tickets."];
    return allows.info || waiting.minReplicas > 0
      ? []
      : ["Redis forbids INFO, so a failover may lose acknowledged tickets. Add minReplicas to its URL."];
  }

  /** For a command that has just been sent. A demoted node would go on answering reads. */
  async onPrimary<Result>(command: Promise<Result>): Promise<Result> {
    const [result] = await Promise.all([command, this.observe()]);
    return result;
  }

  /** Resolves once the replicas have all that the primary had when it ran the command. */
  async replicated<Result>(command: Promise<Result>): Promise<Result> {
    const { stream } = this.redis;
    const result = await this.onPrimary(command);
    await this.confirm(stream, true);
    return result;
  }

  /** Likewise for a command that writes or reads the log, unless they are known to have its last row. */
  async replicatedRows<Result>(
    access: "write" | "read",
    command: Promise<Result>,
    lastOf: (result: Result) => number,
  ): Promise<Result> {
    const { stream } = this.redis;
    const result = await this.onPrimary(command);
    const last = lastOf(result);
    if (access === "write" || last > this.confirmed) {
      await this.confirm(stream, access === "read");
      this.confirmed = last;
    }
    return result;
  }

  private get needed(): number {
    return this.waiting.isOn && this.allows.wait ? Math.max(this.primary.expected, this.waiting.minReplicas) : 0;
  }

  private async observe(): Promise<void> {
    if (!this.allows.info) {
      // A write that changes nothing, which only a primary accepts.
      await this.redis.hdel(this.key, "");
      return;
    }
    const info = await this.redis.info("replication");
    if (fieldOf(info, "role") === "slave") throw new Error(READ_ONLY);
    const id = fieldOf(info, "master_replid");
    const primary = this.primaries.get(id) ?? newPrimary();
    if (primary !== this.primary) [this.primary, this.confirmed] = [primary, 0];
    this.primaries.set(id, primary);

    const offsets = offsetsOfLiveReplicas(info);
    const countFrom = (least: number): number => offsets.filter((offset) => offset >= least).length;
    // One that is still loading its first copy is before the backlog.
    const backlogOffset = Number(fieldOf(info, "repl_backlog_first_byte_offset")) - 1;
    primary.offset = Number(fieldOf(info, "master_repl_offset"));
    primary.expected = Math.max(primary.expected, countFrom(Math.max(primary.rejoinOffset, backlogOffset)));
    if (primary.shortfall && countFrom(primary.shortfall.offset) >= this.needed) primary.shortfall = undefined;
    // A hosted server may list no replica and yet have some, so minReplicas is left to WAIT.
    if (offsets.length < Math.min(primary.expected, this.needed)) this.fallShort(offsets.length);
  }

  /** WAIT covers what came before this connection's last write, so a reader first needs a write of its own. */
  private async confirm(stream: Redis["stream"], needsBarrier: boolean): Promise<void> {
    const { redis, needed } = this;
    if (needed === 0) return;
    if (redis.stream !== stream) throw new Error(UNREACHABLE);
    const [, count] = await Promise.all([
      needsBarrier ? redis.hincrby(this.key, "barrier", 1) : undefined,
      redis.wait(needed, WAIT_MS),
    ]);
    if (count < needed) this.fallShort(count);
    else this.primary.shortfall = undefined;
  }

  /** Throws, until it is time to go on with the replicas that are left. */
  private fallShort(count: number): void {
    const { primary } = this;
    primary.shortfall ??= { since: performance.now(), offset: primary.offset };
    if (performance.now() - primary.shortfall.since >= PATIENCE_MS)
      [primary.expected, primary.rejoinOffset, primary.shortfall] = [count, primary.offset, undefined];
    if (count < this.needed)
      throw new DoubtfulPrimaryError(`it has ${count} of the ${this.needed} replicas that a write waits for`);
  }
}
