import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { hasMovedOn, isCheckDue, isWorthFollowing, pauseAfter, setbackOf } from "../following.js";
import { withLatestPlayer } from "../history.js";
import { Fault } from "../parts/fault.js";
import { useErrand } from "./errand.js";
import type { Shown } from "./request.js";
import { Waiting } from "./waiting.js";

function useIsHidden(): boolean {
  const [isHidden, setHidden] = useState(document.hidden);
  useEffect(() => {
    const update = (): void => {
      setHidden(document.hidden);
    };
    document.addEventListener("visibilitychange", update);
    return () => {
      document.removeEventListener("visibilitychange", update);
    };
  }, []);
  return isHidden;
}

/** Checks again on a press, and by itself while more is to come. */
export function Follow({ shown, onShown }: { shown: Shown; onShown: (shown: Shown) => void }): JSX.Element {
  const { request, outcome, verifier } = shown;
  const [{ wait, run, stop }, isHidden] = [useErrand(), useIsHidden()];
  const [isOn, setOn] = useState(true);
  const [last, setLast] = useState({ at: Date.now(), quietLooks: 0, checkMs: 0 });
  const [fault, setFault] = useState<string>();
  const [freshAt, setFreshAt] = useState(Date.now());
  const canFollow = isWorthFollowing(outcome, request);

  function rest(hasMoved = false, checkMs = 0): void {
    setLast(({ quietLooks }) => ({ at: Date.now(), quietLooks: hasMoved ? 0 : quietLooks + 1, checkMs }));
  }

  function checkAgain(): void {
    const [{ link, file, receipt }, start] = [withLatestPlayer(request), Date.now()];
    run(link, async (next) => {
      const reading = await next.call("read", { link, file, receipt });
      const setback = setbackOf(shown, reading);
      if (setback !== undefined) throw new Error(setback);
      return { ...reading, request: { ...request, link }, verifier: next };
    }).then(
      (next) => {
        onShown(next);
        rest(hasMovedOn(outcome, next.outcome), Date.now() - start);
        setFault(undefined);
        setFreshAt(Date.now());
      },
      (error: unknown) => {
        setFault(`The new check failed, so the earlier result is shown. ${(error as Error).message}`);
        rest();
      },
    );
  }

  const follows = isOn && canFollow && !isHidden && !wait;
  useEffect(() => {
    if (!follows) return undefined;
    let isWanted = true;
    const look = async (): Promise<void> => {
      const hasNews =
        fault !== undefined || isCheckDue(last.quietLooks) || (await verifier.call("hasNews", request.link));
      if (!isWanted) return;
      if (hasNews) checkAgain();
      else {
        rest();
        setFreshAt(Date.now());
      }
    };
    const timer = setTimeout(() => void look(), last.at + pauseAfter(last.quietLooks, last.checkMs) - Date.now());
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [follows, last]);

  return (
    <div class="follow">
      <h2>{outcome.isUnfinished ? "More is to come" : canFollow ? "Not final yet" : "Up to date?"}</h2>
      <p class="quiet">This is how it stood at {new Date(freshAt).toLocaleTimeString()}.</p>
      <div class="buttons">
        <button aria-disabled={wait !== undefined} onClick={wait ? undefined : checkAgain}>
          Check again
        </button>
        {canFollow && (
          <label class="toggle">
            <input
              type="checkbox"
              checked={isOn}
              onChange={() => {
                setOn(!isOn);
              }}
            />
            Follow by itself
          </label>
        )}
      </div>
      {wait && (
        <Waiting
          wait={wait}
          link={request.link}
          onStop={() => {
            stop();
            rest();
          }}
        />
      )}
      <Fault text={fault} />
    </div>
  );
}
