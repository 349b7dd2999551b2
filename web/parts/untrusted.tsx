import type { JSX } from "preact";
import type { Outcome } from "../worker/outcome.js";

/** Stands above tables that a verdict does not bear out, for a reader who has scrolled past it. */
export function Untrusted({
  outcome: { verdict, waiting },
  what,
}: {
  outcome: Outcome;
  what: string;
}): JSX.Element | null {
  if (verdict === "mismatch")
    return (
      <p class="fault untrusted">
        <strong>Do not trust these tables.</strong> {what}
      </p>
    );
  return verdict === "incomplete" && waiting === null ? (
    <p class="unknown">
      <strong>These tables are not verified.</strong> The verdict above says what is missing.
    </p>
  ) : null;
}
