// Each feature's part in `verify` and `export`. It is apart from commands.ts, which has to stay light.
import { dayVerifiers } from "../battles/commands/verifier.js";
import { eventVerifier } from "../book/commands/verifier.js";
import type { Verifier } from "../command/verifier.js";
import { commitmentVerifier } from "../commitment/commands/verifier.js";
import { DAY_FLAGS } from "../draw/commands/verifier.js";
import { tapeVerifier } from "../queue/commands/verifier.js";
import { swissVerifier } from "../swiss/commands/verifier.js";
import { verifyEvent } from "./protocols.js";

/** The first whose subject the flags name verifies it. Their lines are shown in this order. */
export const VERIFIERS: readonly Verifier[] = [
  commitmentVerifier,
  tapeVerifier(DAY_FLAGS),
  swissVerifier,
  eventVerifier(verifyEvent, DAY_FLAGS),
  ...dayVerifiers,
];
