// A connection that finds its way back to the primary, and never sends a command twice.
import { Redis } from "ioredis";
import { NO_SENTINEL, READ_ONLY, reasonOf, UNREACHABLE } from "./redis-reasons.js";
import type { RedisAddress } from "./redis-url.js";
import { StoreError } from "./store.js";

const TIMEOUT_MS = 5_000;
const SENTINEL_TIMEOUT_MS = 2_000;

/** The node answers, but another may have taken its place. */
export class DoubtfulPrimaryError extends Error {}

function pauseBefore(attempt: number): number {
  return Math.min(attempt * 100, 1_000);
}

/** ioredis does not pass on why it could not connect to a sentinel, so the first one is tried directly. */
async function sentinelsFault({ options }: RedisAddress): Promise<string | undefined> {
  const sentinel = new Redis({
    ...options.sentinels?.[0],
    family: options.family,
    tls: options.sentinelTLS,
    username: options.sentinelUsername,
    password: options.sentinelPassword,
    lazyConnect: true,
    retryStrategy: null,
    connectTimeout: SENTINEL_TIMEOUT_MS,
    commandTimeout: SENTINEL_TIMEOUT_MS,
  });
  let fault: string | undefined;
  sentinel.on("error", (error) => (fault ??= `${NO_SENTINEL}: ${reasonOf(error)}`));
  await sentinel.connect().catch(() => undefined);
  if (sentinel.status !== "end") sentinel.disconnect();
  return fault;
}

/** A server that wants TLS, or a certificate, often just hangs up. */
function withHint(reason: string, { options: { tls } }: RedisAddress): string {
  if (tls && reason.includes("ETIMEDOUT")) return `${reason}. If it does not speak TLS, write redis in the URL`;
  if (!new RegExp(`EPIPE|ECONNRESET|${UNREACHABLE}`).test(reason) || tls?.cert) return reason;
  return `${reason}. It may require ${tls ? "a client certificate: cert and key in the URL" : "TLS: rediss in the URL"}`;
}

export class RedisConnection {
  readonly redis: Redis;
  /** Why there is no connection, for the commands that fail meanwhile. */
  private trouble: string | undefined;
  private hasOpened = false;

  private constructor(private readonly address: RedisAddress) {
    this.redis = new Redis({
      ...address.options,
      lazyConnect: true,
      // A command that is sent again after a lost reply would put its operations on the tape twice.
      enableOfflineQueue: false,
      autoResendUnfulfilledCommands: false,
      maxRetriesPerRequest: 0,
      commandTimeout: TIMEOUT_MS,
      connectTimeout: TIMEOUT_MS,
      // A host that has gone sends no reset, and does not answer a goodbye either.
      socketTimeout: TIMEOUT_MS,
      disconnectTimeout: 200,
      retryStrategy: pauseBefore,
      failoverDetector: true,
      sentinelCommandTimeout: SENTINEL_TIMEOUT_MS,
      sentinelRetryStrategy: (attempt) => (this.hasOpened ? pauseBefore(attempt) : null),
      sentinelReconnectStrategy: pauseBefore,
    });
    this.redis.on("error", (error) => (this.trouble = reasonOf(error)));
  }

  static async open(address: RedisAddress): Promise<RedisConnection> {
    const connection = new RedisConnection(address);
    await connection.redis.connect().catch(async (error: unknown) => {
      connection.close();
      const reason = connection.trouble ?? reasonOf(error);
      const fault = reason.startsWith(NO_SENTINEL) ? await sentinelsFault(address) : undefined;
      throw connection.failure(withHint(fault ?? reason, address));
    });
    // ioredis stays in database 0 if it is refused another, and that may hold another queue.
    if (connection.trouble !== undefined) {
      connection.close();
      const advice = "If release 0.2.0 ran with this URL, its queue is in database 0";
      throw connection.failure(`it refuses the URL's database (${connection.trouble}). ${advice}`);
    }
    connection.hasOpened = true;
    return connection;
  }

  /** Throws only StoreError. */
  async attempt<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      const result = await work();
      this.trouble = undefined;
      return result;
    } catch (error) {
      const reason = reasonOf(error);
      if (error instanceof DoubtfulPrimaryError || reason === READ_ONLY || reason.startsWith("NOREPLICAS"))
        this.renew(reason);
      throw this.failure(reason === UNREACHABLE ? (this.trouble ?? reason) : reason);
    }
  }

  failure(reason: string): StoreError {
    return new StoreError(`${this.address.name} failed: ${reason}.`);
  }

  close(): void {
    this.hasOpened = false;
    this.redis.disconnect();
  }

  /** A new connection looks the name up again, or asks the sentinels. */
  private renew(reason: string): void {
    this.trouble = reason;
    // To interrupt a connection that is being made would end ioredis's retries.
    if (this.redis.status === "ready") this.redis.disconnect(true);
  }
}
