// Posts JSON to a URL that is a secret, in order and in the background. No failure reaches the caller.
import { setTimeout as sleep } from "node:timers/promises";
import { retryAfterMs } from "../../../../chain/http.js";
import { basicCredentials } from "../../../../chain/urls.js";
import { InputError } from "../../../../core/errors.js";
import { toJson } from "../../../../files/json.js";
import type { Log } from "../log.js";

const MAX_URL_LENGTH = 2_048;
const MOST_WAITING = 50;
const TIMEOUT_MS = 10_000;

/** With pauses of five minutes, about four hours. */
const MOST_TRIES = 50;
const LONGEST_PAUSE_MS = 300_000;

/** The keeper has a second to stop in. */
const LAST_CHANCE_MS = 500;

interface Failure {
  detail: string;
  /** Undefined if trying again cannot help. */
  retryAfterMs?: number;
}

export class Outbox {
  private readonly url: URL;
  private readonly headers: Record<string, string>;
  private readonly waiting: string[] = [];
  private readonly closing = new AbortController();
  private sending: Promise<void> | undefined;

  constructor(
    url: string,
    private readonly firstPauseMs: number,
    private readonly log: Log,
  ) {
    if (url.length > MAX_URL_LENGTH || !/^https?:\/\//i.test(url) || !URL.canParse(url))
      throw new InputError(
        `The webhook must be a URL that starts with https:// or http://, of ${MAX_URL_LENGTH} characters at most.`,
      );
    this.url = new URL(url);
    const credentials = basicCredentials(this.url);
    this.headers = {
      "content-type": "application/json",
      ...(credentials && { authorization: `Basic ${credentials}` }),
    };
    this.url.username = this.url.password = "";
  }

  add(body: object): void {
    if (this.waiting.push(toJson(body)) > MOST_WAITING) {
      this.waiting.shift();
      this.tell(`${MOST_WAITING} messages wait for the webhook, so the oldest is dropped.`);
    }
    this.sending ??= this.sendAll();
  }

  /** Gives what is waiting a moment more. */
  async close(): Promise<void> {
    const { closing } = this;
    const timer = setTimeout(closing.abort.bind(closing), LAST_CHANCE_MS);
    await this.sending;
    clearTimeout(timer);
  }

  private tell(detail: string): void {
    this.log({ level: "warn", event: "undelivered", detail });
  }

  private async sendAll(): Promise<void> {
    for (let body = this.waiting.shift(); body !== undefined; body = this.waiting.shift()) await this.send(body);
    this.sending = undefined;
  }

  private async send(body: string): Promise<void> {
    const { signal } = this.closing;
    for (let tries = 1; ; tries++) {
      const failure = signal.aborted ? { detail: "The keeper is stopping." } : await this.post(body);
      if (failure === undefined) return;
      if (failure.retryAfterMs === undefined || tries === MOST_TRIES) {
        this.tell(`${failure.detail} A message for the webhook is dropped.`);
        return;
      }
      if (tries === 1 && !signal.aborted)
        this.log({ level: "info", event: "waiting", duty: "webhook", detail: failure.detail });
      const pause = Math.min(Math.max(this.firstPauseMs * 2 ** (tries - 1), failure.retryAfterMs), LONGEST_PAUSE_MS);
      await sleep(pause, undefined, { signal }).catch(() => undefined);
    }
  }

  /** Neither an error's text nor a reply's is passed on, since either may quote the URL. */
  private async post(body: string): Promise<Failure | undefined> {
    const signal = AbortSignal.any([this.closing.signal, AbortSignal.timeout(TIMEOUT_MS)]);
    try {
      const response = await fetch(this.url, {
        method: "POST",
        headers: this.headers,
        body,
        signal,
        redirect: "manual",
      });
      await response.body?.cancel();
      if (response.ok) return undefined;
      const detail = `The webhook answers with HTTP ${response.status}.`;
      const retryAfter = response.headers.get("retry-after") ?? undefined;
      const mayPass = response.status >= 500 || [408, 429].includes(response.status);
      return mayPass ? { detail, retryAfterMs: retryAfterMs({ retryAfter }) } : { detail: `${detail} Check its URL.` };
    } catch {
      return { detail: "The webhook cannot be reached, or does not answer.", retryAfterMs: 0 };
    }
  }
}
