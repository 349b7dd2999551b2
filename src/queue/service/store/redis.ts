import { Redis } from "ioredis";
import { messageOf } from "../../../chain/rpc.js";
import { InputError } from "../../../core/errors.js";
import {
  BLOBS,
  type BlobKind,
  LEASE_KEY,
  LONGEST_LEASE_MS,
  type Retention,
  type Row,
  type Store,
  StoreError,
} from "./store.js";

const TIMEOUT_MS = 5_000;

// Each script takes the keys facts, log, blobs and lease. Redis runs a script whole, and that orders the replicas.
const APPEND = `
  if redis.call('HGET', KEYS[1], 'queue') ~= ARGV[1] then return redis.error_reply('it has lost the queue') end
  local time = redis.call('TIME')
  local at = string.format('%.0f', time[1] * 1000 + math.floor(time[2] / 1000))
  local position = tonumber(redis.call('HGET', KEYS[1], 'position') or 0)
  for index = 2, #ARGV do
    position = position + 1
    redis.call('XADD', KEYS[2], string.format('%.0f-0', position), 'at', at, 'text', ARGV[index])
  end
  redis.call('HSET', KEYS[1], 'position', string.format('%.0f', position))
  return position`;

const SAVE_CHUNK = `
  local chunk = tonumber(ARGV[1])
  if tonumber(redis.call('HGET', KEYS[1], 'last') or 0) ~= chunk - 1 then return end
  for index = 3, #ARGV, 3 do
    local kind, keep = ARGV[index], tonumber(ARGV[index + 2])
    redis.call('HSET', KEYS[3], kind .. ' ' .. chunk, ARGV[index + 1])
    local first = tonumber(redis.call('HGET', KEYS[1], 'first ' .. kind) or 1)
    for old = first, keep - 1 do redis.call('HDEL', KEYS[3], kind .. ' ' .. old) end
    redis.call('HSET', KEYS[1], 'first ' .. kind, math.max(first, keep))
  end
  redis.call('HSET', KEYS[1], 'last', chunk)
  redis.call('XTRIM', KEYS[2], 'MINID', ARGV[2] .. '-0')`;

const LEASE = `
  local isAnothers = (redis.call('GET', KEYS[4]) or ARGV[1]) ~= ARGV[1]
  if isAnothers and redis.call('PTTL', KEYS[4]) <= ${LONGEST_LEASE_MS} then return 0 end
  redis.call('SET', KEYS[4], ARGV[1], 'PX', ARGV[2])
  return 1`;

export class RedisStore implements Store {
  private readonly keys: [facts: string, log: string, blobs: string, lease: string];
  /** The queue that this process joined. It must never add to another that has taken its place. */
  private joined = "";

  private constructor(
    readonly name: string,
    private readonly redis: Redis,
    queueName: string,
  ) {
    const key = (part: string): string => `drawproof:{${queueName}}:${part}`;
    this.keys = [key("facts"), key("log"), key("blobs"), key(LEASE_KEY)];
  }

  /** `queueName` tells apart the queues that share a Redis. */
  static async connect(url: string, queueName = "queue"): Promise<RedisStore> {
    const parsed = URL.canParse(url) ? new URL(url) : undefined;
    if (parsed === undefined || !["redis:", "rediss:"].includes(parsed.protocol) || parsed.host === "")
      throw new InputError("Redis's URL must be like redis://HOST:6379 or rediss://USER:PASSWORD@HOST:6379/0.");
    // A command that is sent again after a lost reply would put its operations on the tape twice.
    const redis = new Redis(url, {
      lazyConnect: true,
      enableOfflineQueue: false,
      autoResendUnfulfilledCommands: false,
      maxRetriesPerRequest: 0,
      commandTimeout: TIMEOUT_MS,
      connectTimeout: TIMEOUT_MS,
    });
    let cause: unknown;
    redis.on("error", (error) => (cause = error));
    const store = new RedisStore(`Redis at ${parsed.host}`, redis, queueName);
    await redis.connect().catch((error: unknown) => {
      redis.disconnect();
      throw store.failure(cause ?? error);
    });
    return store;
  }

