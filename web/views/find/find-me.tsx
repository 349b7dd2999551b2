import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { counted } from "../../../src/core/counts.js";
import type { VerifierClient } from "../../client.js";
import { useAnswer } from "../../parts/answer.js";
import { Fault } from "../../parts/fault.js";
import { FilePicker } from "../../parts/fields.js";
import { SearchField } from "../../parts/search-field.js";
import type { Shortlist } from "../../worker/find/directory.js";
import type { Part } from "../../worker/find/parts.js";
import type { Candidate, Found } from "../../worker/find/search.js";
import type { Outcome } from "../../worker/outcome.js";
import type { Spot } from "../day.js";
import { MyMatch } from "./my-match.js";
import { MyResult } from "./my-result.js";
import { MyRounds } from "./my-rounds.js";
import { MyTickets } from "./my-tickets.js";

interface FindMeProps {
  outcome: Outcome;
  verifier: VerifierClient;
  player: string | undefined;
  /** Empty while the answer for `player` is on its way. */
  answer: { found?: Found; error?: string };
  onPlayer: (player: string | undefined) => void;
  onSpot: (spot: Spot) => void;
  onFile: (file: File) => void;
}

const HEADINGS = { absent: "That player is not here.", unknown: "Cannot tell yet.", choose: "" };

function Candidates({
  people,
  more,
  onPlayer,
}: Shortlist<Candidate> & Pick<FindMeProps, "onPlayer">): JSX.Element | null {
  if (people.length === 0) return null;
  return (
    <ul class="candidates" aria-label="Players that fit">
      {people.map(({ label, player }) => (
        <li key={player}>
          <button
            type="button"
            onClick={() => {
              onPlayer(player);
            }}
          >
            <bdi>{label}</bdi>
          </button>
        </li>
      ))}
      {more > 0 && <li class="quiet">and {counted(more, "more", "more")}</li>}
    </ul>
  );
}

function Mine({ part, outcome, onSpot }: { part: Part } & Pick<FindMeProps, "outcome" | "onSpot">): JSX.Element {
  if (part.kind === "day") return <MyMatch me={part} outcome={outcome} onSpot={onSpot} />;
  if (part.kind === "swiss") return <MyRounds me={part} />;
  if (part.kind === "tape") return <MyTickets me={part} outcome={outcome} />;
  return <MyResult me={part} />;
}

export function FindMe({
  outcome,
  verifier,
  player,
  answer: { found, error },
  onPlayer,
  onSpot,
  onFile,
}: FindMeProps): JSX.Element {
  const { value: prompt = "Your id or name" } = useAnswer(() => verifier.call("prompt"), [verifier]);
  /** Undefined unless the field says something else than was looked for. */
  const [typed, setTyped] = useState<string>();
  const { value: suggested } = useAnswer(
    async () => (typed?.trim() ? verifier.call("suggest", typed) : undefined),
    [typed, verifier],
  );
  const told = useRef<HTMLDivElement>(null);
  const choose = (chosen: string | undefined): void => {
    setTyped(undefined);
    onPlayer(chosen);
    // It also puts a phone's keyboard away, which would cover the answer.
    told.current?.focus({ preventScroll: true });
  };

  function answerShown(): JSX.Element {
    if (typed !== undefined && suggested)
      return suggested.people.length > 0 ? (
        <Candidates {...suggested} onPlayer={choose} />
      ) : (
        <p class="quiet">Nobody fits so far. Press Find for more.</p>
      );
    if (player === undefined) return <p class="quiet">Start typing to see your part in it.</p>;
    if (error !== undefined) return <Fault text={error} />;
    if (found === undefined) return <progress aria-label="Looking" />;
    if (found.status === "found")
      return (
        <>
          {outcome.verdict === "mismatch" && (
            <p class="fault">This does not add up, so what follows may not be what you were told.</p>
          )}
          <Mine part={found.part} outcome={outcome} onSpot={onSpot} />
          {found.remark && <p class="quiet">{found.remark}</p>}
        </>
      );
    return (
      <>
        <p class={found.status}>
          <strong>{HEADINGS[found.status]}</strong> {found.status === "absent" && "The verdict is about the others. "}
          {found.sentence}
        </p>
        <Candidates {...found.candidates} onPlayer={choose} />
      </>
    );
  }

  return (
    <section class="card find">
      <h2>{outcome.tables.length > 0 ? "Find my result" : "Find my match"}</h2>
      <form
        class="inline"
        role="search"
        onSubmit={(event) => {
          event.preventDefault();
          choose((typed ?? player ?? "").trim() || undefined);
        }}
      >
        <SearchField label={prompt} value={typed ?? player ?? ""} onInput={setTyped} />
        <button class="primary">Find</button>
      </form>
      <div class="mine" aria-live="polite" tabIndex={-1} ref={told}>
        {answerShown()}
      </div>
      {outcome.kind === "tape" && (
        <div class="buttons">
          <FilePicker label="Check my ticket's receipt" onFile={onFile} />
        </div>
      )}
    </section>
  );
}
