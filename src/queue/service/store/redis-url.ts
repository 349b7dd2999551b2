// From a URL to ioredis's options. No message here repeats a value, since any may be a password or a part of one.
import { X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import { isIP } from "node:net";
import { type ConnectionOptions, createSecureContext } from "node:tls";
import type { RedisOptions } from "ioredis";
import { InputError } from "../../../core/errors.js";
import { reasonOf } from "./redis-reasons.js";

/** Which of Redis's own replicas a write waits for. */
export interface Waiting {
  isOn: boolean;
  minReplicas: number;
}

export interface RedisAddress {
  /** For messages. It holds no password. */
  name: string;
  options: Omit<RedisOptions, "replyMapping" | "tls"> & { tls?: ConnectionOptions };
  waiting: Waiting;
  /** The parameters that are accepted, and do nothing. */
  ignored: string[];
}

type Parameters = Partial<Record<string, string>>;

const FORMS =
  "Redis's URL must be like redis://HOST:6379, rediss://USER:PASSWORD@HOST:6379/0 or " +
  "redis+sentinel://HOST:26379,HOST:26379/NAME, with any special character in a password percent-encoded.";

/** `URL` takes one host, so the list of them is cut out first. */
const PARTS = /^(rediss?)(\+sentinel)?:\/\/([^/?#]*@)?([^/?#]+)(.*)$/is;

const TLS_PARAMETERS = ["cacert", "cert", "key", "sni"];
const COMMON_PARAMETERS = [
  ...["db", "username", "password", "family", "keyPrefix", "connectionName", "protocol"],
  ...["minReplicas", "waitForReplicas", ...TLS_PARAMETERS],
];
const SENTINEL_PARAMETERS = [...COMMON_PARAMETERS, "sentinelUsername", "sentinelPassword"];
const DIRECT_PARAMETERS = [...COMMON_PARAMETERS, "port", "path", "tls"];

/** The rest of ioredis's options, which release 0.2.0 passed on. Some of them would send an append twice. */
const IGNORED_PARAMETERS = `autoPipeliningIgnoredCommands autoResendUnfulfilledCommands autoResubscribe blockingTimeout
  blockingTimeoutGrace clientInfoTag commandTimeout connectTimeout disableClientInfo disconnectTimeout
  enableAutoPipelining enableOfflineQueue enableReadyCheck enableTLSForSentinelMode failoverDetector host keepAlive
  lazyConnect maintEndpointType maintNotifications maintRelaxedCommandTimeout maintRelaxedSocketTimeout
  maxLoadingRetryTime maxRetriesPerRequest name natMap noDelay preferredSlaves readOnly reconnectOnError replyMapping
  retryStrategy role sentinelCommandTimeout sentinelMaxConnections sentinelPassword sentinelReconnectStrategy
  sentinelRetryStrategy sentinelTLS sentinelUsername showFriendlyErrorStack socketTimeout stringNumbers
  updateSentinels`.split(/\s+/);

function urlOf(text: string): URL {
  if (!URL.canParse(text)) throw new InputError(FORMS);
  return new URL(text);
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new InputError(FORMS);
  }
}

function endpointOf(text: string, defaultPort: number): { host: string; port: number } {
  const { hostname, port } = urlOf(`redis://${text}`);
  if (hostname === "" || hostname.includes(",")) throw new InputError(FORMS);
  return { host: hostname.replace(/^\[|\]$/g, ""), port: port === "" ? defaultPort : Number(port) };
}

function oneOf<Value extends string | number>(
  parameters: Parameters,
  name: string,
  values: Value[],
): Value | undefined {
  const value = values.find((each) => String(each) === parameters[name]);
  if (value === undefined && parameters[name] !== undefined)
    throw new InputError(`In Redis's URL, ${name} must be one of ${values.join(", ")}.`);
  return value;
}

function wholeNumber(text: string | undefined, what: string): number | undefined {
  if (text === undefined || text === "") return undefined;
  if (!/^\d{1,5}$/.test(text)) throw new InputError(`In Redis's URL, ${what} must be a whole number.`);
  return Number(text);
}

function refuseUnknown({ search, searchParams }: URL, known: string[]): void {
  const names = [...searchParams.keys()];
  const index = names.findIndex((name) => !known.includes(name));
  if (index === -1) return;
  // A ? or an & that was not encoded turns the rest of a password into a name.
  if (search.includes("@")) throw new InputError(FORMS);
  const password = names.slice(0, index).find((name) => /password/i.test(name));
  throw new InputError(
    password === undefined
      ? `Redis's URL has the unknown parameter ${JSON.stringify(names[index])}. See docs/service.md.`
      : `Redis's URL has an unknown parameter after ${password}. In a password, write & as %26.`,
  );
}

function fileOf(parameters: Parameters, name: string): Buffer | undefined {
  const path = parameters[name];
  try {
    return path === undefined ? undefined : readFileSync(path);
  } catch (error) {
    const { code = "no reason given" } = error as NodeJS.ErrnoException;
    throw new InputError(`Cannot read the file that ${name} names in Redis's URL: ${code}.`);
  }
}

/** Node sends no server name unless it is given one, and an IP address may not be one. */
function tlsOf(parameters: Parameters, host: string | undefined): ConnectionOptions {
  const [ca, cert, key] = ["cacert", "cert", "key"].map((name) => fileOf(parameters, name));
  if ((cert === undefined) !== (key === undefined)) throw new InputError("In Redis's URL, cert and key go together.");
  const check = (problem: string, load: () => unknown): void => {
    try {
      load();
    } catch (error) {
      throw new InputError(`In Redis's URL, ${problem}: ${reasonOf(error)}.`);
    }
  };
  check("cacert names no certificate in PEM", () => ca && new X509Certificate(ca.toString()));
  check("cert and key name no certificate and its key in PEM", () => createSecureContext({ cert, key }));
  const servername = parameters.sni ?? (host === undefined || isIP(host) ? undefined : host);
  // `?tls=RedisCloudFixed` names an authority that ioredis knows. A `ca` that is undefined would replace it.
  return { ...(ca && { ca }), cert, key, servername, ...(parameters.tls && { profile: parameters.tls }) };
}

function waitingOf(parameters: Parameters): Waiting {
  const isOn = oneOf(parameters, "waitForReplicas", ["true", "false"]) !== "false";
  const minReplicas = wholeNumber(parameters.minReplicas, "minReplicas") ?? 0;
  if (!isOn && minReplicas > 0) throw new InputError("In Redis's URL, minReplicas contradicts waitForReplicas=false.");
  return { isOn, minReplicas };
}

export function parseRedisUrl(text: string): RedisAddress {
  const [, scheme, sentinel, credentials = "", hosts, rest = ""] = PARTS.exec(text.trim()) ?? [];
  if (scheme === undefined || hosts === undefined) throw new InputError(FORMS);
  const url = urlOf(`redis://${credentials}host${rest}`);
  // Then the password has a / or a #, and what looks like the host is a part of it.
  if ((url.pathname + url.hash).includes("@")) throw new InputError(FORMS);
  refuseUnknown(url, sentinel ? SENTINEL_PARAMETERS : [...DIRECT_PARAMETERS, ...IGNORED_PARAMETERS]);

  const parameters: Parameters = Object.fromEntries(url.searchParams);
  const isTls = scheme.toLowerCase() === "rediss" || Boolean(parameters.tls);
  const needsTls = TLS_PARAMETERS.find((name) => name in parameters);
  if (needsTls !== undefined && !isTls)
    throw new InputError(`In Redis's URL, ${needsTls} needs TLS: start the URL with rediss${sentinel ?? ""}://.`);

  const path = url.pathname.split("/").filter(Boolean).map(decoded);
  const primary = sentinel ? path.shift() : undefined;
  if (path.length > 1) throw new InputError(FORMS);
  const hasCredentials = url.username !== "" || url.password !== "";
  const common = {
    username: hasCredentials ? decoded(url.username) : parameters.username,
    password: hasCredentials ? decoded(url.password) : parameters.password,
    db: wholeNumber(path[0] ?? parameters.db, "the database"),
    family: oneOf(parameters, "family", [0, 4, 6]),
    protocol: oneOf<2 | 3>(parameters, "protocol", [2, 3]),
    keyPrefix: parameters.keyPrefix,
    connectionName: parameters.connectionName,
  };
  const waiting = waitingOf(parameters);

  if (!sentinel) {
    const endpoint = endpointOf(hosts, wholeNumber(parameters.port, "port") ?? 6379);
    const tls = isTls ? tlsOf(parameters, endpoint.host) : undefined;
    const ignored = IGNORED_PARAMETERS.filter((name) => name in parameters);
    return {
      name: `Redis at ${hosts}`,
      options: { ...common, ...endpoint, path: parameters.path, tls },
      waiting,
      ignored,
    };
  }
  if (primary === undefined)
    throw new InputError(
      "Redis's URL must name the primary that the sentinels watch: redis+sentinel://HOST:26379/NAME.",
    );
  const tls = isTls ? tlsOf(parameters, undefined) : undefined;
  const options = {
    ...common,
    name: primary,
    sentinels: hosts.split(",").map((each) => endpointOf(each, 26379)),
    sentinelUsername: parameters.sentinelUsername,
    sentinelPassword: parameters.sentinelPassword,
    tls,
    sentinelTLS: tls,
    enableTLSForSentinelMode: isTls,
  };
  return { name: `Redis ${primary} of the sentinels at ${hosts}`, options, waiting, ignored: [] };
}