  /** What Redis's own settings put at risk. Hosted servers often do not say. */
  async warnings(): Promise<string[]> {
    const setting = async (name: string): Promise<string | undefined> =>
      JSON.stringify(await this.redis.config("GET", name).catch(() => "")).match(/[\w-]+/g)?.[1];
    const [isLogged, sync, eviction] = [
      await setting("appendonly"),
      await setting("appendfsync"),
      await setting("maxmemory-policy"),
    ];
    return [
      ...(isLogged === "no" || (sync !== undefined && sync !== "always")
        ? ["If Redis itself dies, it may lose acknowledged tickets. Set appendonly yes and appendfsync always."]
        : []),
      ...(eviction?.startsWith("allkeys")
        ? ["Redis may evict the queue when it is full. Set maxmemory-policy noeviction."]
        : []),
    ];
  }

  async claim(key: string, value: string): Promise<string> {
    await this.guard(this.redis.hsetnx(this.keys[0], key, value));
    const stored = (await this.get(key)) ?? value;
    if (key === "queue") this.joined = stored;
    return stored;
  }

  async get(key: string): Promise<string | undefined> {
    return (await this.guard(this.redis.hget(this.keys[0], key))) ?? undefined;
  }

  async put(key: string, value: string): Promise<void> {
    await this.guard(this.redis.hset(this.keys[0], key, value));
  }

  /** Replicas that are running compare the fact byte for byte, and would report a lost queue. */
  restate(): Promise<void> {
    return Promise.resolve();
  }

  async append(texts: readonly string[]): Promise<number> {
    return Number(await this.script(APPEND, [this.joined, ...texts]));
  }

  async read(from: number, limit: number): Promise<Row[]> {
    const rows = await this.guard(this.redis.xrange(this.keys[1], `${from}-0`, "+", "COUNT", limit));
    return rows.map(([id, [, at, , text = ""]]) => ({ position: parseInt(id), at: Number(at), text }));
  }

  async saveChunk(chunk: number, blobs: Record<BlobKind, Buffer>, keep: Retention): Promise<void> {
    await this.script(SAVE_CHUNK, [chunk, keep.position, ...BLOBS.flatMap((kind) => [kind, blobs[kind], keep[kind]])]);
  }

  async blob(kind: BlobKind, chunk: number): Promise<Buffer | undefined> {
    return (await this.guard(this.redis.hgetBuffer(this.keys[2], `${kind} ${chunk}`))) ?? undefined;
  }

  async chunks(): Promise<{ first: number; last: number }> {
    const [queue, first, last] = await this.guard(this.redis.hmget(this.keys[0], "queue", "first tape", "last"));
    if (queue !== this.joined) throw this.failure("it has lost the queue");
    return { first: Number(first ?? 1), last: Number(last ?? 0) };
  }

  async lease(holder: string, milliseconds: number): Promise<boolean> {
    return (await this.script(LEASE, [holder, milliseconds])) === 1;
  }

  close(): void {
    this.redis.disconnect();
  }

  private script(source: string, values: (string | number | Buffer)[]): Promise<unknown> {
    return this.guard(this.redis.eval(source, this.keys.length, ...this.keys, ...values));
  }

  private guard<Result>(command: Promise<Result>): Promise<Result> {
    return command.catch((error: unknown) => {
      throw this.failure(error);
    });
  }

  private failure(error: unknown): StoreError {
    const reason = messageOf(error).replace(
      /^Stream isn't writeable.*|^Reached the max retries.*/s,
      "it cannot be reached",
    );
    return new StoreError(`${this.name} failed: ${reason.replace(/\.$/, "")}.`);
  }
}
