// The evidence of a day's battles. docs/verifying.md describes each field.
import * as z from "zod/mini";
import { logsSchema, withRuns } from "../../chain/evidence/log-runs.js";
import { boundedList } from "../../core/bounded-list.js";
import { address, bytes, count, hash, time, uint256 } from "../../core/evidence/fields.js";
import { type GameEnvelope, settingsSchema } from "../../draw/checks/schema.js";
import { MAX_VENUES } from "../../draw/contracts.js";
import { loggedWordSchema } from "../../randomness/checks.js";
import { MAX_BANK_BYTES, MAX_BANKS } from "../rules/banks.js";

export const MAX_INTERIM_SETTINGS = 16;

const battlesSchema = z.object({
  arena: address,
  code: z.object({ arena: bytes, rules: bytes, signers: bytes }),
  banks: boundedList(
    z.object({
      rowBytes: count.check(z.gte(1), z.lte(32)),
      rows: bytes.check(z.refine((hex) => hex.length <= 2 + 2 * MAX_BANK_BYTES)),
    }),
    MAX_BANKS,
  ),
  state: z.object({
    venues: uint256,
    skipped: uint256,
    commitUntil: time,
    revealUntil: time,
    begunIn: count,
    inputIn: count,
    inputLogs: count,
  }),
  word: loggedWordSchema,
  /** One for each draw. `stateHash` is after the last of the day's chunks, which was settled in `settledIn`. */
  spans: boundedList(
    z.object({ first: count, chunks: count, previousHash: hash, stateHash: hash, settledIn: count }),
    MAX_VENUES,
  ),
  /**
   * Settings that were made after the lock and, as far as `beforeRequest` is sure of it, before the request. Of an Arena
   * that keeps to the lock's terms, only those that it took others from.
   */
  interim: z.optional(
    z.object({ settings: boundedList(settingsSchema, MAX_INTERIM_SETTINGS), beforeRequest: z.boolean() }),
  ),
  logs: logsSchema,
});

export type BattlesEvidence = z.infer<typeof battlesSchema>;

declare module "../../draw/checks/schema.js" {
  interface GameEvidence {
    battles?: BattlesEvidence;
  }
}

export const battlesEnvelope: GameEnvelope = {
  fields: { battles: z.optional(battlesSchema) },
  faultIn({ version, draws, battles }) {
    // Before version 5, a day was of version 4 if it had battles, and else of version 1.
    const hasBattles = version === 4 || (version !== 1 && battles !== undefined);
    return battles?.spans.length === (hasBattles ? draws.length : undefined) ? undefined : ["battles"];
  },
  inFileForm: ({ battles }) => (battles ? { battles: withRuns(battles) } : {}),
};
