import type { ComponentChildren, JSX } from "preact";
import type { Link } from "../link.js";
import { describeWait, troubleOf, type Wait } from "../wait.js";

interface WaitingProps {
  wait: Wait;
  link: Link;
  onStop: () => void;
  /** The way on, for when it is the node that is in trouble. */
  children?: ComponentChildren;
}

/** A check that is under way: how far it is, a way to stop it, and what holds it up. */
export function Waiting({ wait, link, onStop, children }: WaitingProps): JSX.Element {
  const { stage = "Checking", done, total } = wait.progress ?? {};
  const trouble = troubleOf(wait, link);
  const isOfNode = wait.traffic?.server === "node";
  return (
    <div class="waiting">
      {done !== undefined && done !== total ? (
        <progress key="known" aria-label={stage} value={done} max={total} />
      ) : (
        <progress key="unknown" aria-label={stage} />
      )}
      <p class="hint">{describeWait(wait)}</p>
      <button onClick={onStop}>Cancel</button>
      {trouble && (
        <div class="trouble">
          <p role="alert">
            <strong>{trouble}</strong> That accuses nobody. You can go on waiting, or{" "}
            {isOfNode ? "try another node" : "come back later, or ask the studio for the tape as a file"}.
          </p>
          {isOfNode && children}
        </div>
      )}
    </div>
  );
}
