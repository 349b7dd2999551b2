import type { JSX } from "preact";
import { Choice } from "../../parts/fields.js";
import { type Playback, type Speed, SPEEDS } from "../playback.js";

interface ControlsProps {
  playback: Playback;
  isDrawn: boolean;
  isFull: boolean;
  onFull: () => void;
}

const SPEED_OPTIONS = (Object.keys(SPEEDS) as Speed[]).map((speed) => [speed, speed] as const);

export function Controls({ playback, isDrawn, isFull, onFull }: ControlsProps): JSX.Element {
  const { isPlaying, isComplete, speed, setPlaying, setSpeed, next, showAll, restart } = playback;
  const toggle = (): void => {
    setPlaying(!isPlaying);
  };
  return (
    <div class="controls">
      {isDrawn ? (
        <>
          <button class="primary" onClick={isComplete ? restart : next}>
            {isComplete ? "Again" : "Next"}
          </button>
          {!isComplete && (
            <>
              <button onClick={toggle}>{isPlaying ? "Pause" : "Play"}</button>
              <button onClick={showAll}>Show all</button>
              <Choice label="Speed" options={SPEED_OPTIONS} value={speed} onChange={setSpeed} />
            </>
          )}
        </>
      ) : (
        <label class="switch">
          <input type="checkbox" checked={isPlaying} onChange={toggle} />
          Reveal by itself
        </label>
      )}
      <button onClick={onFull}>{isFull ? "Leave full screen" : "Full screen"}</button>
    </div>
  );
}
