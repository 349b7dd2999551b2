import type { JSX } from "preact";
import { counted, withCommas } from "../../../src/core/counts.js";
import { Unanchored } from "../../parts/unanchored.js";
import type { TapePart } from "../../worker/find/parts.js";
import type { Outcome } from "../../worker/outcome.js";
import { hasPlayer, Sides } from "../sides.js";

const NOTES_SHOWN = 50;

export function MyTickets({
  me: { player, notes, ofReceipt },
  outcome: { ticks, anchoredThrough },
}: {
  me: TapePart;
  outcome: Outcome;
}): JSX.Element {
  const tick = ticks.findLast(({ groups }) => groups.some((sides) => hasPlayer(sides, player)));
  const sides = tick?.groups.find((each) => hasPlayer(each, player));
  return (
    <>
      {ofReceipt && (
        <p class="unknown">
          <strong>Your receipt:</strong> {ofReceipt}
        </p>
      )}
      {tick && sides && (
        <div class="versus">
          <Sides sides={sides} me={player} />
          <p class="quiet">
            Formed at tick {withCommas(tick.tick)}.
            <Unanchored chunk={tick.chunk} anchoredThrough={anchoredThrough} />
          </p>
        </div>
      )}
      {notes.length > NOTES_SHOWN && (
        <p class="quiet">After {counted(notes.length - NOTES_SHOWN, "earlier entry", "earlier entries")}:</p>
      )}
      <dl class="timeline">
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
