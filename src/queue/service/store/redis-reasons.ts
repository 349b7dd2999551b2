// What ioredis, Redis and OpenSSL report, in an operator's words.
import { messageOf } from "../../../chain/rpc.js";

export const READ_ONLY = "it is a read-only replica, not the primary";
export const UNREACHABLE = "it cannot be reached";
const SILENT = "it does not answer";
export const NO_SENTINEL = "no sentinel names a primary";

const WORDINGS: [RegExp, string][] = [
  [/^(.*\bREADONLY\b|UNBLOCKED|MASTERDOWN|ERR WAIT cannot be used with).*/s, READ_ONLY],
  [/^(Stream isn't writeable|Reached the max retries|Connection is closed|Command aborted).*/s, UNREACHABLE],
  [/^(Command timed out|Socket timeout).*/s, SILENT],
  [/^All sentinels are unreachable.*?(?: Last error(: .*))?$/s, `${NO_SENTINEL}$1`],
  [/^.*alert certificate required.*/s, "it requires a client certificate. Name one in the URL, with cert and key"],
  // Redis repeats the arguments of a command that it does not know, and one may be the password.
  [/, with args beginning with.*/s, ""],
  [/\.$/, ""],
];

const UNTRUSTED = /SELF_SIGNED_CERT|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)/;

export function reasonOf(error: unknown): string {
  // A host with several addresses fails once for each, and has no message of its own.
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  const { code = "", library, reason } = Object(error) as { code?: string; library?: string; reason?: string };
  if (UNTRUSTED.test(code))
    return `its certificate is not trusted (${messageOf(error)}). Name its authority in the URL, with cacert`;
  const message = library !== undefined && reason !== undefined ? reason : messageOf(error);
  return WORDINGS.reduce((text, [pattern, wording]) => text.replace(pattern, wording), message);
}
