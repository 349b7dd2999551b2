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
  const first = tape?.firstChunk ?? 1;
  const earlier =
    first > 1 ? `That player is not in the chunks from ${first} on, and the earlier ones were not read.` : undefined;
  return {
    // A receipt names its player to the letter, so it must not find one whose id is only like theirs.
    people: [...new Set([...players, ...(holder === undefined ? [] : [holder])])].map((id) => ({ id, label: id })),
    partOf(player) {
      const report = reportWith({ player });
      const notes = report.tape?.player?.notes ?? [];
      if (notes.length === 0 && !(player === holder && receipt?.status === "failed")) return undefined;
      return { kind: "tape", player, notes, ofReceipt: ofReceipt(player), judged: judgementOf(report) };
    },
    gap: (player) => ofReceipt(player) ?? earlier,
    advice: "A ticket of the last few minutes may not be published yet: drop its receipt here to see.",
  };
}
