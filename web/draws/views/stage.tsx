// What an audience watches: the countdown, and then one ball at a time. A ball is in the document only from its turn.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { withCommas } from "../../../src/core/counts.js";
import type { Reveal } from "../../../src/core/format.js";
import { useFullScreen } from "../full-screen.js";
import { type Playback, usePlayback } from "../playback.js";
import type { Summary } from "../worker/draws.js";
import { Boxes, hueOf } from "./boxes.js";
import { Controls } from "./controls.js";

interface StageProps {
  summary: Summary;
  /** The draw's time, if it was opened after that. A full screen must say so too. */
  lateFor: string | undefined;
  /** Undefined until the beacon comes. */
  reveal: Reveal | undefined;
  /** Is told whether every ball is out. */
  onRevealed: (isRevealed: boolean) => void;
  /** Shown until then. */
  children: ComponentChildren;
}

const TAKES_SPACE = "button, input, select, summary, .table";

/** From these lengths on a name is set smaller. */
const [LONG, VERY_LONG] = [18, 50];

function Spotlight({ reveal: { boxes, balls }, playback }: { reveal: Reveal; playback: Playback }): JSX.Element {
  const { shown, isComplete, isPlaying } = playback;
  const ball = balls[shown - 1];
  if (isComplete && balls.length !== 1) return <p class="headline">The draw is complete</p>;
  if (ball === undefined)
    return (
      <>
        <div class="ball closed" aria-hidden="true">
          <span>?</span>
        </div>
        <p class="detail">
          The beacon is here, and its signature is valid.{!isPlaying && " Press Next, or the space bar."}
        </p>
      </>
    );
  const { box, entrant, note } = ball;
  const size = entrant.length > VERY_LONG ? "very-long" : entrant.length > LONG ? "long" : "";
  return (
    <div key={shown} class="drawn-ball" style={{ "--hue": hueOf(box) }}>
      <div class="ball" aria-hidden="true">
        <span class={shown > 999 ? "long" : undefined}>{shown}</span>
      </div>
      <div class="called">
        <p class="eyebrow">
          <bdi>{note}</bdi>
        </p>
        <p class={`entrant ${size}`}>
          <bdi>{entrant}</bdi>
        </p>
        {boxes.length > 1 && (
          <p class="into">
            <bdi>{boxes[box]}</bdi>
          </p>
        )}
      </div>
    </div>
  );
}

export function Stage({ summary, lateFor, reveal, onRevealed, children }: StageProps): JSX.Element {
  const { title, label, network, round, fingerprint } = summary;
  const [element, playback] = [useRef<HTMLElement>(null), usePlayback(reveal?.balls.length)];
  const [isFull, toggleFull] = useFullScreen(element);
  const { shown, isComplete, isPlaying, speed } = playback;
  const [hasBoxes, isRevealed] = [reveal !== undefined && reveal.balls.length > 1, shown === reveal?.balls.length];
  useEffect(() => {
    onRevealed(isRevealed);
  }, [isRevealed]);

  useLayoutEffect(() => {
    if (reveal === undefined || isComplete) return undefined;
    function onKey(event: KeyboardEvent): void {
      const isTaken = event.target instanceof Element && event.target.matches(TAKES_SPACE);
      if (event.key !== " " || isTaken) return;
      event.preventDefault();
      playback.next();
    }
    addEventListener("keydown", onKey);
    return () => {
      removeEventListener("keydown", onKey);
    };
  }, [reveal, isComplete]);

  // A screen reader could not keep up with more.
  const isSpoken = reveal !== undefined && (isComplete || !isPlaying || speed === "Slow" || speed === "Steady");
  return (
    <section
      ref={element}
      class={`stage ${isFull ? "full" : ""} ${hasBoxes ? "with-boxes" : ""} ${isPlaying ? speed.toLowerCase() : ""}`}
      tabIndex={-1}
      onClick={({ detail, target }) => {
        // After a click, the space bar must draw the next ball, and not press that button again.
        if (detail > 0 && target instanceof HTMLButtonElement) element.current?.focus({ preventScroll: true });
      }}
    >
      {network === "local" && <p class="ribbon">Rehearsal · proves nothing</p>}
      <header>
        <h1>
          <bdi>{title || label}</bdi>
        </h1>
        <p class="count">{reveal ? `${withCommas(shown)} of ${withCommas(reveal.balls.length)}` : title && label}</p>
      </header>
      <div class="spotlight" aria-live={isSpoken ? "polite" : "off"} aria-atomic="true">
        {reveal ? <Spotlight reveal={reveal} playback={playback} /> : children}
      </div>
      <Controls playback={playback} isDrawn={reveal !== undefined} isFull={isFull} onFull={toggleFull} />
      {reveal && hasBoxes && <Boxes reveal={reveal} shown={shown} isComplete={isComplete} />}
      <p class="seal">
        <span>
          Fingerprint <code class="fingerprint">{fingerprint}</code>
        </span>
        {isFull && lateFor !== undefined && <span class="late">It counts only if it was posted before {lateFor}</span>}
        <span>
          {network === "local" ? "Local" : "drand"} round {round}
        </span>
      </p>
    </section>
  );
}
