import type { CheckOptions } from "../../../src/core/protocol.js";
import type { Report } from "../../../src/core/report.js";
import type { Step } from "../../../src/queue/checks/chunk.js";
import { judgementOf } from "../outcome.js";
import type { Roll } from "./search.js";

export function playersIn({ operation, effect: { result } }: Step): string[] {
  const entered =
    operation.op === "enqueue" ? operation.tickets : operation.op === "backfill" ? operation.backfill.sides.flat() : [];
  const left = result ? [...result.matches.flatMap(({ tickets }) => tickets), ...result.timedOut] : [];
  return [...entered, ...left].map(({ player }) => player);
}

/** `holder` is the player whose receipt was given. */
export function rollOfTape(
  { checks, tape }: Report,
  reportWith: (options: CheckOptions) => Report,
  players: Iterable<string>,
  holder: string | undefined,
): Roll {
  const receipt = checks.find(({ name, status }) => name === "receipt" && status !== "passed");
  const ofReceipt = (player: string): string | undefined => (player === holder ? receipt?.sentence : undefined);
  // No reading of a tape is whole: the latest tickets are not published, and a long one is read from a later chunk.
  const unseen = `That id is not in chunks ${tape?.firstChunk ?? ""} to ${tape?.lastChunk ?? ""}, and only those were read. A new ticket takes a few minutes to be published: drop its receipt here to see.`;
  return {
    people: [...players].map((id) => ({ id, label: id })),
    partOf(player) {
      const report = reportWith({ player });
      const notes = report.tape?.player?.notes ?? [];
      if (notes.length === 0 && !(player === holder && receipt?.status === "failed")) return undefined;
      return { kind: "tape", player, notes, ofReceipt: ofReceipt(player), judged: judgementOf(report) };
    },
    gap: (player) => ofReceipt(player) ?? unseen,
    isLiteral: true,
  };
}
