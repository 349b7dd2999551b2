// An open draw: its countdown, its reveal, and then the verdict.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { timeOfRound } from "../../../src/randomness/drand/rules/networks.js";
import { useAnswer } from "../../parts/answer.js";
import { Caution } from "../../parts/caution.js";
import { Fault } from "../../parts/fault.js";
import type { DrawsClient } from "../client.js";
import { localTime } from "../times.js";
import { useBeacon } from "../use-beacon.js";
import { wasSeenInTime } from "../watch.js";
import type { Summary } from "../worker/draws.js";
import { Afterwards } from "./afterwards.js";
import { Countdown } from "./countdown.js";
import { Entrants, Terms } from "./entrants.js";
import { Relays } from "./relays.js";
import { SaveButton } from "./save.js";
import { Stage } from "./stage.js";
import { OpenedInTime, OpenedLate } from "./timing.js";

export interface DrawProps {
  draws: DrawsClient;
  summary: Summary;
  /** When the reader got its fingerprint, in Unix seconds by this device's clock. */
  openedAt: number;
  /** The link's own. */
  relay?: string;
  /** The fingerprint that the reader says they saw. */
  seen?: string;
  player?: string;
}

export function Draw({ draws, summary, openedAt, relay, seen, player }: DrawProps): JSX.Element {
  const { title, label, network, round, fingerprint, terms, entrants, usualRelays } = summary;
  const [relays, setRelays] = useState(relay === undefined ? usualRelays : [relay]);
  const { watch, beacon, fault, give } = useBeacon(draws, summary, openedAt, relays);
  const { value: drawn, error } = useAnswer(() => beacon && draws.call("draw", beacon.signature), [beacon]);
  const [isRevealed, setRevealed] = useState(false);
  useEffect(() => {
    const before = document.title;
    document.title = `${title || label} · drawproof`;
    return () => {
      document.title = before;
    };
  }, []);

  const [time, isInTime] = [localTime(timeOfRound(round)), wasSeenInTime(watch, beacon?.at)];
  const hasStage = drawn === undefined || drawn.reveal !== null;
  const isOver = drawn !== undefined && (isRevealed || !hasStage);
  return (
    <>
      {network === "local" && (
        <div class="notice rehearsal">
          <Caution title="A rehearsal, which proves nothing">
            <p>It uses the local beacon, whose key is public. Its organiser can know and choose the result.</p>
          </Caution>
        </div>
      )}
      {!isInTime && <OpenedLate time={time} watch={watch} />}
      {hasStage && (
        <Stage
          summary={summary}
          lateFor={isInTime ? undefined : time}
          reveal={drawn?.reveal ?? undefined}
          onRevealed={setRevealed}
        >
          <Countdown watch={watch} time={time} hasBeacon={beacon !== undefined} hasRelays={relays.length > 0} />
        </Stage>
      )}
      {isInTime && !isOver && network !== "local" && <OpenedInTime watch={watch} />}
      <Fault text={error ?? fault} />
      {isOver && (
        <Afterwards
          {...{ draws, summary, drawn }}
          link={{ fingerprint: seen ?? (isInTime ? fingerprint : undefined), player }}
          watched={{ time, isInTime }}
        />
      )}
      <div class="columns">
        <div class="stack top">
          {!isOver && (
            <section class="card">
              <h2>The rules</h2>
              <Terms terms={terms} />
              <p class="quiet">The fingerprint covers these, the entrants, the title and the time.</p>
              <SaveButton
                label="Save the draw's file"
                summary={summary}
                ending=".json"
                make={() => draws.call("commitment")}
              />
            </section>
          )}
          {summary.signature === null && (
            <Relays
              {...{ draws, summary, relays }}
              isFromLink={relay !== undefined && relays.includes(relay)}
              hasBeacon={beacon !== undefined}
              onRelays={setRelays}
              onSignature={give}
            />
          )}
        </div>
        {entrants && (
          <section class="card top">
            <Entrants draws={draws} {...entrants} />
          </section>
        )}
      </div>
    </>
  );
}
