import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { VerifierClient } from "../client.js";
import { useAnswer } from "../parts/answer.js";
import { Choice } from "../parts/fields.js";
import { Rows } from "../parts/table.js";

export function Swiss({
  terms,
  rounds,
  verifier,
}: {
  terms: string;
  rounds: number;
  verifier: VerifierClient;
}): JSX.Element {
  const [round, setRound] = useState(rounds);
  // The old rows stay until the new ones come, so they carry their own number.
  const { value } = useAnswer(() => verifier.call("round", round).then((rows) => rows && { ...rows, round }), [round]);
  // The four columns before them fit a phone.
  const tieBreaks = Math.max((value?.standings.header.length ?? 0) - 4, 0);
  return (
    <section class="card">
      <div class="titled">
        <h2>The rounds</h2>
        <Choice
          label="Round"
          options={Array.from({ length: rounds }, (_, index) => [index + 1, `Round ${index + 1}`] as const)}
          value={round}
          onChange={setRound}
        />
      </div>
      <p class="quiet">{terms}</p>
      {value && (
        <>
          {value.interventions.length > 0 && <p class="fault">{value.interventions.join(" ")}</p>}
          <Rows
            label={`Pairings of round ${value.round}`}
            columns="3.8rem repeat(3, minmax(4.6rem, 1fr))"
            {...value.pairings}
          />
          <Rows
            label={`Standings after round ${value.round}`}
            columns={`3.4rem minmax(5.6rem, 2fr) repeat(2, minmax(4.3rem, 1fr))${" minmax(6rem, 1fr)".repeat(tieBreaks)}`}
            {...value.standings}
          />
        </>
      )}
    </section>
  );
}
