import type { JSX } from "preact";

const PATHS = {
  good: "M6 12.5l4 4 8-9",
  bad: "M7 7l10 10M17 7L7 17",
  open: "M9 9.5a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1-1.5 2M12 17.5v.1",
  waiting: "M12 6.5V12l3.5 2.5",
  caution: "M12 6.5v7M12 17.5v.1",
};

/** Always beside a word that says the same. */
export function Icon({ kind }: { kind: keyof typeof PATHS }): JSX.Element {
  return (
    <svg class={`icon ${kind}`} viewBox="0 0 24 24" aria-hidden="true">
      <circle cx="12" cy="12" r="12" />
      <path d={PATHS[kind]} />
    </svg>
  );
}
