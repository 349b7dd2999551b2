import type { JSX } from "preact";
import { timeOfRound } from "../../../src/randomness/drand/rules/networks.js";
import { clockFace, localTime } from "../times.js";
import { useNow } from "../use-beacon.js";
import { secondsLeft, USUAL_LAG, type Watch } from "../watch.js";

interface CountdownProps {
  watch: Watch;
  time: string;
  hasBeacon: boolean;
  hasRelays: boolean;
}

/** Less is no news. */
const NOTABLY_BEHIND = 5;

function troubleOf({ answer, behind }: Watch, hasRelays: boolean): string | undefined {
  if (!hasRelays) return "No relay is named. Give one below, or the beacon by hand.";
  if (answer === undefined) return undefined;
  if (answer.latest === undefined)
    return "No relay gives a valid beacon. They are asked again, and you can name others below.";
  if (behind > NOTABLY_BEHIND)
    return `This device's clock is at least ${clockFace(behind)} behind. The countdown allows for that.`;
  const latest = timeOfRound(answer.latest);
  return answer.at - latest > USUAL_LAG
    ? `The relays' latest beacon was of ${localTime(latest)}: this device's clock is ahead, or they lag.`
    : undefined;
}

export function Countdown({ watch, time, hasBeacon, hasRelays }: CountdownProps): JSX.Element {
  const left = secondsLeft(watch, useNow());
  if (hasBeacon) return <p class="headline">Drawing…</p>;
  return (
    <>
      <p class="eyebrow">{left > 0 ? "The draw is in" : "It is time"}</p>
      {left > 0 ? (
        <p class={left > 3_600 ? "countdown long" : "countdown"} role="timer">
          {clockFace(left)}
        </p>
      ) : (
        <p class="headline">Waiting for the beacon…</p>
      )}
      <p class="detail">{time}</p>
      <p class="relay-trouble" role="status">
        {troubleOf(watch, hasRelays)}
      </p>
    </>
  );
}
