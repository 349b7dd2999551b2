import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { counted, withCommas } from "../../src/core/counts.js";
import { at } from "../../src/core/list.js";
import { shuffle } from "../../src/draw/rules/draw.js";
import type { VerifierClient } from "../client.js";
import { useAnswer } from "../parts/answer.js";
import { Choice } from "../parts/fields.js";
import { bringIntoView } from "../parts/into-view.js";
import { Table } from "../parts/table.js";
import { Untrusted } from "../parts/untrusted.js";
import type { DayPart } from "../worker/find/parts.js";
import type { Outcome } from "../worker/outcome.js";
import { Battle } from "./battle.js";
import { rollOfPlace, Shuffle } from "./shuffle.js";

/** A place in a draw to go to. */
export interface Spot {
  venue: number;
  seat: number;
  view: "matches" | "shuffle";
}

interface DayProps {
  outcome: Outcome;
  verifier: VerifierClient;
  me: DayPart | undefined;
  spot: Spot | undefined;
}

interface Shown extends Omit<Spot, "seat"> {
  match: number;
  roll: number;
  /** Set while this is what the reader asked to watch. */
  cue?: Spot | undefined;
}

export function Day({ outcome, verifier, me, spot }: DayProps): JSX.Element {
  const { draws, verdict, chainId } = outcome;
  const first = draws.find(({ players }) => players.length > 1) ?? at(draws, 0);
  const [shown, show] = useState<Shown>({ venue: first.venue, view: "matches", match: 0, roll: 0 });
  const section = useRef<HTMLElement>(null);
  const drawOf = (venue: number): (typeof draws)[number] => draws.find((each) => each.venue === venue) ?? at(draws, 0);
  const goTo = ({ venue, seat, view }: Spot, cue?: Spot): void => {
    const { players, apart } = drawOf(venue);
    show({
      venue,
      view,
      match: Math.floor(seat / 2),
      roll: rollOfPlace(players.length, apart?.places[seat] ?? seat),
      cue,
    });
  };
  useEffect(() => {
    if (me && me.seat !== null) goTo({ venue: me.venue, seat: me.seat, view: shown.view });
  }, [me?.venue, me?.seat]);
  useEffect(() => {
    if (spot === undefined) return;
    goTo(spot, spot);
    // A battle brings itself into view, once it is there.
    if (spot.view === "shuffle") bringIntoView(section.current);
  }, [spot]);

  const { venue, view, match, roll, cue } = shown;
  const { players, word, rule, hasBattles, apart } = drawOf(venue);
  const order = useMemo(() => {
    const shuffled = shuffle(players, word, rule);
    return apart ? Array.from(apart.places, (place) => at(shuffled, place)) : shuffled;
  }, [players]);
  const battle = useAnswer(() => verifier.call("battle", venue, match), [verifier, venue, match]).value;
  const mySeat = me?.venue === venue ? me.seat : null;
  const name = (seat: number): JSX.Element => <bdi class={seat === mySeat ? "me" : undefined}>{order[seat]}</bdi>;
  return (
    <section class="card" ref={section} tabIndex={-1}>
      <div class="titled">
        <h2>{verdict === "mismatch" ? "The draw as it should be" : "The draw"}</h2>
        {draws.length > 1 && (
          <Choice
            label="Venue"
            options={draws.map((each) => [each.venue, each.name])}
            value={venue}
            onChange={(next) => {
              show({ venue: next, view, match: 0, roll: 0 });
            }}
          />
        )}
        <Choice<Spot["view"]>
          label="View"
          options={[
            ["matches", hasBattles ? "Matches and battles" : "Matches"],
            ["shuffle", "The shuffle"],
          ]}
          value={view}
          onChange={(next) => {
            show({ ...shown, view: next, cue: undefined });
          }}
        />
      </div>
      <Untrusted
        outcome={outcome}
        what="They are your browser's replay, which may not be what the game published or acted on."
      />
      <p class="quiet">
        {counted(players.length, "player")}, drawn under the rule {rule}.
      </p>
      {apart && (
        <p class="apart">
          <strong>Kept apart:</strong> {apart.summary}
        </p>
      )}
      {players.length === 0 || (players.length === 1 && view === "shuffle") ? (
        <p>With fewer than two players there is nothing to shuffle, so no random word was asked for.</p>
      ) : view === "shuffle" ? (
        <Shuffle
          players={players}
          word={word}
          rule={rule}
          places={apart?.places}
          step={roll}
          onStep={(next) => {
            show({ ...shown, roll: next });
          }}
          me={me?.player}
        />
      ) : (
        <div class={hasBattles ? "beside" : ""}>
          <Table
            key={venue}
            label="Matches"
            header={["Match", "Player one", "Player two"]}
            columns="4.25rem minmax(0, 1fr) minmax(0, 1fr)"
            count={Math.ceil(order.length / 2)}
            row={(index) => [
              2 * index + 1 === order.length ? "Bye" : withCommas(index),
              name(2 * index),
              name(2 * index + 1),
            ]}
            own={mySeat === null ? [] : [Math.floor(mySeat / 2)]}
            selected={match}
            onSelect={(next) => {
              show({ ...shown, match: next, cue: undefined });
            }}
          />
          {hasBattles && battle && (
            <Battle
              key={`${battle.venue} ${battle.match}`}
              battle={battle}
              chainId={chainId}
              cue={battle.venue === venue && battle.match === match ? cue : undefined}
            />
          )}
        </div>
      )}
    </section>
  );
}
