import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Hash } from "../parts/hash.js";
import { bringIntoView } from "../parts/into-view.js";
import { Stepper } from "../parts/stepper.js";
import type { BattleView } from "../worker/find/day.js";

interface BattleProps {
  battle: BattleView;
  chainId: number | null;
  /** With each new one it comes into view, at its first turn. Otherwise it shows its end. */
  cue: object | undefined;
}

export function Battle({ battle, chainId, cue }: BattleProps): JSX.Element {
  const { players, story, outcome, winner, transactionHash } = battle;
  const turns = story?.turns ?? [];
  const [step, setStep] = useState(turns.length);
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (cue === undefined) return;
    setStep(Math.min(turns.length, 1));
    bringIntoView(box.current);
  }, [cue]);
  const isOver = step === turns.length;
  const health = turns[step - 1]?.health ?? story?.health;
  return (
    <div class="battle" ref={box} tabIndex={-1}>
      <div class="fighters">
        {players.map((name, side) => (
          <div class={`fighter ${isOver && side === winner ? "winner" : ""}`}>
            <h3>
              <bdi>{name}</bdi>
            </h3>
            {story && turns.length > 0 && (
              <div class="health">
                <progress aria-label={`Health of ${name}`} value={health?.[side]} max={story.health[side]} />
                <span>
                  {health?.[side]} / {story.health[side]}
                </span>
              </div>
            )}
            <p class="quiet">{story?.entrances[side]}</p>
            {isOver && <p>{story?.aftermaths[side]}</p>}
          </div>
        ))}
      </div>
      {turns.length > 0 && <Stepper unit="Turn" step={step} last={turns.length} onStep={setStep} />}
      <div aria-live="polite">
        <ol class="turns">
          {turns.slice(0, step).map(({ by, deed }, turn) => (
            <li class={turn === step - 1 ? "latest" : ""}>
              <bdi>{players[by]}</bdi> {deed}
            </li>
          ))}
        </ol>
        {isOver && <p class="outcome">{outcome}</p>}
      </div>
      <p class="quiet">
        Fought on chain in <Hash chainId={chainId} value={transactionHash} />
      </p>
    </div>
  );
}
