import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { withCommas } from "../../src/core/counts.js";
import { at } from "../../src/core/list.js";
import { pairUp } from "../../src/draw/rules/draw.js";
import { rollIndex, type Rule, statesOf } from "../../src/draw/rules/rolls.js";
import { Stepper } from "../parts/stepper.js";

interface ShuffleProps {
  players: readonly string[];
  word: bigint;
  rule: Rule;
  /** If a repair follows, to keep groups apart: each seat's place in the shuffle. */
  places?: Uint32Array;
  /** How many rolls have been made. */
  step: number;
  onStep: (step: number) => void;
  /** The player to point out. */
  me?: string;
}

/** A pile with more places shows only those around the ones that matter. */
const MOST_PLACES = 24;
const NEIGHBOURS = 3;

/** The roll after which the player in this place is drawn. Place 0 is left over by the last. */
export function rollOfPlace(size: number, place: number): number {
  return size - Math.max(place, 1);
}

/** The places from `from` to `to` - 1 that are shown, with null for each gap. */
function placesShown(from: number, to: number, around: readonly number[]): (number | null)[] {
  if (to - from <= MOST_PLACES) return Array.from({ length: to - from }, (_, offset) => from + offset);
  const near = around.flatMap((centre) =>
    Array.from({ length: 2 * NEIGHBOURS + 1 }, (_, offset) => centre - NEIGHBOURS + offset),
  );
  const places = [...new Set([from, ...near, to - 1])]
    .filter((place) => place >= from && place < to)
    .sort((a, b) => a - b);
  return places.flatMap((place, index) => (index > 0 && place > at(places, index - 1) + 1 ? [null, place] : [place]));
}

function seatText(size: number, place: number): string {
  if (size % 2 === 1 && place === size - 1) return "has the bye";
  return `is player ${place % 2 === 0 ? "one" : "two"} of match ${withCommas(Math.floor(place / 2))}`;
}

/** What becomes of the player whom the shuffle leaves in this place. */
function fateText(size: number, place: number, places: Uint32Array | undefined): string {
  const seat = places?.indexOf(place) ?? place;
  return seat === place ? seatText(size, seat) : `${seatText(size, seat)} after a swap that keeps a group apart`;
}

export function Shuffle({ players, word, rule, places, step, onStep, me }: ShuffleProps): JSX.Element {
  const size = players.length;
  const last = Math.max(size - 1, 0);
  const [rolls, indexes] = useMemo(() => {
    const states = statesOf(word, last);
    return [states, states.map((x, roll) => (roll === 0 ? 0 : rollIndex(rule, x, size - roll + 1)))] as const;
  }, [word, rule, size]);
  const list = useMemo(() => {
    const order = [...players];
    for (let roll = 1; roll <= step; roll++) {
      const [index, cursor] = [at(indexes, roll), size - roll];
      [order[index], order[cursor]] = [at(order, cursor), at(order, index)];
    }
    return order;
  }, [players, indexes, step]);

  const [index, cursor] = [at(indexes, step), size - step];
  const firstDrawn = step === last ? 0 : cursor;
  const mark = (place: number): string | undefined => {
    if (step === 0) return place === size - 1 ? "cursor" : undefined;
    return place === cursor ? "cursor" : place === index ? "index" : undefined;
  };
  const tiles = (from: number, to: number, around: number[]): JSX.Element[] =>
    placesShown(from, to, around).map((place) =>
      place === null ? (
        <li class="gap" aria-hidden="true">
          …
        </li>
      ) : (
        <li
          key={place}
          class={`tile ${mark(place) ?? ""} ${list[place] === me ? "me" : ""} ${place % 2 === 1 ? "second" : ""}`}
        >
          <small>{withCommas(place)}</small>
          <bdi>{list[place]}</bdi>
          <em>{mark(place)}</em>
        </li>
      ),
    );

  return (
    <div class="shuffle">
      <Stepper unit="Roll" step={step} last={last} onStep={onStep} />
      <div class="piles">
        <div class="pile" style={{ flexGrow: Math.min(firstDrawn, MOST_PLACES) }}>
          <h3>Not drawn yet: {withCommas(firstDrawn)}</h3>
          <ol>{tiles(0, firstDrawn, [index, cursor - 1])}</ol>
        </div>
        <div class="pile drawn" style={{ flexGrow: Math.min(size - firstDrawn, MOST_PLACES) }}>
          <h3>Drawn: {withCommas(size - firstDrawn)}</h3>
          <ol>{tiles(firstDrawn, size, [cursor + NEIGHBOURS - 1])}</ol>
        </div>
      </div>
      <div class="told" aria-live="polite">
        {step === 0 ? (
          <>
            <p>
              Each roll picks an index among those who are not drawn yet. That player changes places with the one at the
              cursor, and is drawn. Then the cursor moves one place back.
              {places && " After the last roll, two neighbours of one group are parted by a swap with another match."}
            </p>
            <dl>
              <dt>Word</dt>
              <dd>
                <code>{String(word)}</code>
              </dd>
            </dl>
          </>
        ) : (
          <>
            <p>
              Index {withCommas(index)} held{" "}
              <strong>
                <bdi>{list[cursor]}</bdi>
              </strong>
              , who{" "}
              {index === cursor ? (
                "stays at the cursor"
              ) : (
                <>
                  changes places with <bdi>{list[index]}</bdi> at the cursor
                </>
              )}
              , and {fateText(size, cursor, places)}.
              {step === last && (
                <>
                  {" "}
                  <strong>
                    <bdi>{list[0]}</bdi>
                  </strong>{" "}
                  is left over, and {fateText(size, 0, places)}. Neighbours meet{places && ", but for those swaps"}.
                </>
              )}
            </p>
            {step === last && size <= MOST_PLACES && (
              <ul class="pairs" aria-label="Matches">
                {pairUp(places ? Array.from(places, (place) => at(list, place)) : list).matches.map(([one, two]) => (
                  <li>
                    <bdi>{one}</bdi> v <bdi>{two}</bdi>
                  </li>
                ))}
              </ul>
            )}
            <dl>
              <dt>Roll</dt>
              <dd>
                <code>{String(rolls[step])}</code>
              </dd>
              <dt>Index</dt>
              <dd>
                <code>
                  {rule === "uniform" ? (
                    <>
                      ⌊roll × {cursor + 1} / 2<sup>64</sup>⌋
                    </>
                  ) : (
                    `roll mod ${cursor + 1}`
                  )}{" "}
                  = {index}
                </code>
              </dd>
            </dl>
          </>
        )}
      </div>
    </div>
  );
}
