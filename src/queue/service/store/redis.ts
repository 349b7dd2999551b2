import type { Redis } from "ioredis";
import { RedisConnection } from "./redis-connection.js";
import { Replication } from "./redis-replication.js";
import { parseRedisUrl, type RedisAddress } from "./redis-url.js";
import { BLOBS, type BlobKind, LEASE_KEY, LONGEST_LEASE_MS, type Retention, type Row, type Store } from "./store.js";

type Keys = [facts: string, log: string, blobs: string, lease: string];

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
  local last = tonumber(redis.call('HGET', KEYS[1], 'last') or 0)
  if last >= chunk then return end
  if last < chunk - 1 then return redis.error_reply('it has lost chunk ' .. (last + 1)) end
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
  readonly name: string;
  private readonly redis: Redis;
  /** The queue that this process joined. It must never add to another that has taken its place. */
  private joined = "";

  private constructor(
    private readonly address: RedisAddress,
    private readonly connection: RedisConnection,
    private readonly replication: Replication,
    private readonly keys: Keys,
  ) {
    this.name = address.name;
    this.redis = connection.redis;
  }

  /** `queueName` tells apart the queues that share a Redis. */
  static async connect(url: string, queueName = "queue"): Promise<RedisStore> {
    const key = (part: string): string => `drawproof:{${queueName}}:${part}`;
    const keys: Keys = [key("facts"), key("log"), key("blobs"), key(LEASE_KEY)];
    const address = parseRedisUrl(url);
    const connection = await RedisConnection.open(address);
    try {
      const replication = await connection.attempt(() => Replication.of(connection.redis, keys[0], address.waiting));
      return new RedisStore(address, connection, replication, keys);
    } catch (error) {
      connection.close();
      throw error;
    }
  }

  /** What the URL and Redis's own settings put at risk. Hosted servers often do not say. */
  async warnings(): Promise<string[]> {
    const setting = async (name: string): Promise<string | undefined> =>
      JSON.stringify(await this.redis.config("GET", name).catch(() => "")).match(/[\w-]+/g)?.[1];
    const [isLogged, sync, eviction] = [
      await setting("appendonly"),
      await setting("appendfsync"),
      await setting("maxmemory-policy"),
    ];
    return [
      ...this.address.ignored.map((name) => `The parameter ${name} in Redis's URL has no effect.`),
      ...this.replication.warnings,
      ...(isLogged === "no" || (sync !== undefined && sync !== "always")
        ? ["If Redis itself dies, it may lose acknowledged tickets. Set appendonly yes and appendfsync always."]
        : []),
      ...(eviction?.startsWith("allkeys")
        ? ["Redis may evict the queue when it is full. Set maxmemory-policy noeviction."]
        : []),
    ];
  }

  async claim(key: string, value: string): Promise<string> {
    await this.replicated(this.redis.hsetnx(this.keys[0], key, value));
    const stored = (await this.get(key)) ?? value;
    if (key === "queue") this.joined = stored;
    return stored;
  }

  async get(key: string): Promise<string | undefined> {
    return (await this.onPrimary(this.redis.hget(this.keys[0], key))) ?? undefined;
  }

  async put(key: string, value: string): Promise<void> {
    await this.onPrimary(this.redis.hset(this.keys[0], key, value));
  }

  /** Replicas that are running compare the fact byte for byte, and would report a lost queue. */
  restate(): Promise<void> {
    return Promise.resolve();
  }

  append(texts: readonly string[]): Promise<number> {
    const command = this.script(APPEND, [this.joined, ...texts]).then(Number);
    return this.connection.attempt(() => this.replication.replicatedRows("write", command, (last) => last));
  }

  /** Gives no row that a failover could take back, since the reader may publish a match from it. */
  read(from: number, limit: number): Promise<Row[]> {
    const command = this.redis
      .xrange(this.keys[1], `${from}-0`, "+", "COUNT", limit)
      .then((rows) => rows.map(([id, [, at, , text = ""]]) => ({ position: parseInt(id), at: Number(at), text })));
    return this.connection.attempt(() =>
      this.replication.replicatedRows("read", command, (rows) => rows.at(-1)?.position ?? 0),
    );
  }

  async saveChunk(chunk: number, blobs: Record<BlobKind, Buffer>, keep: Retention): Promise<void> {
    const values = [chunk, keep.position, ...BLOBS.flatMap((kind) => [kind, blobs[kind], keep[kind]])];
    await this.replicated(this.script(SAVE_CHUNK, values));
  }

  async blob(kind: BlobKind, chunk: number): Promise<Buffer | undefined> {
    return (await this.onPrimary(this.redis.hgetBuffer(this.keys[2], `${kind} ${chunk}`))) ?? undefined;
  }

  async chunks(): Promise<{ first: number; last: number }> {
    const [queue, first, last] = await this.onPrimary(this.redis.hmget(this.keys[0], "queue", "first tape", "last"));
    if (queue !== this.joined) throw this.connection.failure("it has lost the queue");
    return { first: Number(first ?? 1), last: Number(last ?? 0) };
  }

  async lease(holder: string, milliseconds: number): Promise<boolean> {
    return (await this.onPrimary(this.script(LEASE, [holder, milliseconds]))) === 1;
  }

  close(): void {
    this.connection.close();
  }

  private script(source: string, values: (string | number | Buffer)[]): Promise<unknown> {
    return this.redis.eval(source, this.keys.length, ...this.keys, ...values);
  }

  private onPrimary<Result>(command: Promise<Result>): Promise<Result> {
    return this.connection.attempt(() => this.replication.onPrimary(command));
  }

  private replicated<Result>(command: Promise<Result>): Promise<Result> {
    return this.connection.attempt(() => this.replication.replicated(command));
  }
}
