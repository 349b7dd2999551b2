import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { InputError } from "../core/errors.js";

const MIN_TOKEN_LENGTH = 16;

export class AccessError extends InputError {
  override readonly name = "AccessError";
}

export function isLoopback(host: string): boolean {
  return /^(?:localhost|127(?:\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

function digestOf(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}

/** Gives the check for a request's headers. It throws at once if this host must not be served so. */
export function accessFor(host: string, token: string | undefined): (headers: IncomingHttpHeaders) => void {
  if (token === undefined) {
    if (!isLoopback(host))
      throw new InputError(
        `Listening on ${host} needs a token. Put ${MIN_TOKEN_LENGTH} random characters or more in the variable DRAWPROOF_TOKEN.`,
      );
    // A page in the operator's browser can reach loopback too, directly or under a name of its own.
    return ({ host: named = "", origin }) => {
      if (origin !== undefined || !isLoopback(named.replace(/:\d+$/, "")))
        throw new AccessError("Without a token, only programs on this machine are served, at 127.0.0.1 or localhost.");
    };
  }
  if (!new RegExp(`^[!-~]{${MIN_TOKEN_LENGTH},1024}$`).test(token))
    throw new InputError(`The token must be ${MIN_TOKEN_LENGTH} to 1024 ASCII characters, with no spaces.`);
  const expected = digestOf(token);
  return ({ authorization = "" }) => {
    if (!timingSafeEqual(digestOf(/^bearer +(.*)/i.exec(authorization)?.[1] ?? ""), expected))
      throw new AccessError("Send the token, as Authorization: Bearer TOKEN.");
  };
}
