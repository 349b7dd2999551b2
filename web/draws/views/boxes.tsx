// The boxes, as they fill. They show no empty places, since a box's size can be part of the result.
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { withCommas } from "../../../src/core/counts.js";
import type { Reveal } from "../../../src/core/format.js";
import { at, range } from "../../../src/core/list.js";

const MOST_BOXES = 64;
const [MOST_BALLS, LEAST_A_BOX] = [60, 8];

/** In ems, as draws.css sets them. */
const [LINE_WIDTH, LINE_HEIGHT, BOX_RIM] = [13, 1.6, 3.3];
/** The width of a full screen's room for boxes, over its height. */
const ROOM = 3.2;

/** The golden angle, so that neighbours differ. */
export function hueOf(box: number): number {
  return Math.round(85 + 137.5 * box) % 360;
}

/** The grid in which they can be set largest on a full screen. */
function gridFor(boxes: number, size: number): Record<string, number> {
  const grids = range(16).map((index) => {
    const across = Math.min(index + 1, boxes);
    const within = Math.floor((index + 1) / across);
    const lines = Math.ceil(size / within);
    const [wide, high] = [across * within * LINE_WIDTH, Math.ceil(boxes / across) * (lines * LINE_HEIGHT + BOX_RIM)];
    return { across, within, lines, wide, high, em: Math.min(ROOM / wide, 1 / high) };
  });
  const best = grids.reduce((one, other) => (other.em > one.em ? other : one));
  return Object.fromEntries(Object.entries({ ...best, size }).map(([name, value]) => [`--${name}`, value]));
}

export function Boxes({
  reveal,
  shown,
  isComplete,
}: {
  reveal: Reveal;
  shown: number;
  isComplete: boolean;
}): JSX.Element {
  const { boxes, balls } = reveal;
  const { turns, most, grid } = useMemo(() => {
    const byBox = boxes.map((): number[] => []);
    balls.forEach(({ box }, turn) => byBox[box]?.push(turn));
    const inView = Math.min(boxes.length, MOST_BOXES);
    const limit = Math.max(Math.floor(MOST_BALLS / inView), LEAST_A_BOX);
    const largest = byBox.reduce((size, { length }) => Math.max(size, length), 1);
    return { turns: byBox, most: limit, grid: gridFor(inView, Math.min(largest, limit + 1)) };
  }, [reveal]);
  const current = isComplete ? undefined : balls[shown - 1]?.box;
  const first = (current ?? 0) - ((current ?? 0) % MOST_BOXES);
  const inView = range(Math.min(MOST_BOXES, boxes.length - first)).map((offset) => first + offset);

  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Only the frame may move, and never the page.
    const [room, latest] = [frame.current, frame.current?.querySelector<HTMLElement>(".latest")];
    if (!room || !latest) return;
    const offset = latest.offsetTop - room.scrollTop;
    if (offset < 0 || offset + latest.offsetHeight > room.clientHeight)
      room.scrollTo({ top: latest.offsetTop - room.clientHeight / 2 });
  }, [shown]);

  function contentsOf(box: number): JSX.Element {
    const out = at(turns, box).filter((turn) => turn < shown);
    const more = out.length > most && <li class="more">and {withCommas(out.length - most)} more</li>;
    return (
      <ol>
        {!isComplete && more}
        {(isComplete ? out.slice(0, most) : out.slice(-most)).map((turn) => (
          <li key={turn} class={turn === shown - 1 && !isComplete ? "latest" : undefined}>
            <bdi title={at(balls, turn).entrant}>{at(balls, turn).entrant}</bdi>
            <small>
              <bdi>{at(balls, turn).note}</bdi>
            </small>
          </li>
        ))}
        {isComplete && more}
      </ol>
    );
  }
  return (
    <>
      <div class="frame" ref={frame} tabIndex={0} role="group" aria-label="What has been drawn">
        <div class={`boxes ${boxes.length > 2 ? "many" : ""}`} style={grid}>
          {inView.map((box) => (
            <section key={box} class={box === current ? "box current" : "box"} style={{ "--hue": hueOf(box) }}>
              <h2>
                <bdi>{boxes[box]}</bdi>
              </h2>
              {contentsOf(box)}
            </section>
          ))}
        </div>
      </div>
      {boxes.length > MOST_BOXES && (
        <p class="part">
          {withCommas(first + 1)} to {withCommas(first + inView.length)} of {withCommas(boxes.length)}. The result's
          table has them all.
        </p>
      )}
    </>
  );
}
