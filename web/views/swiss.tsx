import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { range } from "../../src/core/list.js";
import type { VerifierClient } from "../client.js";
import { useAnswer } from "../parts/answer.js";
import { Choice } from "../parts/fields.js";
import { Titled } from "../parts/table.js";
import { Untrusted } from "../parts/untrusted.js";
import type { Outcome } from "../worker/outcome.js";

interface SwissProps extends NonNullable<Outcome["swiss"]> {
  outcome: Outcome;
  verifier: VerifierClient;
  /** The reader's place in the event's list. */
  me: number | undefined;
}

export function Swiss({ terms, rounds, outcome, verifier, me }: SwissProps): JSX.Element {
  const { fault } = outcome;
  // Until one is chosen, it follows the event.
  const [chosen, choose] = useState<number>();
  const round = Math.min(chosen ?? fault?.round ?? rounds, rounds);
  const { value } = useAnswer(() => verifier.call("round", round, me), [verifier, round, me]);
  return (
    <section class="card">
      <div class="titled">
        <h2>The rounds</h2>
        <Choice
          label="Round"
          options={range(rounds).map((index) => [index + 1, `Round ${index + 1}`] as const)}
          value={round}
          onChange={choose}
        />
      </div>
      <Untrusted
        outcome={outcome}
        what={`They come from a record that does not add up${fault ? ` in round ${fault.round}` : ""}.`}
      />
      <p class="quiet">{terms}</p>
      {value && (
        <>
          {value.interventions.length > 0 && <p class="unknown">{value.interventions.join(" ")}</p>}
          <Titled
            key={value.round}
            table={{ title: `Pairings of round ${value.round}`, ...value.pairings }}
            own={value.pairings.own}
            faulty={fault?.round === value.round && fault.match !== null ? fault.match - 1 : undefined}
          />
          <Titled
            table={{
              title: `Standings ${value.isOver ? "after" : "so far, in"} round ${value.round}`,
              ...value.standings,
            }}
            own={value.standings.own}
          />
        </>
      )}
    </section>
  );
}
