import { utf8ToBytes } from "@noble/hashes/utils.js";
import { InputError } from "../core/errors.js";
import { sealed } from "../core/evidence/envelope.js";
import type { Format } from "../core/format.js";
import { formatTime } from "../core/time.js";
import { clockSays, now } from "../randomness/drand/clock.js";
import { type DrandNetwork, firstRoundFrom, NETWORK_NAMES, timeOfRound } from "../randomness/drand/rules/networks.js";
import { rehearse } from "./rehearse.js";
import { type Commitment, digestOf } from "./rules/commitment.js";
import { fingerprintOf } from "./rules/fingerprint.js";
import { commitmentEnvelope, type CommitmentEvidence, MAX_TITLE_BYTES } from "./schema.js";

/** When a draw with no chain is made: by one of `round` and `at`. */
export interface CommitOptions {
  round?: number;
  /** In Unix seconds. It takes the first round from then on. */
  at?: number;
  title?: string;
  /** The default is quicknet. */
  network?: DrandNetwork;
}

/** Leaves room for the result, and for JSON's escapes, in an evidence file. */
const MAX_INPUT_BYTES = 128 * 2 ** 20;

/** Catches a slip in the year, and milliseconds given for seconds. */
const MAX_DAYS_AHEAD = 400;

/** The start of 2023, the year of quicknet's first round. A clock that says less has been reset. */
const EARLIEST_CLOCK = 1_672_531_200;

function chooseRound({ round, at }: CommitOptions): number {
  if ((round === undefined) === (at === undefined))
    throw new InputError("Give a time or a round of drand, one of the two.");
  const chosen = round ?? firstRoundFrom(at ?? 0);
  if (!Number.isInteger(chosen) || chosen < 1) throw new InputError("A round of drand is a whole number from 1.");
  const name = `Round ${chosen} of drand is of ${formatTime(timeOfRound(chosen))}`;
  if (now() < EARLIEST_CLOCK)
    throw new InputError(`Nothing was committed. ${clockSays()}, which is long past. Set it right.`);
  if (timeOfRound(chosen) <= now())
    throw new InputError(`Nothing was committed. ${name}, and public already. ${clockSays()}. Choose a later one.`);
  if (timeOfRound(chosen) > now() + MAX_DAYS_AHEAD * 86_400)
    throw new InputError(`Nothing was committed. ${name}, over ${MAX_DAYS_AHEAD} days ahead. ${clockSays()}.`);
  return chosen;
}

/** The file of a commitment whose round is settled, whether or not it has passed. */
export function fileOf({ title, draw, network, round, input }: Commitment): CommitmentEvidence {
  const commitment = { title, draw: { name: draw.name, version: draw.version }, network, round, input };
  const fingerprint = fingerprintOf(digestOf(commitment));
  return sealed(commitmentEnvelope, { fingerprint, ...commitment, signature: null, result: null });
}

/**
 * Ties an input to a round of drand that is still to come, with no network. Show the result's `fingerprint` to the
 * players before that round's time, and keep it for `finishDraw`.
 */
export function commitDraw<Input, Result>(
  format: Format<Input, Result>,
  input: Input,
  options: CommitOptions,
): CommitmentEvidence {
  const { title = "", network = "quicknet" } = options;
  if (utf8ToBytes(title).length > MAX_TITLE_BYTES || /\p{Cs}/u.test(title))
    throw new InputError(`The title is too long, or not valid Unicode. Use ${MAX_TITLE_BYTES} bytes at most.`);
  if (!NETWORK_NAMES.includes(network)) throw new InputError(`Choose the network ${NETWORK_NAMES.join(" or ")}.`);
  const text = rehearse(format, input, "Nothing was committed", MAX_INPUT_BYTES);
  return fileOf({ draw: format, title, network, round: chooseRound(options), input: text });
}
