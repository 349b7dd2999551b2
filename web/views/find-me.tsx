import type { JSX } from "preact";
import { counted, withCommas } from "../../src/core/counts.js";
import { shownId } from "../../src/core/wallets.js";
import type { TapeNote } from "../../src/queue/checks/digest.js";
import type { SwissPlayerReport } from "../../src/swiss/checks/player.js";
import { Field, FilePicker, Form } from "../parts/fields.js";
import { Hash } from "../parts/hash.js";
import { Unanchored } from "../parts/unanchored.js";
import type { Outcome } from "../worker/outcome.js";
import type { Found } from "../worker/verifier.js";
import type { Spot } from "./day.js";

interface FindMeProps {
  outcome: Outcome;
  player: string | undefined;
  found: { value?: Found; error?: string };
  onPlayer: (player: string) => void;
  onSpot: (spot: Spot) => void;
  onFile: (file: File) => void;
}

const STEPS = {
  placed: "You entered",
  lock: "The lock",
  roster: "The roster",
  owners: "Your group",
  request: "The request",
  answer: "The word",
  match: "Your match",
};

function NotFound({ hint }: { hint: string }): JSX.Element {
  return <p class="fault">That player is not here, so the verdict is about the others. {hint}</p>;
}

function MyMatch({
  me,
  outcome,
  onSpot,
}: { me: NonNullable<Found["day"]> } & Pick<FindMeProps, "outcome" | "onSpot">): JSX.Element {
  const { venue, seat, match, bye, player, opponent, transactions } = me;
  if (venue === null) return <NotFound hint="Check the day and the venue, and try your id in place of your name." />;
  if (seat === null)
    return (
      <p>
        <bdi>{player}</bdi> is locked in, and has not been drawn yet.
      </p>
    );
  const hashes = Object.entries(STEPS).flatMap(([step, title]) => {
    const hash = transactions[step as keyof typeof STEPS];
    return hash === undefined ? [] : [[title, hash] as const];
  });
  return (
    <>
      {outcome.verdict === "mismatch" && (
        <p class="fault">This is what the replay gives, and may not be the match that you were told.</p>
      )}
      <p class="versus">
        <bdi class="me">{player}</bdi>
        <span class="quiet">{bye ? "has" : "against"}</span>
        <bdi data-opponent>{opponent ?? "the bye"}</bdi>
      </p>
      <dl>
        <dt>Venue</dt>
        <dd>
          <bdi>{outcome.draws.find((draw) => draw.venue === venue)?.name}</bdi>
        </dd>
        {match && (
          <>
            <dt>Side</dt>
            <dd>
              Player {match.side} of match {withCommas(match.number)}
            </dd>
            <dt>Battle id</dt>
            <dd>
              <code>{match.battleId}</code>
            </dd>
          </>
        )}
        {me.groups.map(([title, text]) => (
          <>
            <dt>{title}</dt>
            <dd>{text}</dd>
          </>
        ))}
        {me.outcome && (
          <>
            <dt>Battle</dt>
            <dd>{me.outcome}</dd>
          </>
        )}
      </dl>
      <div class="buttons">
        <button
          onClick={() => {
            onSpot({ venue, seat, view: "shuffle" });
          }}
        >
          The roll that placed me
        </button>
        {me.outcome && (
          <button
            onClick={() => {
              onSpot({ venue, seat, view: "matches" });
            }}
          >
            Watch the battle
          </button>
        )}
      </div>
      <details>
        <summary>Look up the transactions</summary>
        <dl>
          {hashes.map(([title, hash]) => (
            <>
              <dt>{title}</dt>
              <dd>
                <Hash chainId={outcome.chainId} value={hash} />
              </dd>
            </>
          ))}
        </dl>
      </details>
    </>
  );
}

function MyRounds({ me: { standing, candidates, rounds, suggestion } }: { me: SwissPlayerReport }): JSX.Element {
  if (candidates.length > 1)
    return (
      <p class="fault">
        Several players have that name. Give your id: {candidates.slice(0, 10).map(shownId).join(", ")}.
      </p>
    );
  if (standing === null) return <NotFound hint={suggestion?.trim() ?? "Check the spelling, or give your id."} />;
  return (
    <>
      <p class="versus">
        <bdi class="me">{standing.name || shownId(standing.id)}</bdi>
        <span class="quiet">
          place {standing.rank}, with {standing.points} {standing.points === 1 ? "point" : "points"}
        </span>
      </p>
      <dl>
        {rounds.map(({ round, match, bye }) => (
          <>
            <dt>Round {round}</dt>
            <dd>
              {match ? (
                <>
                  {match.side === "home" ? "At home" : "Away"} against{" "}
                  <strong>
                    <bdi>{match.opponent}</bdi>
                  </strong>
                  : {match.told || "no result published"}
                </>
              ) : bye ? (
                "A bye"
              ) : (
                "Absent"
              )}
            </dd>
          </>
        ))}
      </dl>
    </>
  );
}

const NOTES_SHOWN = 50;

function MyTickets({
  notes,
  anchoredThrough,
}: { notes: readonly TapeNote[] } & Pick<Outcome, "anchoredThrough">): JSX.Element {
  if (notes.length === 0) return <NotFound hint="Check your id, to the letter." />;
  return (
    <>
      {notes.length > NOTES_SHOWN && (
        <p class="quiet">After {counted(notes.length - NOTES_SHOWN, "earlier entry", "earlier entries")}:</p>
      )}
      <dl>
        {notes.slice(-NOTES_SHOWN).map(({ at, chunk, detail }) => (
          <>
            <dt>{new Date(at).toLocaleTimeString()}</dt>
            <dd>
              {detail}
              <Unanchored chunk={chunk} anchoredThrough={anchoredThrough} />
            </dd>
          </>
        ))}
      </dl>
    </>
  );
}

export function FindMe({
  outcome,
  player,
  found: { value, error },
  onPlayer,
  onSpot,
  onFile,
}: FindMeProps): JSX.Element {
  return (
    <section class="card find">
      <h2>Find my match</h2>
      <Form
        class="inline"
        onValues={({ player: typed = "" }) => {
          onPlayer(typed);
        }}
      >
        <Field label="Your id or name" name="player" value={player} isRequired />
        <button class="primary">Find</button>
      </Form>
      <div aria-live="polite">
        {player === undefined && <p class="quiet">See whom you met, and how that came about.</p>}
        {error && <p class="fault">{error}</p>}
        {value?.day && <MyMatch me={value.day} outcome={outcome} onSpot={onSpot} />}
        {value?.swiss && <MyRounds me={value.swiss} />}
        {value?.tape && <MyTickets notes={value.tape} anchoredThrough={outcome.anchoredThrough} />}
        {value && !value.day && !value.swiss && !value.tape && (
          <p class="fault">Nothing could be replayed, so there is no match to find.</p>
        )}
      </div>
      {outcome.kind === "tape" && (
        <div class="buttons">
          <FilePicker label="Check my ticket's receipt" onFile={onFile} />
        </div>
      )}
    </section>
  );
}
