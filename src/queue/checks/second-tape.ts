import type { BookEvidence } from "../../book/checks/schema.js";
import { Missing } from "../../core/checks.js";

/** A queue's id is random, so its operator's second event of that title can only anchor a second tape of the same queue. */
export function expectNoSecondTape({ event, otherEvents }: Pick<BookEvidence, "event" | "otherEvents">): void {
  // Replicas that start together may each register one, but write to one only.
  const second = otherEvents.find(
    ({ title, format, rounds }) => title === event.title && format === event.format && rounds > 0,
  );
  if (second)
    throw new Missing(
      `The operator anchors this queue in event ${second.id} too, so it may show other players another tape.`,
      {
        code: "second-tape",
        advice: "Ask the queue's operator why it has two sets of anchors.",
        hint: "Ask the operator why.",
      },
    );
}
