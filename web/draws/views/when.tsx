import type { JSX } from "preact";
import { Choice } from "../../parts/fields.js";
import { localTime } from "../times.js";

/** Seconds from when the link is made, or a date and time as its field spells them, in the reader's zone. */
export type When = number | string;

const CHOICES = [
  [120, "2 min"],
  [600, "10 min"],
  [3_600, "1 hour"],
  [86_400, "1 day"],
  ["", "A date"],
] as const;

export const USUAL_WHEN = 600;

/** In Unix seconds, and NaN for a date that is not filled in. */
export function timeOf(when: When, now: number): number {
  return Math.ceil(typeof when === "number" ? now + when : new Date(when).getTime() / 1_000);
}

export function WhenField({ when, onChange }: { when: When; onChange: (when: When) => void }): JSX.Element {
  const time = timeOf(when, 0);
  return (
    <div class="setting">
      <span class="label">Draw in</span>
      <Choice<When>
        label="Draw in"
        options={CHOICES}
        value={typeof when === "number" ? when : ""}
        onChange={onChange}
      />
      {typeof when === "string" && (
        <input
          type="datetime-local"
          aria-label="Date and time"
          value={when}
          onInput={({ currentTarget }) => {
            onChange(currentTarget.value);
          }}
        />
      )}
      <small>
        {typeof when === "string" &&
          `${Number.isNaN(time) ? "In" : `That is ${localTime(time)}, in`} your zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone}. `}
        Leave time to post the link: it proves the draw only to those who can see that it came first.
      </small>
    </div>
  );
}
