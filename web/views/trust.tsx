import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Check, endingOf, UNDER_WAY } from "../../src/core/checks.js";
import { counted } from "../../src/core/counts.js";
import type { Section } from "../../src/core/report.js";
import { Icon } from "../parts/icon.js";

const ICONS = { passed: "good", failed: "bad", "not checked": "open" } as const;

const FEW_SECTIONS = 2;
const SECTIONS_AT_FIRST = 12;

function isFault({ status, inScope }: Check): boolean {
  return status !== "passed" && inScope;
}

function tallyOf(checks: readonly Check[]): string {
  const counts = Object.keys(ICONS).map(
    (status) => [checks.filter((check) => check.status === status).length, status] as const,
  );
  return counts
    .filter(([count]) => count > 0)
    .map((count) => count.join(" "))
    .join(", ");
}

function Checks({ checks }: Pick<Section, "checks">): JSX.Element {
  const first = checks.find(({ status }) => status === "failed") ?? checks.find(isFault);
  return (
    <ol class="checks">
      {checks.map((check) => (
        <li data-check={check.name}>
          <details open={check === first}>
            <summary>
              <Icon kind={endingOf(check.code) === UNDER_WAY.code ? "waiting" : ICONS[check.status]} />
              <span>{check.claim}</span>
              <span class={`status ${ICONS[check.status]}`}>{check.status}</span>
            </summary>
            <p class="quiet">{check.sentence}</p>
            {check.advice !== null && <p class="quiet advice">{check.advice}</p>}
          </details>
        </li>
      ))}
    </ol>
  );
}

/** Of many sections the first is open, and so is each that has a fault. */
export function Trust({ sections }: { sections: readonly Section[] }): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const faulty = sections.filter(({ checks }) => checks.some(isFault)).slice(0, SECTIONS_AT_FIRST);
  const shown = sections.filter((section, index) => showsAll || index < SECTIONS_AT_FIRST || faulty.includes(section));
  return (
    <section class="card trust">
      <h2>The chain of trust</h2>
      {shown.map((section, index) => (
        <details
          key={section.title}
          class="section"
          open={index === 0 || sections.length <= FEW_SECTIONS || faulty.includes(section)}
        >
          <summary>
            <strong>
              <bdi>{section.shortTitle}</bdi>
            </strong>
            <span class="quiet">{tallyOf(section.checks)}</span>
          </summary>
          <Checks checks={section.checks} />
        </details>
      ))}
      {shown.length < sections.length && (
        <button
          onClick={() => {
            setShowsAll(true);
          }}
        >
          Show {counted(sections.length - shown.length, "more", "more")}
        </button>
      )}
    </section>
  );
}
