// A queue's published tape, over HTTP.
import * as z from "zod/mini";
import { readText } from "../../chain/http.js";
import { sleep } from "../../chain/rpc.js";
import { publicHost } from "../../chain/urls.js";
import { InputError, type Problem, UnavailableError } from "../../core/errors.js";
import { count } from "../../core/evidence/fields.js";
import { jsonIfAny } from "../../core/json.js";
import { anchorPlaceSchema } from "../rules/operations.js";

const indexSchema = z.object({ first: count, last: count, anchor: z.nullable(anchorPlaceSchema) });

export type TapeIndex = z.infer<typeof indexSchema>;

/** Where a queue's published chunks are read from. */
export interface TapeSource {
  index(): Promise<TapeIndex>;
  /** Undefined if it is not published. */
  chunk(number: number): Promise<string | undefined>;
}

const SERVICE_DOWN: Problem = {
  code: "service-down",
  advice: "Try again later, or ask the queue's operator for a file of its tape.",
};

const NO_QUEUE: Problem = { code: "no-queue", advice: "Check the service's URL against the one that was published." };

const TIMEOUT_MS = 60_000;
const TRIES = 5;

/** `url` is the service's, or that of any server with the same two routes. */
export function httpTape(url: string): TapeSource {
  const base = URL.canParse(url) ? new URL(url) : undefined;
  if (base === undefined || !["http:", "https:"].includes(base.protocol))
    throw new InputError("The service's URL must start with http:// or https://.");
  const service = `The service at ${publicHost(base)}`;

  async function get(route: string): Promise<string | undefined> {
    const target = `${base?.origin ?? ""}${base?.pathname.replace(/(?:\/v1\/tape)?\/*$/, "") ?? ""}/v1/tape${route}`;
    for (let attempt = 1; ; attempt++) {
      const [status, text] = await fetch(target, { signal: AbortSignal.timeout(TIMEOUT_MS), redirect: "error" })
        .then(async (response) => [response.status, await readText(response)] as const)
        .catch(() => {
          throw new UnavailableError(`${service} cannot be reached. Check the URL, and that it runs.`, SERVICE_DOWN);
        });
      if (status === 404) return undefined;
      if (status === 200 && text !== undefined) return text;
      if (![429, 503].includes(status) || attempt === TRIES)
        throw new UnavailableError(`${service} failed with HTTP ${status}, or sent too much.`, SERVICE_DOWN);
      await sleep(1_000);
    }
  }

  return {
    async index() {
      const index = indexSchema.safeParse(jsonIfAny((await get("")) ?? "")).data;
      if (index === undefined)
        throw new UnavailableError(`${service} does not answer as a drawproof queue does.`, NO_QUEUE);
      return index;
    },
    chunk: (number) => get(`/${number}`),
  };
}
